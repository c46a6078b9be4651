// What the recorder asks of the program opencl-checker, and what it answers.
//
// The checker runs a launch on the CPU device's interpreter, on copies of its buffers and images.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <sys/finding.hpp>
#include <tuple>
#include <vector>

namespace ocl_checker {

using Bytes = std::vector<unsigned char>;
using Sizes = std::array<std::size_t, 3>;

struct Source {
  std::string text;
  std::string options;  // of clBuildProgram

  auto fields() { return std::tie(text, options); }
};

// The bytes of one buffer or image, or of several arguments that overlap.
struct Memory {
  Bytes content;
  Bytes written;  // for each byte, 1 if anything has written it
  bool may_read = true;
  bool may_write = true;

  auto fields() { return std::tie(content, written, may_read, may_write); }
};

// With the values of OpenCL's constants. Rows have no padding.
struct ImageShape {
  unsigned type = 0;
  unsigned channel_order = 0;
  unsigned channel_type = 0;
  std::size_t pixel_bytes = 0;
  Sizes extent{};  // an array's layers follow its last dimension
};

struct Argument {
  enum class Kind { value, buffer, image, local_memory };
  Kind kind = Kind::value;  // a null buffer and a sampler are values
  std::string name;
  Bytes value;
  std::size_t memory = 0;  // its place in Request::memory
  std::size_t offset = 0;  // in that
  std::size_t local_bytes = 0;
  ImageShape image;

  auto fields() { return std::tie(kind, name, value, memory, offset, local_bytes, image); }
};

struct Request {
  Source source;
  std::string kernel;      // empty to have the source only compiled, ahead of its launches
  std::string users_file;  // the C++ file in which the source is probably written
  std::size_t dimensions = 1;
  Sizes offset{0, 0, 0};
  Sizes global_size{1, 1, 1};
  Sizes local_size{0, 0, 0};  // zeros if it is left to the driver
  std::vector<Argument> arguments;
  std::vector<Memory> memory;

  auto fields() {
    return std::tie(source, kernel, users_file, dimensions, offset, global_size, local_size,
                    arguments, memory);
  }
};

// How a launch's work is shared, counted in accesses to global and local memory and to images.
struct Work {
  std::size_t accesses = 0;
  std::size_t most_steps = 0;       // of one work-group, whose work-items go side by side
  std::size_t busy_work_items = 0;  // that made at least an eighth as many accesses as the busiest
};

struct Report {
  std::string obstacle;  // why the launch could not be checked; it follows "because"
  std::vector<sys::Finding> findings{};  // with no place if their line is not in the user's file
  std::vector<Memory> memory{};          // after the launch
  std::string printed{};
  Work work{};

  auto fields() { return std::tie(obstacle, findings, memory, printed, work); }
};

}  // namespace ocl_checker
