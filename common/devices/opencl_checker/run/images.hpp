// OpenCL's images and samplers, as its specification defines them.
#pragma once

#include <array>
#include <cstdint>
#include <ocl_checker/messages.hpp>

#include "built_ins/interface.hpp"

namespace ocl_checker {

// Four floats or integers, as bits.
using Colour = std::array<std::uint32_t, 4>;

// One work-item's call of read_image... or write_image...
struct PixelCall {
  opencl::Samples samples;
  opencl::Coordinates coordinates;
  std::array<std::uint32_t, 3> at;  // the bits of floats or integers
};

// Reports what OpenCL leaves undefined, at the line that is running.
struct Image {
  Colour read(const PixelCall& call, unsigned sampler) const;
  void write(const PixelCall& call, const Colour& colour) const;
  Colour facts() const;

  const std::string& name;
  const ImageShape& shape;
  std::uintptr_t pixels;
};

}  // namespace ocl_checker
