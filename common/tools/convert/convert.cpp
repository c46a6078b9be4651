#include "convert.hpp"

#include <fmt/core.h>

#include <algorithm>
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

Picture load(img::Reader& reader, const Request& request) {
  Picture picture{reader.description(), {}};
  img::Description& found = picture.description;
  if (request.rgb) {
    img::Image8 rgb = img::read_rgb(reader);
    std::optional<img::Resolution> resolution = found.resolution;
    if (resolution && found.orientation >= 5) {  // turned on its side
      std::swap(resolution->x_pixels_per_unit, resolution->y_pixels_per_unit);
    }
    found = img::describe(rgb);
    found.resolution = resolution;
    picture.samples = std::move(rgb.samples);
    return picture;
  }
  if (request.channel) found.layout = img::Layout::planar;
  picture.samples.resize(found.size_bytes());
  reader.read(picture.samples.data(), picture.samples.size(), found.layout);
  return picture;
}

// Of every slice.
void keep_channel(Picture& picture, int channel, const std::string& path) {
  img::Description& description = picture.description;
  const std::size_t channels = description.channels / description.depth;
  if (static_cast<std::size_t>(channel) >= channels) {
    throw std::runtime_error(
        fmt::format("{} has no channel {}; it has {}, counted from 0", path, channel, channels));
  }
  const std::size_t plane_bytes = description.size_bytes() / description.channels;
  std::vector<std::uint8_t> kept(plane_bytes * description.depth);
  for (int z = 0; z < description.depth; ++z) {
    std::copy_n(&picture.samples[(z * channels + channel) * plane_bytes], plane_bytes,
                &kept[z * plane_bytes]);
  }
  picture.samples = std::move(kept);
  description.channels = description.depth;
  description.photometric = img::Photometric::min_is_black;
  description.alpha = img::Alpha::none;
}

// Returns how many samples changed their value.
std::size_t change_type(Picture& picture, SampleType type) {
  const img::Description before = picture.description;
  picture.description.sample_type = type;
  std::vector<std::uint8_t> converted(picture.description.size_bytes());
  const std::size_t changed = img::convert_samples(picture.samples.data(), before.sample_type,
                                                   converted.data(), type, before.sample_count());
  picture.samples = std::move(converted);
  return changed;
}

bool is_for_viewing(Format format) { return format == Format::png || format == Format::bmp; }

// Takes the widest type of a format that lacks the picture's own, if no value changes by it.
void fit_type(Picture& picture, Format format, const Request& request, Report& report) {
  const SampleType own = picture.description.sample_type;
  const SampleType widest = format == Format::png ? SampleType::uint16 : SampleType::uint8;
  if (!is_for_viewing(format) || own == SampleType::uint8 || own == widest) return;
  const std::string lack =
      fmt::format("a {} has no {} samples", img::name_of(format), img::name_of(own));
  if (const std::size_t changed = change_type(picture, widest)) {
    throw std::runtime_error(fmt::format(
        "cannot write {}: {}, and {} of the {} would change as {}. A TIFF or CSV keeps them, "
        "`type={}` rounds and clamps them, and `rgb` scales them for viewing",
        request.out, lack, changed, picture.description.sample_count(), img::name_of(widest),
        img::name_of(widest)));
  }
  report.notes.push_back(fmt::format("{}; every value is kept, as {}", lack, img::name_of(widest)));
}

void note_lost_meaning(const img::Description& picture, Format format, const Request& request,
                       Report& report) {
  const auto note_if = [&](bool lost, const char* text) {
    if (lost) report.notes.emplace_back(text);
  };
  const bool bare_channels = format == Format::csv || request.writing.imagej;
  const bool unusual = picture.photometric == img::Photometric::cmyk ||
                       picture.photometric == img::Photometric::min_is_white;
  note_if(bare_channels && (unusual || picture.alpha != img::Alpha::none),
          "every channel is kept, but not what it means (alpha, CMYK or min-is-white)");
  note_if(is_for_viewing(format) && picture.channels % 2 == 0 && picture.alpha == img::Alpha::none,
          "the last channel is kept, but viewers will take it for alpha");
  note_if(format == Format::csv && picture.resolution &&
              picture.resolution->unit != img::Resolution::Unit::none,
          "a CSV does not keep the resolution");
  note_if(format != Format::tiff && picture.orientation != 1,
          "the picture is marked to be shown turned or mirrored, which only a TIFF keeps; `rgb` "
          "turns it");
}

}  // namespace

Report run(const Request& request) {
  const Format format = img::format_for(request.out);
  img::Reader reader(request.in, request.reading);
  std::error_code no_such_file;
  if (std::filesystem::equivalent(request.in, request.out, no_such_file)) {
    throw std::runtime_error(request.out + " is the file that is being read; name another");
  }

  Report report{{}, reader.notes()};
  Picture picture = load(reader, request);
  if (request.channel) keep_channel(picture, *request.channel, request.in);
  if (!request.type) {
    fit_type(picture, format, request, report);
  } else if (const std::size_t changed = change_type(picture, *request.type)) {
    report.notes.push_back(fmt::format("{} of {} samples are rounded or clamped", changed,
                                       picture.description.sample_count()));
  }
  note_lost_meaning(picture.description, format, request, report);
  try {
    img::write(request.out, picture.description, picture.samples.data(), request.writing);
  } catch (const std::invalid_argument& error) {
    if (!is_for_viewing(format) || request.writing.imagej) throw;
    throw std::runtime_error(
        fmt::format("{}. A TIFF keeps everything, `channel=N` takes one channel, and `rgb` makes a "
                    "picture for viewing",
                    error.what()));
  }
  report.written = picture.description;
  return report;
}

}  // namespace convert
