#include "tiff/pixels.hpp"

#include "io/encoder.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <stdexcept>

namespace img {
namespace {

[[noreturn]] void unsupported(const std::string& feature) {
  throw std::runtime_error("a TIFF with " + feature + " is not supported");
}

// Of up to 16 bits. libtiff has put those of 16 in the machine's order; others start at the top.
std::uint16_t packed_sample(const std::uint8_t* row, std::size_t index, int bits) {
  if (bits == 8) return row[index];
  std::uint16_t value = 0;
  if (bits == 16) {
    std::memcpy(&value, row + 2 * index, 2);
    return value;
  }
  for (std::size_t bit = index * bits; bit < (index + 1) * bits; ++bit) {
    value = value << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);
  }
  return value;
}

float from_half(std::uint16_t half) {
  const int exponent = half >> 10 & 31;
  const int fraction = half & 1023;
  float size = std::ldexp(static_cast<float>(fraction + (exponent == 0 ? 0 : 1024)),
                          std::max(exponent, 1) - 25);
  if (exponent == 31) size = fraction == 0 ? HUGE_VALF : NAN;
  return half >> 15 ? -size : size;
}

}  // namespace

TiffPixels::TiffPixels(TiffHandle& tiff, bool keep_indices) {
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
  if (meaning == PHOTOMETRIC_MINISWHITE) {
    // Floating-point samples have no greatest value to be taken from.
    inverted_ = !is_floating(type);
    if (!inverted_) photometric = Photometric::min_is_white;
  }

  std::uint16_t extras = 0;
  const std::uint16_t* kinds = nullptr;
  tiff.call(TIFFGetField, TIFFTAG_EXTRASAMPLES, &extras, &kinds);
  if (extras > 0 && channels - extras == colour_channels(photometric)) {
    if (kinds[0] == EXTRASAMPLE_UNASSALPHA) alpha = Alpha::straight;
    if (kinds[0] == EXTRASAMPLE_ASSOCALPHA) alpha = Alpha::premultiplied;
  }
  if (meaning == PHOTOMETRIC_PALETTE && !keep_indices) read_palette(tiff);
}

void TiffPixels::choose_type(int sample_format) {
  const auto named = [&](const char* kind, int width) {
    const std::optional<SampleType> found = sample_type_named(kind + std::to_string(width));
    if (!found) unsupported(kind + std::to_string(bits) + " samples");
    return *found;
  };
  if (sample_format == SAMPLEFORMAT_UINT || sample_format == SAMPLEFORMAT_VOID) {
    type = named("uint", bits >= 1 && bits <= 16 ? (bits + 7) / 8 * 8 : bits);
  } else if (sample_format == SAMPLEFORMAT_INT) {
    type = named("int", bits);
  } else if (sample_format == SAMPLEFORMAT_IEEEFP) {
    type = named("float", bits == 16 ? 32 : bits);
  } else {
    unsupported("complex samples");
  }
}

void TiffPixels::read_palette(TiffHandle& tiff) {
  if (bits > 16 || is_floating(type)) unsupported("a palette for samples that are no indices");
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
  return palette_.empty() && !inverted_ && static_cast<std::size_t>(bits) == 8 * bytes_of(type);
}

void TiffPixels::unpack(const std::uint8_t* stored, std::size_t pixels, int plane,
                        std::uint8_t* out) const {
  if (!palette_.empty()) {
    for (std::size_t i = 0; i < pixels; ++i) {
      std::memcpy(out + 3 * i, palette_[packed_sample(stored, i, bits)].data(), 3);
    }
    return;
  }
  with_sample_type(type, [&](auto zero) {
    using T = decltype(zero);
    T* samples = reinterpret_cast<T*>(out);
    const std::size_t count = pixels * stored_channels();
    const bool widened = static_cast<std::size_t>(bits) < 8 * sizeof(T);
    const int greatest = widened ? (1 << bits) - 1 : -1;
    if (!widened) std::memcpy(out, stored, count * sizeof(T));
    for (std::size_t i = 0; widened && i < count; ++i) {
      const std::uint16_t value = packed_sample(stored, i, bits);
      if constexpr (std::is_floating_point_v<T>) {
        samples[i] = from_half(value);
      } else {
        samples[i] = bits < 8 ? (value * 255 + greatest / 2) / greatest : value;
      }
    }
    if constexpr (std::is_integral_v<T>) {
      const auto ones = static_cast<T>(bits < 8 ? -1 : greatest);
      for (std::size_t i = 0; inverted_ && plane == 0 && i < count; i += stored_channels()) {
        samples[i] ^= ones;
      }
    }
  });
}

}  // namespace img
