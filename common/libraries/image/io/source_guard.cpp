#include "io/source_guard.hpp"

#include "io/encoder.hpp"

#include <sys/stat.h>

#include <limits>
#include <map>
#include <mutex>

namespace img {
namespace {

// The same under every name of a file, and different once the file has been changed.
std::uint64_t identity_of(const struct stat& file) {
  const std::int64_t facts[] = {static_cast<std::int64_t>(file.st_dev),
                                static_cast<std::int64_t>(file.st_ino), file.st_size,
                                file.st_mtim.tv_sec, file.st_mtim.tv_nsec};
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(facts), sizeof facts});
}

// Red, green and blue count as one plane, so that a photograph may be replaced by its grey version.
std::int64_t measured_planes(const Description& picture) {
  const int per_slice = picture.channels_per_slice() - (picture.alpha != Alpha::none) -
                        (colour_channels(picture.photometric) - 1);
  return std::int64_t{per_slice} * picture.depth * picture.time_points;
}

std::mutex partly_read_mutex;

// From a file's identity to the number of samples that it holds.
std::map<std::uint64_t, std::size_t>& partly_read() {
  static std::map<std::uint64_t, std::size_t> files;
  return files;
}

}  // namespace

SourceFile remember_source(const Input& input, const Decoder& decoder) {
  struct stat file {};
  if (fstat(input.descriptor(), &file) != 0) fail_with_errno();
  const Description& whole = decoder.description;
  const Selection& part = decoder.selection;
  if (decoder.has_other_pictures || part.planes() < whole.channels ||
      part.columns.count < whole.width || part.rows.count < whole.height) {
    const std::lock_guard lock(partly_read_mutex);
    partly_read()[identity_of(file)] =
        decoder.has_other_pictures ? std::numeric_limits<std::size_t>::max() : whole.sample_count();
  }
  return {identity_of(file), measured_planes(whole)};
}

void require_source_survives(const std::string& path, const Description& picture) {
  struct stat file {};
  if (stat(path.c_str(), &file) != 0) return;
  const std::string advice = "; write to another name, or set `replace_source`";
  const SourceFile& source = picture.metadata.source;
  if (source.identity == identity_of(file) && picture.channels < source.planes) {
    throw std::invalid_argument("the picture was read from this file, and has only " +
                                std::to_string(picture.channels) + " of its " +
                                std::to_string(source.planes) + " planes" + advice);
  }
  const std::lock_guard lock(partly_read_mutex);
  const auto found = partly_read().find(identity_of(file));
  if (found != partly_read().end() && picture.sample_count() < found->second) {
    throw std::invalid_argument("only a part of this file was read, and the rest would be lost" +
                                advice);
  }
}

}  // namespace img
