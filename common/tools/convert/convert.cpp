#include "convert.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <stdexcept>

namespace convert {
namespace {

using img::Format;
using img::SampleType;

struct Picture {
  img::Description description;
  std::vector<std::uint8_t> samples;
};

img::Reader open(const Request& request, Format format) {
  if (request.rgb) return img::Reader(request.in, img::one_picture(request.reading));
  // Only a TIFF can say that its uint16 samples stand for signed values.
  const SampleType usual = format == Format::tiff ? SampleType::uint16 : SampleType::int16;
  return img::open_converting(request.in, request.reading, request.type.value_or(usual));
}

Picture load_for_viewing(img::Reader& reader, Report& report) {
  const img::Description& found = reader.description();
  img::Image8 rgb = img::read_rgb(reader);
  Picture picture{img::describe(rgb), std::move(rgb.samples)};
  std::optional<img::Resolution>& resolution = picture.description.resolution = found.resolution;
  if (resolution && found.orientation >= 5) {  // turned on its side
    std::swap(resolution->x_pixels_per_unit, resolution->y_pixels_per_unit);
  }
  img::Metadata& metadata = picture.description.metadata;
  if (found.photometric == img::Photometric::rgb) metadata.icc_profile = found.metadata.icc_profile;
  if (found.orientation == 1) {
    metadata.geotiff = found.metadata.geotiff;
  } else if (!found.metadata.geotiff.empty()) {
    report.notes.emplace_back("the picture is turned, so its georeferencing is not kept");
  }
  if (found.depth > 1) report.notes.emplace_back("`rgb` shows only the first slice");
  return picture;
}

Picture load(img::Reader& reader, const Request& request) {
  Picture picture{reader.description(), {}};
  img::Description& found = picture.description;
  picture.samples = img::allocate_samples<std::uint8_t>(found.size_bytes());
  reader.read(picture.samples.data(), picture.samples.size());
  if (request.no_table) {
    found.metadata.colour_tables.clear();
    if (found.photometric == img::Photometric::min_is_white) {
      found.photometric = img::Photometric::min_is_black;
    }
  }
  return picture;
}

// Returns how many samples changed their value.
std::size_t change_type(Picture& picture, SampleType type) {
  const img::Description before = picture.description;
  picture.description = img::with_type(before, type);
  auto converted = img::allocate_samples<std::uint8_t>(picture.description.size_bytes());
  const std::size_t changed = img::convert_samples(picture.samples.data(), before.sample_type,
                                                   converted.data(), type, before.sample_count());
  picture.samples = std::move(converted);
  return changed;
}

// Takes the widest type of a format that lacks the picture's own, if no value changes by it.
void fit_type(Picture& picture, Format format, const Request& request, Report& report) {
  const SampleType own = picture.description.sample_type;
  const SampleType widest = format == Format::bmp ? SampleType::uint8 : SampleType::uint16;
  if (!img::is_for_viewing(format) || own == SampleType::uint8 || own == widest) return;
  const std::string lack =
      fmt::format("a {} has no {} samples", img::name_of(format), img::name_of(own));
  if (const std::size_t changed = change_type(picture, widest)) {
    throw std::runtime_error(fmt::format(
        "cannot write {}: {}, and {} of the {} would change as {}. A TIFF, NPY or CSV keeps them, "
        "`type={}` rounds and clamps them, and `rgb` scales them for viewing",
        request.out, lack, changed, picture.description.sample_count(), img::name_of(widest),
        img::name_of(widest)));
  }
  report.notes.push_back(fmt::format("{}; every value is kept, as {}", lack, img::name_of(widest)));
}

// The library says what became of the samples. Here the user can be told how to keep them.
void write(const Picture& picture, Format format, const Request& request, Report& report) {
  try {
    std::vector<std::string> losses;
    img::WriteOptions options = request.writing;
    options.losses = &losses;
    img::write(request.out, picture.description, picture.samples.data(), options);
    report.notes.insert(report.notes.end(), losses.begin(), losses.end());
  } catch (const std::invalid_argument& error) {
    if (!img::is_for_viewing(format) || request.writing.imagej || request.writing.compress) throw;
    throw std::runtime_error(
        fmt::format("{}. A TIFF keeps everything, `channel=N` takes one channel, and `rgb` makes a "
                    "picture for viewing",
                    error.what()));
  }
  report.written = picture.description;
  if (!img::is_for_viewing(format)) return;

  img::ReadOptions as_stored;
  as_stored.indices = true;
  as_stored.max_bytes = UINT64_MAX;
  report.written = img::Reader(request.out, as_stored).description();
  const img::Description& own = picture.description;
  const bool has_table = own.metadata.colour_tables.size() == 1 && own.channels == 1;
  const bool coloured =
      has_table && (report.written.channels != 1 || report.written.sample_type != own.sample_type);
  const bool inverted = own.photometric == img::Photometric::min_is_white &&
                        report.written.photometric != img::Photometric::palette;
  if (coloured || inverted) report.notes.emplace_back("`no_table` writes the samples as they are");
}

}  // namespace

Report run(const Request& request) {
  const Format format = img::format_for(request.out);
  img::Reader reader = open(request, format);
  std::error_code no_such_file;
  if (std::filesystem::equivalent(request.in, request.out, no_such_file)) {
    throw std::runtime_error(request.out + " is the file that is being read; name another");
  }

  Report report{{}, reader.notes()};
  Picture picture = request.rgb ? load_for_viewing(reader, report) : load(reader, request);
  if (!request.type) {
    fit_type(picture, format, request, report);
  } else if (const std::size_t changed = change_type(picture, *request.type)) {
    report.notes.push_back(fmt::format("{} of {} samples are rounded or clamped", changed,
                                       picture.description.sample_count()));
  }
  write(picture, format, request, report);
  return report;
}

}  // namespace convert
