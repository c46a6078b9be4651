#include <img/writer.hpp>

#include "io/as_it_looks.hpp"
#include "io/encoder.hpp"
#include "io/source_guard.hpp"
#include "npy/axes.hpp"
#include "tiff/plan.hpp"

#include <cctype>
#include <filesystem>
#include <stdexcept>

namespace img {
namespace {

std::string lower_case_extension(const std::filesystem::path& path) {
  std::string extension = path.extension();
  for (char& c : extension) c = std::tolower(static_cast<unsigned char>(c));
  return extension;
}

bool is_named_ome(const std::filesystem::path& path) {
  return lower_case_extension(path.stem()) == ".ome";
}

void check_options(Format format, const WriteOptions& options) {
  if (format == Format::jpeg) {
    throw std::invalid_argument("JPEG is only read, because writing it would lose data");
  }
  if (options.imagej && format != Format::tiff) {
    throw std::invalid_argument("only a TIFF can be written in ImageJ's style");
  }
  if (options.compress && format != Format::tiff && format != Format::png) {
    throw std::invalid_argument("only a TIFF or a PNG can be compressed");
  }
}

Features encode_in_order(const Description& picture, const Raster& raster, Format format,
                         const Sink& sink) {
  if (format == Format::png) return encode_png(picture, raster, sink);
  if (format == Format::bmp) return encode_bmp(picture, raster, sink);
  if (format == Format::csv) return encode_csv(picture, raster, sink);
  if (format == Format::npy) return encode_npy(picture, raster, sink);
  return encode_netpbm(picture, raster, format, sink);
}

void note_false_meaning(const Description& picture, std::vector<std::string>& losses) {
  if (picture.channels > 2 && picture.photometric != Photometric::rgb) {
    losses.emplace_back(
        "every channel is kept, but viewers will take three for red, green and blue");
  }
  if (picture.channels % 2 == 0 && picture.alpha == Alpha::none) {
    losses.emplace_back("the last channel is kept, but viewers will take it for alpha");
  }
}

}  // namespace

Format format_for(const std::string& path) {
  constexpr std::pair<const char*, Format> formats[] = {
      {".tif", Format::tiff}, {".tiff", Format::tiff}, {".png", Format::png},
      {".bmp", Format::bmp},  {".csv", Format::csv},   {".pgm", Format::pgm},
      {".ppm", Format::ppm},  {".npy", Format::npy}};
  for (const auto& [extension, format] : formats) {
    if (lower_case_extension(path) == extension) return format;
  }
  throw std::invalid_argument("cannot write " + path +
                              ": the name must end in .tif, .tiff, .png, .bmp, .csv, .pgm, .ppm or "
                              ".npy");
}

Layout stored_layout(const std::string& path, const Description& description,
                     const WriteOptions& options) {
  const Format format = options.format ? *options.format : format_for(path);
  if (description.channels == 1 || description.depth != 1 || description.time_points != 1) {
    return Layout::planar;
  }
  Description picture = description;
  if (picture.photometric == Photometric::automatic) {
    picture.photometric =
        usual_photometric(picture.channels - (picture.alpha != Alpha::none), picture.sample_type);
  }
  bool interleaved = is_for_viewing(format);
  if (format == Format::npy) interleaved = npy_axes(picture).back() == 'C';
  if (format == Format::tiff && !options.imagej)
    interleaved = plan_tiff(picture, options, is_named_ome(path)).interleaved;
  return interleaved ? Layout::interleaved : Layout::planar;
}

void write(const std::string& path, const Description& description, const void* samples,
           const WriteOptions& options) {
  const Format format = options.format ? *options.format : format_for(path);
  std::vector<std::string> losses;
  replace_file(path, [&](int descriptor) {
    check_options(format, options);
    Description picture = validated(description, format);
    if (samples == nullptr) throw std::invalid_argument("the samples are a null pointer");
    if (!options.replace_source) require_source_survives(path, picture);
    discard_unfitting_metadata(picture, losses);

    std::vector<std::uint8_t> shown;
    if (is_for_viewing(format)) {
      shown = as_it_looks(picture, samples, format, losses);
      note_false_meaning(picture, losses);
    }
    const Raster raster(picture, shown.empty() ? samples : shown.data());
    const Features kept =
        format == Format::tiff
            ? encode_tiff(picture, raster, plan_tiff(picture, options, is_named_ome(path)),
                          descriptor, losses)
            : encode_in_order(picture, raster, format, sink_to(descriptor));
    name_losses(features_of(picture) & ~kept, format, losses);
  });
  if (options.losses != nullptr) *options.losses = std::move(losses);
}

}  // namespace img
