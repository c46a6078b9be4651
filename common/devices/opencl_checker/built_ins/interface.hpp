// What the built-in functions, which run on the interpreter, and the checker agree on.
#pragma once

namespace opencl {

// Among the parameters of a launch, after any of the kernel's own. Reading it is no access to
// memory.
struct Range {
  unsigned long offset[3];
  unsigned long size[3];
  unsigned long dimensions;
};
constexpr unsigned long place_of_range = 32 << 10;

// The first source of the instruction builtin.service. The other sources are listed after each.
enum class Service : unsigned long {
  read_image,   // image, Samples, Coordinates, x, y, z, sampler; gives four channels
  write_image,  // image, Samples, Coordinates, x, y, z, four channels
  image_facts,  // image; gives width, height, depth or layers, and order << 16 | channel type
  conversion,   // the bits of a double, and the size of the integer, negative if it is signed
  print_value,  // its bits; a float comes as a double
  print,        // the format, for the values so far
};

// The suffix of an image function: f, i or ui.
enum class Samples : unsigned long { floats, signed_integers, unsigned_integers };
enum class Coordinates : unsigned long { integers, floats };

// The bits of a sampler, as OpenCL C's CLK_... constants have them.
constexpr unsigned normalized_coordinates = 1;
constexpr unsigned address_mode_bits = 0xE;
enum AddressMode : unsigned {
  address_none = 0,
  clamp_to_edge = 2,
  clamp_to_border = 4,
  repeat = 6,
  mirrored_repeat = 8
};
constexpr unsigned nearest_filter = 0x10;
constexpr unsigned linear_filter = 0x20;

// A barrier's number holds its flags, and above them something that tells it from other barriers.
constexpr unsigned local_fence = 1;
constexpr unsigned global_fence = 2;

}  // namespace opencl
