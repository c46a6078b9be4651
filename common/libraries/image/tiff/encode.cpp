// Uncompressed strips: a page for each slice, or in ImageJ's style for each channel.
#include "io/encoder.hpp"
#include "tiff/handle.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <vector>

namespace img {
namespace {

constexpr std::size_t strip_bytes = 1 << 18;

int sample_format_tag(SampleType type) {
  if (is_floating(type)) return SAMPLEFORMAT_IEEEFP;
  const bool sign =
      with_sample_type(type, [](auto zero) { return std::is_signed_v<decltype(zero)>; });
  return sign ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT;
}

int photometric_tag(Photometric photometric) {
  if (photometric == Photometric::rgb) return PHOTOMETRIC_RGB;
  if (photometric == Photometric::cmyk) return PHOTOMETRIC_SEPARATED;
  return photometric == Photometric::min_is_white ? PHOTOMETRIC_MINISWHITE : PHOTOMETRIC_MINISBLACK;
}

// What each page holds, and how it is cut into strips.
struct Pages {
  Description page;
  int count;
  int strip_rows;

  int planes() const { return page.layout == Layout::planar ? page.channels : 1; }
  Run row(int page_index, int plane, int y) const {
    return {y, 0, page.width, page_index * page.channels + plane, page.channels / planes()};
  }
  std::size_t row_bytes() const { return page.size_bytes() / page.height / planes(); }
  int batch_rows() const {
    return std::clamp<std::size_t>(strip_bytes / row_bytes(), 1, page.height);
  }

  bool need_big_tiff() const {
    const std::uint64_t strips = std::uint64_t{1} * planes() * (page.height / strip_rows + 1);
    const std::uint64_t tag_bytes = 1024 + 8 * strips + std::uint64_t{16} * page.channels;
    return (page.size_bytes() + tag_bytes) * count > std::numeric_limits<std::uint32_t>::max();
  }
};

void set_tags(TiffHandle& tiff, const Pages& pages) {
  const Description& page = pages.page;
  const auto set = [&](std::uint32_t tag, auto... values) {
    tiff.call_checked(TIFFSetField, tag, values...);
  };
  const bool separate = pages.planes() > 1;
  set(TIFFTAG_IMAGEWIDTH, page.width);
  set(TIFFTAG_IMAGELENGTH, page.height);
  set(TIFFTAG_SAMPLESPERPIXEL, page.channels);
  set(TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * bytes_of(page.sample_type)));
  set(TIFFTAG_SAMPLEFORMAT, sample_format_tag(page.sample_type));
  set(TIFFTAG_COMPRESSION, COMPRESSION_NONE);
  set(TIFFTAG_PHOTOMETRIC, photometric_tag(page.photometric));
  set(TIFFTAG_PLANARCONFIG, separate ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
  set(TIFFTAG_ROWSPERSTRIP, pages.strip_rows);
  if (page.orientation != 1) set(TIFFTAG_ORIENTATION, page.orientation);

  std::vector<std::uint16_t> extras(page.channels - colour_channels(page.photometric),
                                    EXTRASAMPLE_UNSPECIFIED);
  if (page.alpha == Alpha::straight) extras.at(0) = EXTRASAMPLE_UNASSALPHA;
  if (page.alpha == Alpha::premultiplied) extras.at(0) = EXTRASAMPLE_ASSOCALPHA;
  if (!extras.empty()) set(TIFFTAG_EXTRASAMPLES, static_cast<int>(extras.size()), extras.data());

  if (page.resolution) {
    constexpr int units[] = {RESUNIT_NONE, RESUNIT_INCH, RESUNIT_CENTIMETER};
    set(TIFFTAG_XRESOLUTION, page.resolution->x_pixels_per_unit);
    set(TIFFTAG_YRESOLUTION, page.resolution->y_pixels_per_unit);
    set(TIFFTAG_RESOLUTIONUNIT, units[static_cast<int>(page.resolution->unit)]);
  }
}

// A further write to the same strip adds to it.
void write_samples(TiffHandle& tiff, const Pages& pages, int index, const Raster& raster) {
  const int height = pages.page.height;
  const int strips_per_plane = (height - 1) / pages.strip_rows + 1;
  const Buffer batch = make_buffer(pages.batch_rows() * pages.row_bytes());
  for (int plane = 0; plane < pages.planes(); ++plane) {
    for (int y = 0; y < height;) {
      const std::uint32_t strip = plane * strips_per_plane + y / pages.strip_rows;
      const int rows = std::min(pages.batch_rows(), height - y);
      for (int row = 0; row < rows; ++row, ++y) {
        raster.get(pages.row(index, plane, y), batch.get() + row * pages.row_bytes());
      }
      tiff.call_checked(TIFFWriteRawStrip, strip, batch.get(), rows * pages.row_bytes());
    }
  }
}

const char* mode_for(const Pages& pages, const WriteOptions& options) {
  return options.big_tiff || pages.need_big_tiff() ? "w8" : "w";
}

void encode_plain(const Description& picture, const Raster& raster, const WriteOptions& options,
                  int descriptor) {
  Pages pages{picture, picture.depth, 1};
  pages.page.channels /= picture.depth;
  pages.page.layout = options.layout.value_or(picture.layout);
  pages.strip_rows = pages.batch_rows();
  if (pages.page.channels > std::numeric_limits<std::uint16_t>::max()) {
    throw std::invalid_argument("a TIFF page holds up to 65535 channels, not " +
                                std::to_string(pages.page.channels));
  }
  TiffHandle tiff(descriptor, mode_for(pages, options));
  for (int i = 0; i < pages.count; ++i) {
    set_tags(tiff, pages);
    write_samples(tiff, pages, i, raster);
    tiff.call_checked(TIFFWriteDirectory);
  }
}

// ImageJ wants the unit by name, and a microscope's pictures are measured in microns.
std::string imagej_unit(std::optional<Resolution>& resolution) {
  if (!resolution || resolution->unit == Resolution::Unit::none) return "";
  if (resolution->unit == Resolution::Unit::inch) return "unit=inch\n";
  if (resolution->x_pixels_per_unit < 1000) return "unit=cm\n";
  resolution = Resolution{resolution->x_pixels_per_unit / 1e4, resolution->y_pixels_per_unit / 1e4};
  return "unit=micron\n";
}

// ImageJ reads the first directory alone, and expects every page's samples in one piece. So all
// the directories are written first, and are told afterwards where their one strip is.
void encode_imagej(const Description& picture, const Raster& raster, const WriteOptions& options,
                   int descriptor) {
  const SampleType type = picture.sample_type;
  if (type != SampleType::uint8 && type != SampleType::uint16 && type != SampleType::int16 &&
      type != SampleType::float32) {
    throw std::invalid_argument(
        std::string("ImageJ has uint8, uint16, int16 and float32 samples, not ") + name_of(type));
  }
  Pages pages{picture, picture.channels, picture.height};
  pages.page.channels = 1;
  pages.page.photometric = Photometric::min_is_black;
  pages.page.alpha = Alpha::none;
  const int channels = picture.channels / picture.depth;
  const std::string text =
      "ImageJ=1.11a\nimages=" + std::to_string(pages.count) +
      "\nchannels=" + std::to_string(channels) + "\nslices=" + std::to_string(picture.depth) +
      "\nhyperstack=true\nmode=" + (channels == 3 ? "composite\n" : "grayscale\n") +
      imagej_unit(pages.page.resolution);

  TiffHandle tiff(descriptor, mode_for(pages, options));
  for (int i = 0; i < pages.count; ++i) {
    set_tags(tiff, pages);
    if (i == 0) tiff.call_checked(TIFFSetField, TIFFTAG_IMAGEDESCRIPTION, text.c_str());
    tiff.call_checked(TIFFDeferStrileArrayWriting);
    tiff.call_checked(TIFFWriteCheck, 0, "write");
    tiff.call_checked(TIFFWriteDirectory);
  }
  tiff.call_checked(TIFFSetDirectory, 0);
  for (int i = 0; i < pages.count; ++i) {
    if (i > 0) tiff.call_checked(TIFFReadDirectory);
    tiff.call_checked(TIFFForceStrileArrayWriting);
    write_samples(tiff, pages, i, raster);
    tiff.call_checked(TIFFFlush);
  }
}

}  // namespace

void encode_tiff(const Description& picture, const Raster& raster, const WriteOptions& options,
                 int descriptor) {
  (options.imagej ? encode_imagej : encode_plain)(picture, raster, options, descriptor);
}

}  // namespace img
