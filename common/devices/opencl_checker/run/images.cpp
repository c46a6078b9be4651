#include "images.hpp"

#include <CL/cl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <sys/text.hpp>

#include "checks/access.hpp"
#include "core/findings.hpp"
#include "execute/arithmetic/floats.hpp"
#include "pixel_formats.hpp"

namespace ocl_checker {
namespace {

using namespace cpu_device::detail;
using cpu_device::Check;
using opencl::Samples;

using Texel = std::array<long, 3>;

// Not counting the layers of an array.
int dimensions_of(const ImageShape& shape) {
  if (shape.type == CL_MEM_OBJECT_IMAGE3D) return 3;
  return shape.type == CL_MEM_OBJECT_IMAGE2D || shape.type == CL_MEM_OBJECT_IMAGE2D_ARRAY ? 2 : 1;
}

bool has_layers(const ImageShape& shape) {
  return shape.type == CL_MEM_OBJECT_IMAGE1D_ARRAY || shape.type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
}

int coordinate_count(const ImageShape& shape) {
  return dimensions_of(shape) + (has_layers(shape) ? 1 : 0);
}

double number_in(std::uint32_t bits, Samples kind) {
  if (kind == Samples::floats) return arithmetic::as_float(bits);
  return kind == Samples::signed_integers ? double(static_cast<std::int32_t>(bits)) : double(bits);
}

double coordinate(const PixelCall& call, int axis) {
  const bool is_float = call.coordinates == opencl::Coordinates::floats;
  return number_in(call.at.at(axis), is_float ? Samples::floats : Samples::signed_integers);
}

bool is_inside(const ImageShape& shape, const Texel& texel) {
  for (int axis = 0; axis < 3; ++axis) {
    if (static_cast<std::size_t>(texel[axis]) >= shape.extent[axis]) return false;
  }
  return true;
}

unsigned char* examined_pixel(const Image& image, const Texel& texel, const void* written) {
  const ImageShape& shape = image.shape;
  const std::size_t index = (texel[2] * shape.extent[1] + texel[1]) * shape.extent[0] + texel[0];
  const std::uintptr_t address = image.pixels + index * shape.pixel_bytes;
  examine_lane_access(address, shape.pixel_bytes, written);
  return static_cast<unsigned char*>(pointer_to(address));
}

// Outside the image it is the border's colour.
Channels texel_at(const Image& image, const Texel& texel) {
  constexpr std::array<unsigned char, most_pixel_bytes> zeros{};
  return unpack_pixel(image.shape, is_inside(image.shape, texel)
                                       ? examined_pixel(image, texel, nullptr)
                                       : zeros.data());
}

// The two texels along one axis that a read blends.
struct Taps {
  std::array<long, 2> texels{};
  std::array<double, 2> weights{1, 0};
  bool is_outside = false;
};

Taps taps_along(float at, long size, unsigned sampler) {
  const unsigned mode = sampler & opencl::address_mode_bits;
  if (mode == opencl::repeat) at -= std::floor(at);
  if (mode == opencl::mirrored_repeat) at = std::fabs(at - 2 * std::nearbyint(at / 2));
  if ((sampler & opencl::normalized_coordinates) != 0) at *= static_cast<float>(size);
  Taps taps;
  taps.is_outside = !(at >= 0 && at < static_cast<float>(size));
  at = std::fmin(std::fmax(at, -2.0F), static_cast<float>(size + 2));
  if ((sampler & opencl::linear_filter) != 0) {
    at -= 0.5F;
    taps.weights = {1 - (at - std::floor(at)), at - std::floor(at)};
  }
  for (const int side : {0, 1}) {
    const long texel = static_cast<long>(std::floor(at)) + side;
    taps.texels[side] = mode == opencl::repeat            ? (texel + size) % size
                        : mode == opencl::clamp_to_border ? texel
                                                          : std::clamp(texel, 0L, size - 1);
  }
  return taps;
}

void report_outside(const Image& image, const PixelCall& call, bool is_write) {
  if (!is_first_occurrence(Check::out_of_bounds, running.instruction)) return;
  std::vector<std::string> at;
  std::vector<std::string> size;
  for (int axis = 0; axis < coordinate_count(image.shape); ++axis) {
    at.push_back(fmt::format("{:g}", coordinate(call, axis)));
    size.push_back(std::to_string(image.shape.extent[axis]));
  }
  report(
      Check::out_of_bounds, kernel_place(),
      is_write ? "write outside an image" : "read outside an image",
      fmt::format("{} {} at ({}) in the image {}, which has {} pixels. {}", describe_thread(),
                  is_write ? "wrote" : "read", sys::join(at, ","), image.name, sys::join(size, "x"),
                  is_write ? "Do the work-items outside the picture return early?"
                           : "Only a sampler that clamps or repeats may read there"));
}

void report_misuse(const char* title, const std::string& detail) {
  report(Check::texture_type, kernel_place(), title, detail);
}

const char* suffix_of(Samples samples) {
  return std::array{"f", "i", "ui"}.at(static_cast<std::size_t>(samples));
}

void check_samples(const Image& image, const PixelCall& call, const char* function) {
  const Samples held = samples_in(image.shape);
  if (call.samples == held || !is_first_occurrence(Check::texture_type, running.instruction))
    return;
  constexpr std::array words = {"floats or normalised samples (CL_UNORM_...)",
                                "signed integers (CL_SIGNED_INT...)",
                                "unsigned integers (CL_UNSIGNED_INT...)"};
  report_misuse(
      "image function of the wrong type",
      fmt::format("the kernel calls {0}{1} on {2}, which holds {3}; only {0}{4} is defined "
                  "for it",
                  function, suffix_of(call.samples), image.name,
                  words.at(static_cast<std::size_t>(held)), suffix_of(held)));
}

void check_sampler(const PixelCall& call, unsigned sampler) {
  const bool is_linear = (sampler & opencl::linear_filter) != 0;
  const bool is_normalized = (sampler & opencl::normalized_coordinates) != 0;
  const bool blends_integers = is_linear && call.samples != Samples::floats;
  const bool needs_floats =
      (is_linear || is_normalized) && call.coordinates == opencl::Coordinates::integers;
  const bool cannot_repeat =
      (sampler & opencl::address_mode_bits) >= opencl::repeat && !is_normalized;
  if (!(blends_integers || needs_floats || cannot_repeat) ||
      !is_first_occurrence(Check::texture_type, running.instruction)) {
    return;
  }
  if (blends_integers) {
    report_misuse(
        "linear filter on integers",
        fmt::format("the kernel calls read_image{} with a CL_FILTER_LINEAR sampler; only "
                    "read_imagef can blend, so use CL_FILTER_NEAREST or a CL_UNORM_... image",
                    suffix_of(call.samples)));
  } else if (needs_floats) {
    report_misuse(
        "integer coordinates for a sampler that needs floats",
        "integer coordinates are defined only with the nearest filter and coordinates that "
        "are not normalised; pass floats, or change the sampler");
  } else {
    report_misuse("sampler that repeats without normalised coordinates",
                  "the address modes that repeat need CLK_NORMALIZED_COORDS_TRUE, and coordinates "
                  "that run from 0 to 1 across the image");
  }
}

}  // namespace

Colour Image::read(const PixelCall& call, unsigned sampler) const {
  check_samples(*this, call, "read_image");
  check_sampler(call, sampler);
  const int dimensions = dimensions_of(shape);
  std::array<Taps, 3> taps;
  for (int axis = 0; axis < coordinate_count(shape); ++axis) {
    const auto at = static_cast<float>(coordinate(call, axis));
    const auto size = static_cast<long>(shape.extent[axis]);
    taps[axis] = axis < dimensions ? taps_along(at, size, sampler)
                                   : taps_along(std::nearbyint(at), size, opencl::clamp_to_edge);
    if (axis < dimensions && taps[axis].is_outside &&
        (sampler & opencl::address_mode_bits) == opencl::address_none) {
      report_outside(*this, call, false);
    }
  }

  Channels sum{};
  for (int corner = 0; corner < 1 << dimensions; ++corner) {
    Texel texel{};
    double weight = 1;
    for (int axis = 0; axis < 3; ++axis) {
      texel[axis] = taps[axis].texels[corner >> axis & 1];
      weight *= taps[axis].weights[corner >> axis & 1];
    }
    if (weight == 0) continue;
    const Channels channels = texel_at(*this, texel);
    for (int i = 0; i < 4; ++i) sum[i] += weight * channels[i];
  }
  Colour colour{};
  for (int i = 0; i < 4; ++i) {
    const bool is_float = samples_in(shape) == Samples::floats;
    colour[i] = is_float ? arithmetic::bits_of(static_cast<float>(sum[i])) : std::llround(sum[i]);
  }
  return colour;
}

void Image::write(const PixelCall& call, const Colour& colour) const {
  check_samples(*this, call, "write_image");
  Texel texel{};
  for (int axis = 0; axis < coordinate_count(shape); ++axis)
    texel[axis] = static_cast<long>(coordinate(call, axis));
  if (!is_inside(shape, texel)) return report_outside(*this, call, true);
  Channels channels{};
  for (int i = 0; i < 4; ++i) channels[i] = number_in(colour[i], samples_in(shape));
  std::array<unsigned char, most_pixel_bytes> pixel{};
  pack_pixel(shape, channels, pixel.data());
  std::memcpy(examined_pixel(*this, texel, pixel.data()), pixel.data(), shape.pixel_bytes);
}

Colour Image::facts() const {
  const Sizes& extent = shape.extent;
  const std::size_t depth = extent[shape.type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 1 : 2];
  return {std::uint32_t(extent[0]), std::uint32_t(extent[1]), std::uint32_t(depth),
          shape.channel_order << 16 | shape.channel_type};
}

}  // namespace ocl_checker
