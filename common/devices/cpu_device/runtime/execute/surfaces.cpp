#include "execute/surfaces.hpp"

#include <fmt/core.h>

#include "checks/access.hpp"
#include "checks/early_release.hpp"
#include "checks/running.hpp"
#include "core/findings.hpp"

namespace cpu_device::detail {
namespace {

[[noreturn]] void stop_surface(Check check, bool is_write, const char* title,
                               const std::string& detail, cudaError_t error) {
  report(check, kernel_place(), fmt::format("{} {}", is_write ? "write" : "read", title),
         describe_thread() + " " + detail);
  stop_kernel(error);
}

// The hardware takes the shapes of one family for each other: a 2D array is one layer, and to a
// texture a 1D array is one row.
Geometry family_of(Geometry geometry, bool is_surface) {
  if (geometry == Geometry::cube || geometry == Geometry::cubes)
    return is_surface ? Geometry::plane : Geometry::cube;
  const bool is_row = geometry == Geometry::line && !is_surface;
  return is_row || geometry == Geometry::planes ? Geometry::plane : geometry;
}

// Null if the boundary mode drops the access.
void* reach_surface(const Bits* in, bool is_write) {
  note_object_use(in[0]);
  const auto found = all_surfaces().find(in[0]);
  if (found == all_surfaces().end()) {
    stop_surface(Check::use_after_free, is_write, "of a surface that does not exist",
                 "used a surface object that was destroyed, or never created",
                 cudaErrorIllegalAddress);
  }
  const Texels& array = found->second.texels;
  if (!check_geometry(true, static_cast<Geometry>(in[1]), array.geometry)) return nullptr;
  const auto bytes = static_cast<int>(in[2]);
  const auto mode = static_cast<cudaSurfaceBoundaryMode>(in[6]);
  int at[] = {static_cast<int>(in[3]), static_cast<int>(in[4]), static_cast<int>(in[5])};
  if (at[0] % bytes != 0) {
    stop_surface(Check::misaligned, is_write, "at a misaligned address",
                 fmt::format("gave a surface x = {} for a {}-byte value. A surface's x counts "
                             "bytes, so multiply it by {}",
                             at[0], bytes, bytes),
                 cudaErrorMisalignedAddress);
  }
  const int last[] = {(static_cast<int>(array.pitch_bytes) / bytes - 1) * bytes,
                      static_cast<int>(array.rows()) - 1, static_cast<int>(array.slices()) - 1};
  for (int axis = 0; axis < 3; ++axis) {
    if (at[axis] >= 0 && at[axis] <= last[axis]) continue;
    if (mode == cudaBoundaryModeTrap) {
      stop_surface(
          Check::out_of_bounds, is_write, "out of bounds of a surface",
          fmt::format("used ({}, {}, {}), and the array has {} bytes, {} rows and {} slices. The "
                      "default boundary mode stops the kernel",
                      at[0], at[1], at[2], array.pitch_bytes, array.rows(), array.slices()),
          cudaErrorIllegalAddress);
    }
    if (mode == cudaBoundaryModeZero || last[axis] < 0) return nullptr;
    const bool is_layer = axis == 2 && array.geometry != Geometry::volume;  // which has no sign
    at[axis] = is_layer ? last[axis] : std::clamp(at[axis], 0, last[axis]);
  }
  const std::uintptr_t address = array.row_at(at[1], at[2]) + at[0];
  const bool is_written = examine_lane_access(address, bytes, is_write ? in + 7 : nullptr);
  for (std::size_t i = 0; !is_written && i < std::size_t(bytes); ++i) {
    if (*written_flags(address + i) != 0) continue;
    unwritten_texel.address = address + i;
    unwritten_texel.bits.at(i / sizeof(Bits)) |= Bits{0xFF} << i % sizeof(Bits) * 8;
  }
  return pointer_to(address);
}

}  // namespace

void read_surface(const Bits* in, Bits* out) {
  out[0] = out[1] = 0;
  if (const void* value = reach_surface(in, false)) std::memcpy(out, value, in[2]);
}

void write_surface(const Bits* in, Bits* /*out*/) {
  if (void* value = reach_surface(in, true)) std::memcpy(value, in + 7, in[2]);
}

bool check_geometry(bool is_surface, Geometry function, Geometry object) {
  if (family_of(function, is_surface) == family_of(object, is_surface)) return true;
  if (function == Geometry::plane && object == Geometry::line) return true;
  const char* const kind = is_surface ? "surface" : "texture";
  if (!is_first_occurrence(Check::texture_type, running.instruction)) return false;
  report(Check::texture_type, kernel_place(),
         fmt::format("use of a {} with the wrong function", kind),
         fmt::format("{} called a function for {}, and the {} is on {}{}", describe_thread(),
                     describe_geometry(function), kind, describe_geometry(object),
                     object == Geometry::linear ? ", which only tex1Dfetch reads" : ""));
  return false;
}

}  // namespace cpu_device::detail
