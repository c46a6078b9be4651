#include "bmp/header.hpp"

#include <algorithm>
#include <cstdlib>
#include <string>

namespace img {
namespace {

constexpr std::uint32_t core_header_bytes = 12;
constexpr std::uint32_t os2_header_bytes = 64;
constexpr std::uint32_t first_header_with_alpha_bytes = 56;

// Masks lie here whether they are part of a long header or follow a short one.
constexpr std::size_t masks_offset = bmp_file_header_bytes + bmp_info_header_bytes;

enum Compression : std::uint32_t { none, rle8, rle4, bit_fields, jpeg, png, alpha_bit_fields };

bool one_of(std::uint32_t value, std::initializer_list<std::uint32_t> choices) {
  return std::find(choices.begin(), choices.end(), value) != choices.end();
}

[[noreturn]] void refuse(const std::string& feature) {
  throw std::runtime_error("a BMP with " + feature + " is not supported");
}

void check_coding(std::uint32_t compression, std::uint32_t bits) {
  if (compression == jpeg) refuse("a JPEG inside");
  if (compression == png) refuse("a PNG inside");
  const std::string depth = std::to_string(bits) + " bits a pixel";
  if (!one_of(bits, {1, 2, 4, 8, 16, 24, 32})) refuse(depth);
  const bool known =
      compression == none || (compression == rle8 && bits == 8) ||
      (compression == rle4 && bits == 4) ||
      (one_of(compression, {bit_fields, alpha_bit_fields}) && one_of(bits, {16, 32}));
  if (!known) refuse("compression " + std::to_string(compression) + " at " + depth);
}

std::array<std::uint32_t, 4> read_masks(Bytes head, std::size_t count, int bits) {
  std::array<std::uint32_t, 4> masks{};
  for (std::size_t c = 0; c < count; ++c) {
    const std::uint64_t mask = head.little_endian(masks_offset + 4 * c, 4);
    // Adding its lowest one to a single run of ones clears the whole run.
    const bool one_run = ((mask + (mask & -mask)) & mask) == 0;
    if (!one_run || mask >> bits != 0) refuse("a colour mask that is broken or exceeds its pixel");
    masks[c] = mask;
  }
  if ((masks[0] | masks[1] | masks[2]) == 0) refuse("empty colour masks");
  return masks;
}

}  // namespace

BmpHeader read_bmp_header(Bytes head) {
  if (!head.has(0, "BM")) throw std::runtime_error("the file is not a BMP");
  const std::uint32_t info_bytes = head.little_endian(bmp_file_header_bytes, 4);
  if (!one_of(info_bytes, {core_header_bytes, 40, 52, 56, os2_header_bytes, 108, 124})) {
    refuse("a header of " + std::to_string(info_bytes) + " bytes");
  }
  head.require(bmp_file_header_bytes, info_bytes);

  const bool core = info_bytes == core_header_bytes;
  const auto signed_at = [&](std::size_t offset) {
    return static_cast<std::int32_t>(head.little_endian(offset, 4));
  };
  const std::int64_t width = core ? std::int64_t{head.little_endian(18, 2)} : signed_at(18);
  const std::int64_t height = core ? std::int64_t{head.little_endian(20, 2)} : signed_at(22);
  const std::uint32_t bits = head.little_endian(core ? 24 : 28, 2);
  const std::uint32_t compression = core ? none : head.little_endian(30, 4);
  const std::uint32_t colours_used = core ? 0 : head.little_endian(46, 4);
  check_coding(compression, bits);

  BmpHeader header;
  header.width = width;
  header.height = std::abs(height);
  header.top_down = height < 0;
  header.bits_per_pixel = bits;
  header.run_length_coded = one_of(compression, {rle4, rle8});
  header.pixels_offset = head.little_endian(10, 4);
  header.x_pixels_per_metre = core ? 0 : signed_at(38);
  header.y_pixels_per_metre = core ? 0 : signed_at(42);
  if (info_bytes == 124 && head.has(70, "DEBM")) {  // "MBED", as a little-endian number
    header.profile_offset = std::size_t{bmp_file_header_bytes} + head.little_endian(126, 4);
    header.profile_bytes = head.little_endian(130, 4);
  }

  std::size_t header_end = bmp_file_header_bytes + info_bytes;
  if (one_of(compression, {bit_fields, alpha_bit_fields})) {
    const bool alpha =
        compression == alpha_bit_fields || info_bytes >= first_header_with_alpha_bytes;
    const std::size_t count = alpha ? 4 : 3;
    header.masks = read_masks(head, count, bits);
    header_end = std::max(header_end, masks_offset + 4 * count);
  } else if (bits == 16) {
    header.masks = {0x7c00, 0x03e0, 0x001f, 0};
  } else if (bits > 16) {
    header.masks = {0xff0000, 0x00ff00, 0x0000ff, 0};
  }
  if (header.pixels_offset < header_end) {
    throw std::runtime_error("the BMP's pixels overlap its header");
  }

  if (bits <= 8) {
    header.palette_offset = header_end;
    header.palette_entry_bytes = core ? 3 : 4;
    // Writers often store fewer entries than they declare, so the pixels' start ends the palette.
    const std::size_t stored = (header.pixels_offset - header_end) / header.palette_entry_bytes;
    const std::size_t addressable = std::size_t{1} << bits;
    const std::size_t declared = colours_used == 0 ? addressable : colours_used;
    header.palette_entries = std::min({stored, addressable, declared});
    if (header.palette_entries == 0) throw std::runtime_error("the BMP has no palette");
  }
  return header;
}

}  // namespace img
