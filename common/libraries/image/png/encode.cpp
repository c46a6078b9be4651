#include "io/bytes.hpp"
#include "io/encoder.hpp"
#include "png/session.hpp"

#include <algorithm>
#include <vector>

namespace img {
namespace {

// No exception may pass through libpng, so its output waits here until it has returned.
struct Pending {
  std::vector<std::uint8_t> bytes;
  bool out_of_memory = false;

  static void on_write(png_structp png, png_bytep more, std::size_t count) {
    auto& pending = *static_cast<Pending*>(png_get_io_ptr(png));
    try {
      pending.bytes.insert(pending.bytes.end(), more, more + count);
    } catch (const std::bad_alloc&) {
      pending.out_of_memory = true;
    }
  }
};

// libpng copies what it is given. Nothing here has a destructor, so it may fail at any point.
void set_palette(PngSession& session, const ColourTable& table) {
  png_color colours[256] = {};
  png_byte opacities[256] = {};
  int transparent = 0;  // entries up to the last that is
  for (std::size_t i = 0; i < 256; ++i) {
    const TableColour entry = table[std::min(i, table.size() - 1)];
    colours[i].red = entry.red >> 8;
    colours[i].green = entry.green >> 8;
    colours[i].blue = entry.blue >> 8;
    opacities[i] = entry.alpha >> 8;
    if (opacities[i] < 255) transparent = i + 1;
  }
  png_set_PLTE(session.png, session.info, colours, 256);
  if (transparent > 0) png_set_tRNS(session.png, session.info, opacities, transparent, nullptr);
}

// Exif is a small TIFF. This one is big-endian, and has a single tag, 274.
void set_orientation(PngSession& session, png_byte orientation) {
  png_byte exif[] = {'M', 'M', 0, 42, 0, 0, 0,           8, 0, 1, 1, 18, 0,
                     3,   0,   0, 0,  1, 0, orientation, 0, 0, 0, 0, 0,  0};
  png_set_eXIf_1(session.png, session.info, sizeof exif, exif);
}

}  // namespace

Features encode_png(const Description& picture, const Raster& raster, const Sink& sink) {
  require_plain_picture(picture, Format::png);
  if (picture.channels > 4) {
    throw std::invalid_argument("a PNG holds 1 to 4 channels, not " +
                                std::to_string(picture.channels));
  }
  if (picture.sample_type != SampleType::uint8 && picture.sample_type != SampleType::uint16) {
    throw std::invalid_argument(std::string("a PNG holds uint8 or uint16 samples, not ") +
                                name_of(picture.sample_type));
  }
  constexpr int types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                           PNG_COLOR_TYPE_RGB_ALPHA};
  const bool indexed = picture.photometric == Photometric::palette;
  const std::vector<std::uint8_t>& profile = picture.metadata.icc_profile;
  PngSession session(PngSession::writing);
  Pending pending;
  const auto step = [&](const auto& calls) {
    session.guarded(calls);
    if (pending.out_of_memory) throw std::bad_alloc();
    sink(pending.bytes.data(), pending.bytes.size());
    pending.bytes.clear();
  };

  step([&] {
    png_set_write_fn(session.png, &pending, Pending::on_write, [](png_structp) {});
    png_set_IHDR(session.png, session.info, picture.width, picture.height,
                 8 * bytes_of(picture.sample_type),
                 indexed ? PNG_COLOR_TYPE_PALETTE : types[picture.channels - 1], PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (picture.resolution) {
      const Density density = density_of(*picture.resolution);
      const bool measured = picture.resolution->unit != Resolution::Unit::none;
      png_set_pHYs(session.png, session.info, density.x, density.y,
                   measured ? PNG_RESOLUTION_METER : PNG_RESOLUTION_UNKNOWN);
    }
    if (indexed) set_palette(session, picture.metadata.colour_tables[0]);
    if (picture.orientation != 1) set_orientation(session, picture.orientation);
    if (!profile.empty()) {
      png_set_benign_errors(session.png, 1);  // so a profile for other channels is only left out
      png_set_iCCP(session.png, session.info, "ICC profile", PNG_COMPRESSION_TYPE_BASE,
                   profile.data(), profile.size());
    }
    png_write_info(session.png, session.info);
    if (machine_is_little_endian) png_set_swap(session.png);
  });
  const Buffer row = make_buffer(raster.size_bytes(raster.row(0)));
  for (int y = 0; y < picture.height; ++y) {
    raster.get(raster.row(y), row.get());
    step([&] { png_write_row(session.png, row.get()); });
  }
  step([&] { png_write_end(session.png, nullptr); });

  Features kept = feature::resolution | feature::orientation;
  if (picture.channels == colour_channels(picture.photometric) + 1) kept |= feature::alpha;
  if (indexed) kept |= feature::colour_tables | feature::table_alpha;
  if (png_get_valid(session.png, session.info, PNG_INFO_iCCP) != 0) kept |= feature::icc_profile;
  return kept;
}

}  // namespace img
