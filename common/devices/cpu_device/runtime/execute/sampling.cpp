// Reads a texture as the hardware does: its address modes, and weights of 8 bits.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "checks/access.hpp"
#include "checks/running.hpp"
#include "core/findings.hpp"
#include "execute/lane_functions.hpp"
#include "state/textures.hpp"

namespace cpu_device::detail {
namespace {

using Texel = std::array<double, 4>;  // integers as they are stored
constexpr long long outside = -1;
constexpr int weight_steps = 256;

float float_in(Bits bits) { return __builtin_bit_cast(float, static_cast<std::uint32_t>(bits)); }
unsigned register_of(float value) { return __builtin_bit_cast(unsigned, value); }

// Moved into a float's fields, a half needs only its exponent's bias changed.
float half_in(unsigned bits) {
  const unsigned moved = (bits & 0x8000) << 16 | (bits & 0x7FFF) << 13;
  return (bits & 0x7C00) == 0x7C00 ? float_in(moved | 0x7F800000) : float_in(moved) * 0x1p112f;
}

const Texture& texture_for_kernel(cudaTextureObject_t handle) {
  const auto found = all_textures().find(handle);
  if (found != all_textures().end()) return found->second;
  report(Check::use_after_free, kernel_place(), "read of a texture that does not exist",
         describe_thread() + " used a texture object that was destroyed, or never created");
  stop_kernel(cudaErrorIllegalAddress);
}

bool is_normalized(const Texture& texture) {
  return texture.reading.readMode == cudaReadModeNormalizedFloat &&
         texture.rows.format.kind != cudaChannelFormatKindFloat;
}

double full_scale(const TexelFormat& format) {
  const int bits =
      8 * format.component_bytes - (format.kind == cudaChannelFormatKindSigned ? 1 : 0);
  return static_cast<double>((1LL << bits) - 1);
}

double read_component(const TexelFormat& format, std::uintptr_t address) {
  std::uint32_t bits = 0;
  std::memcpy(&bits, pointer_to(address), format.component_bytes);
  if (format.kind == cudaChannelFormatKindUnsigned) return bits;
  if (format.kind == cudaChannelFormatKindFloat) {
    return format.component_bytes == 2 ? half_in(bits) : float_in(bits);
  }
  const int unused = 32 - 8 * format.component_bytes;
  return static_cast<std::int32_t>(bits << unused) >> unused;
}

Texel read_texel(const Texture& texture, long long x, long long y) {
  const TexelRows& rows = texture.rows;
  Texel texel{};
  if (x == outside || y == outside) {
    const double scale = is_normalized(texture) ? full_scale(rows.format) : 1;
    for (int c = 0; c < rows.format.components; ++c)
      texel[c] = texture.reading.borderColor[c] * scale;
    return texel;
  }
  const std::uintptr_t address = rows.base + y * rows.pitch_bytes + x * rows.format.bytes();
  examine_lane_access(address, rows.format.bytes(), false);
  for (std::size_t c = 0; c < std::size_t(rows.format.components); ++c) {
    texel[c] = read_component(rows.format, address + c * rows.format.component_bytes);
  }
  return texel;
}

uint4 to_registers(const Texture& texture, const Texel& texel) {
  const TexelFormat& format = texture.rows.format;
  const auto encode = [&](double value) -> unsigned {
    if (is_normalized(texture)) {
      return register_of(static_cast<float>(std::max(value / full_scale(format), -1.0)));
    }
    if (format.kind == cudaChannelFormatKindFloat) return register_of(static_cast<float>(value));
    return static_cast<long long>(value);
  };
  return {encode(texel[0]), encode(texel[1]), encode(texel[2]), encode(texel[3])};
}

// The two texels around a coordinate, and the second one's share in 256ths.
struct Taps {
  std::array<long long, 2> index;
  int weight;
};

long long apply_address_mode(long long i, long long size, cudaTextureAddressMode mode) {
  if (i >= 0 && i < size) return i;
  if (mode == cudaAddressModeBorder || size == 0) return outside;
  if (mode == cudaAddressModeClamp) return std::clamp(i, 0LL, size - 1);
  const long long period = mode == cudaAddressModeWrap ? size : 2 * size;
  const long long phase = (i % period + period) % period;
  return phase < size ? phase : period - 1 - phase;
}

Taps find_taps(const cudaTextureDesc& reading, int axis, float coordinate, std::size_t size) {
  cudaTextureAddressMode mode = reading.addressMode[axis];
  double at = std::isnan(coordinate) ? 0 : std::clamp(coordinate, -1e9f, 1e9f);
  if (reading.normalizedCoords != 0) {
    at = std::ldexp(std::floor(std::ldexp(at, 21)), -21) * static_cast<double>(size);
  } else if (mode != cudaAddressModeBorder) {
    mode = cudaAddressModeClamp;
  }
  at = reading.filterMode == cudaFilterModeLinear
           ? std::floor((at - 0.5) * weight_steps + 0.5) / weight_steps
           : std::floor(at);
  const auto first = static_cast<long long>(std::floor(at));
  const auto count = static_cast<long long>(size);
  return {{apply_address_mode(first, count, mode), apply_address_mode(first + 1, count, mode)},
          static_cast<int>((at - std::floor(at)) * weight_steps)};
}

// Filtered integers are stretched to 16 bits and rounded. The formulas are fitted to an H100.
double round_to_16_bits(const TexelFormat& format, double value) {
  const bool is_signed = format.kind == cudaChannelFormatKindSigned;
  const double stretch = (is_signed ? 32767 : 65535) / full_scale(format);
  if (!is_signed || format.component_bytes == 2) return std::floor(value * stretch + 0.5) / stretch;
  const int sum = static_cast<int>(value * weight_steps);
  return (sum + (((sum & ~15) * 257 + 16384) >> 15)) / stretch;
}

uint4 fetch_texel(cudaTextureObject_t texture, int index) {
  const Texture& found = texture_for_kernel(texture);
  if (index < 0 || std::size_t(index) >= found.rows.width) return {0, 0, 0, 0};
  return to_registers(found, read_texel(found, index, 0));
}

uint4 sample_texture(cudaTextureObject_t texture, float x, float y) {
  const Texture& found = texture_for_kernel(texture);
  const Taps across = find_taps(found.reading, 0, x, found.rows.width);
  const Taps down =
      found.rows.height == 0 ? Taps{} : find_taps(found.reading, 1, y, found.rows.height);

  // The four weights have 8 bits as well.
  const int both = (across.weight * down.weight + weight_steps / 2) / weight_steps;
  const int weights[] = {weight_steps - across.weight - down.weight + both, across.weight - both,
                         down.weight - both, both};
  Texel sum{};
  for (int tap = 0; tap < 4; ++tap) {
    if (weights[tap] == 0) continue;
    const Texel texel =
        read_texel(found, across.index[tap % 2], down.index[tap / 2]);
    for (int c = 0; c < 4; ++c) sum[c] += texel[c] * weights[tap] / weight_steps;
  }
  if (is_normalized(found) && found.reading.filterMode == cudaFilterModeLinear) {
    for (double& value : sum) value = round_to_16_bits(found.rows.format, value);
  }
  return to_registers(found, sum);
}

void deliver(uint4 texel, Bits* out) {
  for (const unsigned component : {texel.x, texel.y, texel.z, texel.w}) *out++ = component;
}

}  // namespace

LaneFunction find_texture_function(std::string_view opcode) {
  if (opcode == "builtin.tex.fetch") {
    return [](const Bits* in, Bits* out) { deliver(fetch_texel(in[0], in[1]), out); };
  }
  if (opcode != "builtin.tex.sample") return {};
  return [](const Bits* in, Bits* out) {
    deliver(sample_texture(in[0], float_in(in[1]), float_in(in[2])), out);
  };
}

}  // namespace cpu_device::detail
