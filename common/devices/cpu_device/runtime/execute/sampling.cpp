// Reads a texture as the hardware does: its address modes, and weights of 8 bits.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "checks/access.hpp"
#include "checks/early_release.hpp"
#include "checks/running.hpp"
#include "core/findings.hpp"
#include "execute/surfaces.hpp"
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
  note_object_use(handle);
  const auto found = all_textures().find(handle);
  if (found != all_textures().end()) return found->second;
  report(Check::use_after_free, kernel_place(), "read of a texture that does not exist",
         describe_thread() + " used a texture object that was destroyed, or never created");
  stop_kernel(cudaErrorIllegalAddress);
}

bool is_normalized(const Texture& texture) {
  return texture.reading.readMode == cudaReadModeNormalizedFloat &&
         texture.levels[0].format.kind != cudaChannelFormatKindFloat;
}

double full_scale(const TexelFormat& format) {
  const int bits =
      8 * format.component_bytes - (format.kind == cudaChannelFormatKindSigned ? 1 : 0);
  return static_cast<double>((1LL << bits) - 1);
}

double read_component(const TexelFormat& format, std::uintptr_t address) {
  std::uint32_t bits = 0;
  const auto* bytes = static_cast<const std::uint8_t*>(pointer_to(address));
  for (int i = 0; i < format.component_bytes; ++i) bits |= std::uint32_t{bytes[i]} << 8 * i;
  if (format.kind == cudaChannelFormatKindUnsigned) return bits;
  if (format.kind == cudaChannelFormatKindFloat) {
    return format.component_bytes == 2 ? half_in(bits) : float_in(bits);
  }
  const int unused = 32 - 8 * format.component_bytes;
  return static_cast<std::int32_t>(bits << unused) >> unused;
}

// The last of two or four components is alpha, which is stored as it is.
bool is_srgb(const Texture& texture, std::size_t component) {
  const TexelFormat& format = texture.levels[0].format;
  return texture.reading.sRGB != 0 && is_normalized(texture) && format.component_bytes == 1 &&
         format.kind == cudaChannelFormatKindUnsigned &&
         int(component) < std::max(format.components - 1, 1);
}

// The hardware has a table, which is within 1% of sRGB's formula. This is an H200's, in 16384ths.
constexpr std::uint16_t linear_of_srgb[] = {
    0,     5,     10,    15,    20,    25,    30,    35,    40,    45,    50,    55,    60,
    66,    72,    78,    85,    92,    99,    107,   115,   123,   131,   140,   150,   159,
    169,   180,   190,   201,   213,   224,   236,   250,   262,   276,   290,   304,   318,
    332,   348,   364,   380,   396,   412,   430,   448,   466,   484,   504,   524,   544,
    564,   584,   604,   624,   648,   672,   692,   716,   740,   764,   788,   816,   840,
    864,   896,   920,   944,   976,   1000,  1032,  1064,  1088,  1120,  1152,  1184,  1216,
    1248,  1280,  1312,  1352,  1384,  1416,  1456,  1488,  1528,  1560,  1600,  1640,  1672,
    1712,  1752,  1792,  1832,  1872,  1920,  1952,  2000,  2048,  2080,  2128,  2176,  2224,
    2272,  2320,  2368,  2416,  2464,  2512,  2560,  2608,  2656,  2704,  2752,  2816,  2864,
    2912,  2976,  3024,  3072,  3136,  3184,  3248,  3296,  3360,  3424,  3472,  3536,  3600,
    3664,  3712,  3776,  3840,  3904,  3968,  4032,  4096,  4160,  4224,  4288,  4352,  4416,
    4512,  4576,  4640,  4704,  4768,  4864,  4928,  4992,  5056,  5152,  5216,  5280,  5376,
    5440,  5536,  5600,  5696,  5760,  5824,  5920,  6016,  6080,  6176,  6240,  6336,  6400,
    6496,  6592,  6688,  6752,  6848,  6944,  7008,  7104,  7200,  7296,  7392,  7488,  7584,
    7680,  7744,  7872,  7936,  8064,  8128,  8256,  8320,  8448,  8512,  8640,  8768,  8832,
    8960,  9024,  9152,  9280,  9344,  9472,  9600,  9664,  9792,  9920,  9984,  10112, 10240,
    10304, 10432, 10560, 10688, 10816, 10880, 11008, 11136, 11264, 11392, 11456, 11584, 11712,
    11840, 11968, 12096, 12224, 12352, 12480, 12608, 12736, 12864, 12992, 13120, 13248, 13376,
    13504, 13632, 13760, 13888, 14016, 14144, 14272, 14400, 14528, 14656, 14848, 14976, 15104,
    15232, 15360, 15488, 15616, 15744, 16000, 16128, 16256, 16384};
constexpr double srgb_unit = 255.0 / 16384;

// Filtered sRGB has the precision of a half.
double round_srgb(double value) {
  const double linear = value / 255;
  const int exponent = std::max(std::ilogb(linear), -14) - 10;
  return 255 * std::ldexp(std::floor(std::ldexp(linear, -exponent) + 0.5), exponent);
}

Texel read_texel(const Texture& texture, const Texels& level, long long x, long long y,
                 long long z) {
  const TexelFormat& format = level.format;
  Texel texel{};
  if (x == outside || y == outside || z == outside) {
    const double scale = is_normalized(texture) ? full_scale(format) : 1;
    for (int c = 0; c < format.components; ++c) texel[c] = texture.reading.borderColor[c] * scale;
    return texel;
  }
  const std::uintptr_t address = level.row_at(y, z) + x * format.bytes();
  const bool is_written = examine_lane_access(address, format.bytes());
  for (std::size_t c = 0; c < std::size_t(format.components); ++c) {
    if (!is_written && *written_flags(address + c * format.component_bytes) == 0) {
      unwritten_texel.address = address + c * format.component_bytes;
      unwritten_texel.bits.at(c) = ~Bits{0};
    }
    texel[c] = read_component(format, address + c * format.component_bytes);
    if (is_srgb(texture, c)) texel[c] = linear_of_srgb[static_cast<int>(texel[c])] * srgb_unit;
  }
  return texel;
}

uint4 to_registers(const Texture& texture, const Texel& texel) {
  const TexelFormat& format = texture.levels[0].format;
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

// Rounds down. A build for any x86-64 processor has no instruction for std::floor.
long long whole_part(double value) {
  const auto truncated = static_cast<long long>(value);
  return truncated - static_cast<long long>(static_cast<double>(truncated) > value);
}

Taps find_taps(const cudaTextureDesc& reading, int axis, float coordinate, std::size_t size) {
  cudaTextureAddressMode mode = reading.addressMode[axis];
  const bool is_periodic = reading.normalizedCoords != 0 &&
                           (mode == cudaAddressModeWrap || mode == cudaAddressModeMirror);
  double at = std::isnan(coordinate) || (is_periodic && std::isinf(coordinate))
                  ? 0
                  : std::clamp(coordinate, -1e9f, 1e9f);
  if (reading.normalizedCoords != 0) {
    at = std::floor(at * 0x1p21) * 0x1p-21 * static_cast<double>(size);
  } else if (mode != cudaAddressModeBorder) {
    mode = cudaAddressModeClamp;
  }
  const auto count = static_cast<long long>(size);
  if (reading.filterMode != cudaFilterModeLinear)
    return {{apply_address_mode(whole_part(at), count, mode)}, 0};
  const long long steps = whole_part((at - 0.5) * weight_steps + 0.5);
  const auto weight = static_cast<int>(steps & (weight_steps - 1));
  const long long first = (steps - weight) / weight_steps;
  // Clamping moves the coordinate itself, which shows in the rounding of a third axis's weights.
  const bool is_clamped = mode == cudaAddressModeClamp && (first < 0 || first >= count - 1);
  return {{apply_address_mode(first, count, mode), apply_address_mode(first + 1, count, mode)},
          is_clamped ? 0 : weight};
}

// Filtered integers are stretched to 16 bits and rounded. The formulas are fitted to an H100.
double round_to_16_bits(const TexelFormat& format, double value) {
  const bool is_signed = format.kind == cudaChannelFormatKindSigned;
  const double stretch = (is_signed ? 32767 : 65535) / full_scale(format);
  if (!is_signed || format.component_bytes == 2) return std::floor(value * stretch + 0.5) / stretch;
  const int sum = static_cast<int>(value * weight_steps);
  return (sum + (((sum & ~15) * 257 + 16384) >> 15)) / stretch;
}

// Where a texture is read. The slice is a layer, or a cubemap's face.
struct Position {
  float x, y, z;
  long long slice;
};

// The direction's largest component chooses the face.
Position on_cube(Position at) {
  const float sizes[] = {std::abs(at.x), std::abs(at.y), std::abs(at.z)};
  const int axis = sizes[2] >= std::max(sizes[0], sizes[1]) ? 2 : sizes[1] >= sizes[0] ? 1 : 0;
  const float faces[][3] = {{at.x, -at.z, -at.y}, {-at.x, at.z, -at.y}, {at.y, at.x, at.z},
                            {-at.y, at.x, -at.z}, {at.z, at.x, -at.y},  {-at.z, -at.x, -at.y}};
  const int face = 2 * axis + (faces[std::size_t{2} * axis][0] < 0 ? 1 : 0);
  const auto [size, s, t] = faces[face];
  if (size == 0) return {0.5f, 0.5f, 0, 6 * at.slice + face};
  return {(s / size + 1) / 2, (t / size + 1) / 2, 0, 6 * at.slice + face};
}

// Splits a weight between two taps. Both parts have 8 bits as well.
std::array<int, 2> split_weight(int weight, const Taps& taps, int rounding = weight_steps / 2) {
  const int second = (weight * taps.weight + rounding) / weight_steps;
  return {weight - second, second};
}

// Adds one level's filtered value, times `share` 256ths.
void add_level(Texel& sum, const Texture& texture, const cudaTextureDesc& reading,
               const Texels& level, const Position& at, int share) {
  const Taps across = find_taps(reading, 0, at.x, level.extent.width);
  const Taps down =
      level.extent.height == 0 ? Taps{} : find_taps(reading, 1, at.y, level.extent.height);
  const Taps deep = level.geometry == Geometry::volume
                        ? find_taps(reading, 2, at.z, level.extent.depth)
                        : Taps{{at.slice}, 0};
  if (reading.filterMode == cudaFilterModePoint && share == weight_steps) {
    sum = read_texel(texture, level, across.index[0], down.index[0], deep.index[0]);
    return;
  }
  for (const int k : {0, 1}) {
    const int slice = split_weight(share, deep)[k];
    if (slice == 0) continue;
    const auto columns = split_weight(slice, across);
    const auto left = split_weight(columns[0], down, weight_steps / 2 - 1);
    const auto right = split_weight(columns[1], down);
    const int weights[] = {left[0], right[0], left[1], right[1]};
    for (int tap = 0; tap < 4; ++tap) {
      if (weights[tap] == 0) continue;
      Texel texel =
          read_texel(texture, level, across.index[tap % 2], down.index[tap / 2], deep.index[k]);
      for (int c = 0; c < 4; ++c) {
        const bool is_flushed =
            reading.filterMode == cudaFilterModeLinear && std::abs(texel[c]) < 0x1p-126;
        sum[c] += is_flushed ? 0 : texel[c] * weights[tap] / weight_steps;
      }
    }
  }
}

// In 256ths of a level.
int level_of_detail(const Texture& texture, float asked) {
  const cudaTextureDesc& reading = texture.reading;
  const auto in_steps = [](float level) {
    return std::isnan(level) ? 0 : static_cast<int>(std::clamp(level, -1e3f, 1e3f) * weight_steps);
  };
  int steps = in_steps(asked) + in_steps(reading.mipmapLevelBias);
  steps = std::min(std::max(steps, in_steps(reading.minMipmapLevelClamp)),
                   in_steps(reading.maxMipmapLevelClamp));
  steps = std::clamp(steps, 0, static_cast<int>(texture.levels.size() - 1) * weight_steps);
  if (reading.mipmapFilterMode == cudaFilterModeLinear) return steps;
  return (steps + weight_steps / 2) / weight_steps * weight_steps;
}

void deliver(uint4 texel, Bits* out) {
  for (const unsigned component : {texel.x, texel.y, texel.z, texel.w}) *out++ = component;
}

// The operands of these three are those of texture_fetch.hpp.
void fetch_texel(const Bits* in, Bits* out) {
  const Texture& texture = texture_for_kernel(in[0]);
  const Texels& line = texture.levels[0];
  const auto index = static_cast<unsigned>(in[1]);
  const bool is_inside =
      check_geometry(false, Geometry::linear, line.geometry) && index < line.extent.width;
  deliver(is_inside ? to_registers(texture, read_texel(texture, line, index, 0, 0)) : uint4{}, out);
}

void sample_texture(const Bits* in, Bits* out) {
  const Texture& texture = texture_for_kernel(in[0]);
  const Texels& first = texture.levels[0];
  if (!check_geometry(false, static_cast<Geometry>(in[1]), first.geometry)) return deliver({}, out);
  const bool is_cube = first.geometry >= Geometry::cube;
  const Bits layers = first.geometry == Geometry::volume ? 1 : first.slices() / (is_cube ? 6 : 1);
  Position at{float_in(in[2]), float_in(in[3]), float_in(in[4]),
              static_cast<long long>(std::min(in[5], layers - 1))};
  cudaTextureDesc reading = texture.reading;
  if (is_cube) {
    at = on_cube(at);
    reading.normalizedCoords = 1;
  }
  const int detail = texture.levels.size() == 1 ? 0 : level_of_detail(texture, float_in(in[6]));
  const int share = detail % weight_steps;
  Texel sum{};
  add_level(sum, texture, reading, texture.levels[detail / weight_steps], at, weight_steps - share);
  if (share != 0)
    add_level(sum, texture, reading, texture.levels[detail / weight_steps + 1], at, share);
  if (is_normalized(texture) && (reading.filterMode == cudaFilterModeLinear || share != 0)) {
    for (std::size_t c = 0; c < sum.size(); ++c) {
      sum[c] = is_srgb(texture, c) ? round_srgb(sum[c]) : round_to_16_bits(first.format, sum[c]);
    }
  }
  deliver(to_registers(texture, sum), out);
}

// One component of each of the four texels that a linear filter would blend.
void gather_texels(const Bits* in, Bits* out) {
  const Texture& texture = texture_for_kernel(in[0]);
  const Texels& plane = texture.levels[0];
  if (!check_geometry(false, Geometry::plane, plane.geometry)) return deliver({}, out);
  cudaTextureDesc reading = texture.reading;
  reading.filterMode = cudaFilterModeLinear;
  const auto x = find_taps(reading, 0, float_in(in[1]), plane.extent.width).index;
  const auto y = find_taps(reading, 1, float_in(in[2]), plane.rows()).index;
  const auto component = [&](int i, int j) {
    return read_texel(texture, plane, x[i], y[j], 0)[in[3] % 4];
  };
  deliver(
      to_registers(texture, {component(0, 1), component(1, 1), component(1, 0), component(0, 0)}),
      out);
  if (unwritten_texel.address != 0) unwritten_texel.bits.fill(unwritten_texel.bits.at(in[3] % 4));
}

}  // namespace

LaneFunction find_texture_function(std::string_view opcode) {
  if (opcode == "builtin.tex.fetch") return fetch_texel;
  if (opcode == "builtin.tex.sample") return sample_texture;
  if (opcode == "builtin.tex.gather") return gather_texels;
  if (opcode == "builtin.surf.read") return read_surface;
  return opcode == "builtin.surf.write" ? write_surface : LaneFunction{};
}

}  // namespace cpu_device::detail
