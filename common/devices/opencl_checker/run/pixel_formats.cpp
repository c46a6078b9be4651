#include "pixel_formats.hpp"

#include <CL/cl.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <string_view>

#include "execute/arithmetic/floats.hpp"

namespace ocl_checker {
namespace {

namespace floats = cpu_device::detail::arithmetic;

// A letter for each stored channel. L is all three colours, and I is alpha as well.
std::string_view letters_of(unsigned order) {
  constexpr std::pair<unsigned, std::string_view> orders[] = {
      {CL_RGBA, "rgba"}, {CL_BGRA, "bgra"}, {CL_ARGB, "argb"},   {CL_R, "r"},        {CL_A, "a"},
      {CL_RG, "rg"},     {CL_RA, "ra"},     {CL_LUMINANCE, "L"}, {CL_INTENSITY, "I"}};
  for (const auto& [known, letters] : orders) {
    if (known == order) return letters;
  }
  return "";
}

struct ChannelType {
  enum Kind { normalized, integer, real };
  unsigned code;
  Kind kind;
  int bytes;
  bool is_signed;

  double greatest() const { return std::ldexp(1.0, 8 * bytes - (is_signed ? 1 : 0)) - 1; }
  floats::Format format() const { return bytes == 2 ? floats::f16 : floats::f32; }
};

const ChannelType* channel_type_of(const ImageShape& shape) {
  static constexpr ChannelType types[] = {{CL_UNORM_INT8, ChannelType::normalized, 1, false},
                                          {CL_UNORM_INT16, ChannelType::normalized, 2, false},
                                          {CL_SNORM_INT8, ChannelType::normalized, 1, true},
                                          {CL_SNORM_INT16, ChannelType::normalized, 2, true},
                                          {CL_UNSIGNED_INT8, ChannelType::integer, 1, false},
                                          {CL_UNSIGNED_INT16, ChannelType::integer, 2, false},
                                          {CL_UNSIGNED_INT32, ChannelType::integer, 4, false},
                                          {CL_SIGNED_INT8, ChannelType::integer, 1, true},
                                          {CL_SIGNED_INT16, ChannelType::integer, 2, true},
                                          {CL_SIGNED_INT32, ChannelType::integer, 4, true},
                                          {CL_HALF_FLOAT, ChannelType::real, 2, true},
                                          {CL_FLOAT, ChannelType::real, 4, true}};
  for (const ChannelType& type : types) {
    if (type.code == shape.channel_type) return &type;
  }
  return nullptr;
}

double unpack_sample(const ChannelType& type, const unsigned char* bytes) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, bytes, type.bytes);
  if (type.kind == ChannelType::real) return floats::widen(type.format(), bits);
  auto value = static_cast<double>(bits);
  if (value > type.greatest()) value -= 2 * (type.greatest() + 1);
  return type.kind == ChannelType::integer ? value : std::max(value / type.greatest(), -1.0);
}

std::uint64_t pack_sample(const ChannelType& type, double value) {
  if (type.kind == ChannelType::real) return floats::round_nearest(type.format(), value);
  if (type.kind == ChannelType::normalized)
    value = std::isnan(value) ? 0 : std::nearbyint(static_cast<float>(value * type.greatest()));
  const double least = type.is_signed ? -type.greatest() - 1 : 0;
  return static_cast<std::int64_t>(std::clamp(value, least, type.greatest()));
}

std::size_t index_of(char letter) {
  return letter == 'L' || letter == 'I' ? 0 : std::string_view("rgba").find(letter);
}

}  // namespace

bool is_supported(const ImageShape& shape) {
  return channel_type_of(shape) != nullptr && !letters_of(shape.channel_order).empty();
}

opencl::Samples samples_in(const ImageShape& shape) {
  const ChannelType& type = *channel_type_of(shape);
  if (type.kind != ChannelType::integer) return opencl::Samples::floats;
  return type.is_signed ? opencl::Samples::signed_integers : opencl::Samples::unsigned_integers;
}

Channels unpack_pixel(const ImageShape& shape, const unsigned char* pixel) {
  const ChannelType& type = *channel_type_of(shape);
  Channels channels = {0, 0, 0, 1};
  for (const char letter : letters_of(shape.channel_order)) {
    const int count = letter == 'I' ? 4 : letter == 'L' ? 3 : 1;
    std::fill_n(&channels.at(index_of(letter)), count, unpack_sample(type, pixel));
    pixel += type.bytes;
  }
  return channels;
}

void pack_pixel(const ImageShape& shape, const Channels& channels, unsigned char* pixel) {
  const ChannelType& type = *channel_type_of(shape);
  for (const char letter : letters_of(shape.channel_order)) {
    const std::uint64_t bits = pack_sample(type, channels.at(index_of(letter)));
    std::memcpy(pixel, &bits, type.bytes);
    pixel += type.bytes;
  }
}

}  // namespace ocl_checker
