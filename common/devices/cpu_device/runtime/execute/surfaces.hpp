// A kernel's reads and writes of surfaces.
#pragma once

#include "execute/lane_functions.hpp"
#include "state/textures.hpp"

namespace cpu_device::detail {

// The operands are those of texture_fetch.hpp.
void read_surface(const Bits* in, Bits* out);
void write_surface(const Bits* in, Bits* out);

// Reports a function that does not suit the texture or surface. On a GPU it reads zeros.
bool check_geometry(bool is_surface, Geometry function, Geometry object);

}  // namespace cpu_device::detail
