#include "tiff/pixels.hpp"

#include "io/encoder.hpp"
#include "io/stored_types.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace img {
namespace {

[[noreturn]] void unsupported(const std::string& feature) {
  throw std::runtime_error("a TIFF with " + feature + " is not supported");
}

// Of fewer than 16 bits, starting at the top of a byte.
std::uint16_t packed_sample(const std::uint8_t* row, std::size_t index, int bits) {
  std::uint16_t value = 0;
  for (std::size_t bit = index * bits; bit < (index + 1) * bits; ++bit) {
    value = value << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);
  }
  return value;
}

}  // namespace

TiffPixels::TiffPixels(TiffHandle& tiff) {
  const auto small = [&](std::uint32_t tag, int otherwise) {
    return tiff.field<std::uint16_t>(tag).value_or(otherwise);
  };
  bits = small(TIFFTAG_BITSPERSAMPLE, 1);
  channels = samples_per_pixel = small(TIFFTAG_SAMPLESPERPIXEL, 1);
  separate_planes = channels > 1 && small(TIFFTAG_PLANARCONFIG, 1) == PLANARCONFIG_SEPARATE;
  choose_type(small(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT));

  const int meaning = small(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  is_ycbcr = meaning == PHOTOMETRIC_YCBCR;
  if (meaning == PHOTOMETRIC_LOGL || meaning == PHOTOMETRIC_LOGLUV) unsupported("LogLuv samples");
  if (is_ycbcr && (type != SampleType::uint8 || bits != 8 || channels != 3)) {
    unsupported("YCbCr samples other than three of 8 bits");
  }
  if ((meaning == PHOTOMETRIC_RGB && channels >= 3) || is_ycbcr) photometric = Photometric::rgb;
  if (meaning == PHOTOMETRIC_SEPARATED && channels >= 4) photometric = Photometric::cmyk;
  if (meaning == PHOTOMETRIC_CIELAB && channels >= 3) photometric = Photometric::lab;
  if (meaning == PHOTOMETRIC_ICCLAB && channels >= 3) photometric = Photometric::icc_lab;
  if (meaning == PHOTOMETRIC_ITULAB && channels >= 3) unsupported("ITU's Lab samples");
  if (meaning == PHOTOMETRIC_MINISWHITE && bits > 1) photometric = Photometric::min_is_white;
  inverted_ = meaning == PHOTOMETRIC_MINISWHITE && bits == 1;

  std::uint16_t extras = 0;
  const std::uint16_t* kinds = nullptr;
  tiff.call(TIFFGetField, TIFFTAG_EXTRASAMPLES, &extras, &kinds);
  if (extras > 0 && channels - extras == colour_channels(photometric)) {
    if (kinds[0] == EXTRASAMPLE_UNASSALPHA) alpha = Alpha::straight;
    if (kinds[0] == EXTRASAMPLE_ASSOCALPHA) alpha = Alpha::premultiplied;
  }
  if (meaning == PHOTOMETRIC_PALETTE && bits == 1) read_palette(tiff);
}

void TiffPixels::choose_type(int sample_format) {
  const auto named = [&](const char* kind, int width) {
    const std::optional<SampleType> found = sample_type_named(kind + std::to_string(width));
    if (!found) unsupported(kind + std::to_string(bits) + " samples");
    return *found;
  };
  const int integer_bits = bits == 64 ? 32 : bits;
  if (sample_format == SAMPLEFORMAT_UINT || sample_format == SAMPLEFORMAT_VOID) {
    type = named("uint", bits >= 1 && bits <= 16 ? (bits + 7) / 8 * 8 : integer_bits);
  } else if (sample_format == SAMPLEFORMAT_INT) {
    type = named("int", integer_bits);
  } else if (sample_format == SAMPLEFORMAT_IEEEFP) {
    type = named("float", bits == 16 ? 32 : bits);
  } else {
    unsupported("complex samples");
  }
}

void TiffPixels::read_palette(TiffHandle& tiff) {
  if (channels > 1) unsupported("both a palette and extra samples");
  std::uint16_t* tables[3] = {};
  if (tiff.call(TIFFGetField, TIFFTAG_COLORMAP, tables, tables + 1, tables + 2) != 1) {
    throw std::runtime_error("the TIFF has no palette");
  }
  palette_.resize(std::size_t{1} << bits);
  // Entries have 16 bits, but some old programs fill only the low 8.
  const bool deep = std::any_of(tables, tables + 3, [&](const std::uint16_t* table) {
    return *std::max_element(table, table + palette_.size()) > 255;
  });
  for (std::size_t i = 0; i < palette_.size(); ++i) {
    for (int c = 0; c < 3; ++c) palette_[i][c] = tables[c][i] >> (deep ? 8 : 0);
  }
  channels = 3;
  type = SampleType::uint8;
  photometric = Photometric::rgb;
}

bool TiffPixels::need_no_unpacking() const {
  return static_cast<std::size_t>(bits) == 8 * bytes_of(type);
}

void TiffPixels::unpack(const std::uint8_t* stored, std::size_t pixels, int plane,
                        std::uint8_t* out) const {
  if (!palette_.empty()) {
    for (std::size_t i = 0; i < pixels; ++i) {
      std::memcpy(out + 3 * i, palette_[packed_sample(stored, i, bits)].data(), 3);
    }
    return;
  }
  if (bytes_of(type) == 4) return convert_to_32_bits(stored, pixels * stored_channels(), type, out);
  for (std::size_t i = 0; i < pixels * stored_channels(); ++i) {
    const std::uint16_t value = packed_sample(stored, i, bits);
    if (bits > 8) {
      std::memcpy(out + i * sizeof value, &value, sizeof value);
    } else {
      const bool invert = inverted_ && plane == 0 && i % stored_channels() == 0;
      out[i] = bits == 1 ? 255 * (value ^ invert) : value;
    }
  }
}

}  // namespace img
