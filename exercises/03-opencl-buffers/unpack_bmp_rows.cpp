// Turn a 24-bit BMP's rows into packed RGB.
// Lesson: chapters/03-opencl-buffers#inside-a-bmp
//
// `rows` is host memory: the part of the file that follows the header. `width` and `header_height`
// are as the header gives them, so a negative height means that the top row is stored first.
//
// `rgb` is host memory too. It receives red, green, blue for each pixel, top row first, with no
// padding. A kernel does the rearranging. The helpers of <ocl/...> are all yours to use.
// If a call fails, throw its status with CL_CHECK, and leave nothing unreleased.
//
// The work-items must share the work. None may take a whole row or a whole column, and a large
// picture must keep at least 400 of them busy, in more than one work-group.
#include <CL/cl.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <ocl/program.hpp>
#include <ocl/session.hpp>

namespace exercise {
namespace {

constexpr const char* source = R"(
// TODO: a kernel with one work-item for each pixel.
)";

}  // namespace

// The distance between the rows of a 24-bit BMP that is `width` pixels wide.
std::size_t bmp_pitch_bytes(int width) {
  // TODO
  return 0;
}

void unpack_bmp_rows(const ocl::Session& session, const std::uint8_t* rows, int width,
                     int header_height, std::uint8_t* rgb) {
  // TODO: two buffers, a program and a kernel; then write, launch and read.
}

}  // namespace exercise
