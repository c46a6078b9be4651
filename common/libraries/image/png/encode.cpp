#include "io/bytes.hpp"
#include "io/encoder.hpp"
#include "png/session.hpp"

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

}  // namespace

void encode_png(const Description& picture, const Raster& raster, const Sink& sink) {
  require_plain_colours(picture, Format::png);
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
                 8 * bytes_of(picture.sample_type), types[picture.channels - 1], PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (picture.resolution) {
      const Density density = density_of(*picture.resolution);
      const bool measured = picture.resolution->unit != Resolution::Unit::none;
      png_set_pHYs(session.png, session.info, density.x, density.y,
                   measured ? PNG_RESOLUTION_METER : PNG_RESOLUTION_UNKNOWN);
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
}

}  // namespace img
