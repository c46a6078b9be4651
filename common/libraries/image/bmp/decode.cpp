// BMP pixels: through a palette, as run-length codes, or as fields of a little-endian number.
#include <img/files.hpp>

#include "bmp/header.hpp"
#include "io/decoder.hpp"

#include <algorithm>

namespace img {
namespace {

// BMP counts rows from the bottom, unless its height is negative.
int picture_row(const BmpHeader& header, int stored_row) {
  return header.top_down ? stored_row : header.height - 1 - stored_row;
}

// The pixel at `position` of a packed run, where the first has the highest bits of its byte.
int packed_index(Bytes file, std::size_t offset, std::size_t position, int bits) {
  const std::size_t bit = position * bits;
  return file.at(offset + bit / 8) >> (8 - bits - bit % 8) & ((1 << bits) - 1);
}

// Calls visit(x, stored_row, index) for each pixel that the codes set.
template <typename Visit>
void walk_runs(Bytes file, const BmpHeader& header, Visit visit) {
  enum Escape { end_of_row, end_of_picture, jump };
  const int bits = header.bits_per_pixel;
  std::int64_t x = 0;
  std::int64_t row = 0;
  const auto put = [&](int index) {
    if (row >= header.height) throw std::runtime_error("the BMP's runs leave the picture");
    // Some writers code a row's padding too.
    if (x < header.width) visit(x, row, index);
    ++x;
  };
  for (std::size_t next = header.pixels_offset; row <= header.height;) {
    const int count = file.at(next);
    const int code = file.at(next + 1);
    next += 2;
    if (count > 0) {
      for (int i = 0; i < count; ++i)
        put(packed_index(file, next - 1, bits == 4 ? i % 2 : 0, bits));
    } else if (code == end_of_row) {
      x = 0;
      ++row;
    } else if (code == end_of_picture) {
      return;
    } else if (code == jump) {
      x += file.at(next);
      row += file.at(next + 1);
      next += 2;
    } else {
      for (int i = 0; i < code; ++i) put(packed_index(file, next, i, bits));
      next += (static_cast<std::size_t>(code) * bits + 15) / 16 * 2;
    }
  }
  throw std::runtime_error("the BMP's runs leave the picture");
}

template <typename Visit>
void walk_packed_rows(Bytes file, const BmpHeader& header, Visit visit) {
  const std::size_t pitch_bytes = bmp_pitch_bytes(header.width, header.bits_per_pixel);
  for (int row = 0; row < header.height; ++row) {
    const std::size_t offset = header.pixels_offset + row * pitch_bytes;
    for (int x = 0; x < header.width; ++x) {
      visit(x, row, packed_index(file, offset, x, header.bits_per_pixel));
    }
  }
}

// The masked field, scaled so that all ones is 255.
std::uint8_t field(std::uint32_t pixel, std::uint64_t mask) {
  return mask == 0 ? 0 : ((pixel & mask) * 255 + mask / 2) / mask;
}

class BmpDecoder : public Decoder {
 public:
  BmpDecoder(Bytes file, const ReadOptions& options) : file_(file), header_(read_bmp_header(file)) {
    const bool alpha = header_.masks[3] != 0;
    const bool grey = has_grey_palette();
    const bool indices = options.indices && header_.palette_entries > 0 && !grey;
    declare({header_.width, header_.height, grey || indices ? 1 : 3 + alpha}, options);
    description.photometric = grey ? Photometric::min_is_black : Photometric::rgb;
    if (indices) describe_palette();
    if (file.holds(header_.profile_offset, header_.profile_bytes)) {
      const std::uint8_t* profile = file.range(header_.profile_offset, header_.profile_bytes);
      description.metadata.icc_profile.assign(profile, profile + header_.profile_bytes);
    }
    description.alpha = alpha ? Alpha::straight : Alpha::none;
    description.resolution =
        resolution_of(header_.x_pixels_per_metre / 100.0, header_.y_pixels_per_metre / 100.0,
                      Resolution::Unit::centimetre);
    if (header_.run_length_coded) {
      walk_runs(file_, header_, [](int, int, int) {});
    } else {
      file_.require(header_.pixels_offset, pitch_bytes() * header_.height);
    }
  }

  void decode(const Raster& raster) override {
    std::vector<std::uint8_t> samples(raster.size_bytes(raster.row(0)));
    int row = 0;
    // Pixels that run-length codes jump over stay black.
    const auto finish_rows_before = [&](int next) {
      for (; row < next; ++row) {
        raster.put(raster.row(picture_row(header_, row)), samples.data());
        std::fill(samples.begin(), samples.end(), 0);
      }
    };
    const auto paint = [&](std::size_t x, int stored_row, int index) {
      finish_rows_before(stored_row);
      for (int c = 0; c < description.channels; ++c) {
        const std::uint8_t part = colour(index, c);  // which refuses an index past the palette
        samples[x * description.channels + c] = description.channels == 1 ? index : part;
      }
    };
    if (header_.run_length_coded) {
      walk_runs(file_, header_, paint);
    } else if (header_.bits_per_pixel <= 8) {
      walk_packed_rows(file_, header_, paint);
    } else {
      for (; row < header_.height; ++row) {
        unmask_row(row, samples.data());
        raster.put(raster.row(picture_row(header_, row)), samples.data());
      }
    }
    finish_rows_before(description.height);
  }

 private:
  std::size_t pitch_bytes() const { return bmp_pitch_bytes(header_.width, header_.bits_per_pixel); }

  std::uint8_t colour(int index, int channel) const {
    if (index >= header_.palette_entries) {
      throw std::runtime_error("the BMP uses a colour that is not in its palette");
    }
    const std::size_t entry = static_cast<std::size_t>(index) * header_.palette_entry_bytes;
    return file_.at(header_.palette_offset + entry + 2 - channel);
  }

  void describe_palette() {
    description.photometric = Photometric::palette;
    ColourTable& table = description.metadata.colour_tables.emplace_back();
    for (int i = 0; i < header_.palette_entries; ++i) {
      table.push_back(colour_of(colour(i, 0), colour(i, 1), colour(i, 2)));
    }
  }

  // That is how a BMP holds one channel.
  bool has_grey_palette() const {
    if (header_.palette_entries != 256) return false;
    for (int i = 0; i < 256; ++i) {
      if (colour(i, 0) != i || colour(i, 1) != i || colour(i, 2) != i) return false;
    }
    return true;
  }

  void unmask_row(int row, std::uint8_t* out) const {
    const std::size_t pixel_bytes = header_.bits_per_pixel / 8;
    const std::size_t offset = header_.pixels_offset + row * pitch_bytes();
    for (int x = 0; x < header_.width; ++x) {
      const std::uint32_t pixel = file_.little_endian(offset + x * pixel_bytes, pixel_bytes);
      for (int c = 0; c < description.channels; ++c) {
        *out++ = pixel_bytes == 3 ? pixel >> (16 - 8 * c) : field(pixel, header_.masks[c]);
      }
    }
  }

  Bytes file_;
  BmpHeader header_;
};

}  // namespace

std::unique_ptr<Decoder> open_bmp(const Input& input, const ReadOptions& options) {
  return std::make_unique<BmpDecoder>(input.bytes(), options);
}

Image8 decode_bmp(const std::vector<std::uint8_t>& file) {
  BmpDecoder decoder(Bytes({reinterpret_cast<const char*>(file.data()), file.size()}), {});
  const Description& found = decoder.description;
  Image8 image(found.width, found.height, found.channels);
  decoder.decode(Raster(found, image.data()));
  return image;
}

}  // namespace img
