// The arguments of copies in two and three dimensions, checked and turned into Rows.
#include <fmt/core.h>

#include "execute/transfer.hpp"
#include "state/textures.hpp"

namespace cpu_device::detail {
namespace {

// The real runtime blames the pitch only when it has to step by it.
cudaError_t pitch_error(bool is_stepped) {
  return is_stepped ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue;
}

Rows rows_of_volume(const cudaPitchedPtr& volume, cudaPos at, cudaExtent extent, const char* side) {
  require_pointer(volume.ptr, side);
  require_width_within_pitch(extent.width, volume.pitch, side,
                             pitch_error(extent.height > 1 || extent.depth > 1));
  require_width_within_pitch(at.x + extent.width, volume.pitch, side, cudaErrorInvalidValue);
  if (at.y + extent.height > volume.ysize && (extent.depth > 1 || volume.ysize != 0)) {
    throw Refusal{
        pitch_error(extent.depth > 1 && extent.height > volume.ysize),
        fmt::format("{} rows from row {} do not fit in the {}'s slices, whose ysize is {}",
                    extent.height, at.y, side, volume.ysize)};
  }
  const std::size_t slice_bytes = volume.pitch * volume.ysize;
  return {static_cast<char*>(volume.ptr) + at.z * slice_bytes + at.y * volume.pitch + at.x,
          volume.pitch, slice_bytes};
}

// `at` and `extent` count texels.
Rows rows_of_array(const Texels& array, cudaPos at, cudaExtent extent, const char* side) {
  const auto fits = [](std::size_t first, std::size_t count, std::size_t size) {
    return first <= size && count <= size - first;
  };
  if (!fits(at.x, extent.width, array.extent.width) || !fits(at.y, extent.height, array.rows()) ||
      !fits(at.z, extent.depth, array.slices())) {
    throw Refusal{cudaErrorInvalidValue,
                  fmt::format("{}x{}x{} texels from ({}, {}, {}) do not fit in the {} array's "
                              "{}x{}x{}. With an array, the extent counts texels, not bytes",
                              extent.width, extent.height, extent.depth, at.x, at.y, at.z, side,
                              array.extent.width, array.rows(), array.slices())};
  }
  return {pointer_to(array.row_at(at.y, at.z) + at.x * array.format.bytes()), array.pitch_bytes,
          array.pitch_bytes * array.rows()};
}

}  // namespace

void require_width_within_pitch(std::size_t width, std::size_t pitch, const char* side,
                                cudaError_t error) {
  if (width <= pitch) return;
  throw Refusal{error, fmt::format("the width, {} bytes, is more than the {} pitch, {} bytes",
                                   width, side, pitch)};
}

void require_direction(cudaMemcpyKind kind, bool to_array, bool from_array) {
  if (kind == cudaMemcpyHostToHost ? to_array || from_array
                                   : (kind == cudaMemcpyDeviceToHost && to_array) ||
                                         (kind == cudaMemcpyHostToDevice && from_array)) {
    throw Refusal{cudaErrorInvalidMemcpyDirection, "an array is on the device"};
  }
}

Copy copy_described_by(const cudaMemcpy3DParms* parameters) {
  require_pointer(parameters, "the parameter block");
  const cudaMemcpy3DParms& p = *parameters;
  require_valid((p.srcArray == nullptr || p.srcPtr.ptr == nullptr) &&
                    (p.dstArray == nullptr || p.dstPtr.ptr == nullptr),
                "each side is an array or a pointer, not both; start from cudaMemcpy3DParms p{};");
  if (is_empty(p.extent)) return {{nullptr, 0}, {nullptr, 0}, p.extent, cudaMemcpyDefault};
  const Texels* const to = p.dstArray != nullptr ? &find_array(p.dstArray) : nullptr;
  const Texels* const from = p.srcArray != nullptr ? &find_array(p.srcArray) : nullptr;
  require_direction(p.kind, to != nullptr, from != nullptr);
  cudaExtent bytes = p.extent;
  if (const Texels* array = to != nullptr ? to : from) {
    require_valid(from == nullptr || from->format.bytes() == array->format.bytes(),
                  "the arrays' texels differ in size");
    bytes.width *= array->format.bytes();
  }
  const Rows source = from != nullptr ? rows_of_array(*from, p.srcPos, p.extent, "source")
                                      : rows_of_volume(p.srcPtr, p.srcPos, bytes, "source");
  return {to != nullptr ? rows_of_array(*to, p.dstPos, p.extent, "destination")
                        : rows_of_volume(p.dstPtr, p.dstPos, bytes, "destination"),
          source, bytes, p.kind};
}

void copy_2d(const Rows& to, const Rows& from, std::size_t width, std::size_t height,
             cudaMemcpyKind kind, When when) {
  if (height != 0) {
    require_width_within_pitch(width, to.pitch_bytes, "destination", pitch_error(height > 1));
    require_width_within_pitch(width, from.pitch_bytes, "source", pitch_error(height > 1));
  }
  copy(to, from, {width, height, 1}, kind, when);
}

}  // namespace cpu_device::detail
