// A reader or a full disk sees the old file or the new one, never a part. A power cut cannot cost
// the old file either: it is replaced only once the new one is on the disk. Where there is no old
// file, nothing waits for the disk.
#include "io/descriptor.hpp"
#include "io/encoder.hpp"

#include <sys/stat.h>

#include <filesystem>
#include <sys/replace_file.hpp>

namespace img {
namespace {

namespace fs = std::filesystem;

// Through a link, it is the file at the far end that is written, even if it does not exist yet.
fs::path far_end_of(const std::string& path) {
  constexpr int most_links = 40;  // as in Linux
  fs::path target = fs::weakly_canonical(fs::absolute(path));
  for (int links = 0; fs::is_symlink(target); ++links) {
    if (links == most_links) throw std::runtime_error("its links form a loop");
    target = fs::weakly_canonical(target.parent_path() / fs::read_symlink(target));
  }
  return target;
}

void fill_and_move(const std::string& path, const std::function<void(int)>& fill) {
  const fs::path target = far_end_of(path);
  struct stat older {};
  const bool replacing = stat(target.c_str(), &older) == 0;
  if (replacing) {
    if (S_ISDIR(older.st_mode)) throw std::runtime_error("it is a folder");
    if (!S_ISREG(older.st_mode)) throw std::runtime_error("it is not an ordinary file");
    if (access(target.c_str(), W_OK) != 0) fail_with_errno();
  }
  const auto fill_with_permissions = [&](int descriptor) {
    // Some file systems have no permissions to keep.
    if (replacing) fchmod(descriptor, older.st_mode & 0777);
    fill(descriptor);
  };
  sys::replace_file(target, fill_with_permissions, {}, /*wait_for_disk=*/replacing);
}

}  // namespace

Sink sink_to(int descriptor) {
  return [descriptor](const void* bytes, std::size_t count) {
    sys::write_all(descriptor, bytes, count);
  };
}

void replace_file(const std::string& path, const std::function<void(int)>& fill) {
  const std::string failure = "cannot write " + path + ": ";
  try {
    fill_and_move(path, fill);
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(failure + error.what());
  } catch (const std::system_error& error) {
    throw std::runtime_error(failure + error.code().message());
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(failure + error.what());
  }
}

}  // namespace img
