// What the tests of `profile` and `trace` share.
#pragma once

#include "../runner/book.hpp"

// A book with the programs of programs/ at its root.
struct BookWithPrograms : Book {
  BookWithPrograms() { fs::copy(PROGRAMS_FOLDER, root); }
};

// An answer to fixture_invert, whose image has 61x37 pixels. The kernel's `body` starts at line 6.
inline std::string invert_with(const std::string& shape, const std::string& body) {
  return "#include <cstdint>\nnamespace exercise {\n"
         "__global__ void flip(const std::uint8_t* src, std::uint8_t* dst, std::size_t pitch,\n"
         "                     int width, int height) {\n"
         "  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + "
         "threadIdx.y;\n" +
         body +
         "\n}\nvoid invert(const std::uint8_t* src, std::uint8_t* dst, std::size_t pitch, int "
         "width, int height) {\n  flip<<<" +
         shape + ">>>(src, dst, pitch, width, height);\n}\n}\n";
}
