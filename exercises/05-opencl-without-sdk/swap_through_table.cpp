// Swap red and blue, with no OpenCL library linked.
// Lesson: chapters/05-opencl-without-sdk#calling-through-the-table
//
// `rgb` is host memory: `height` rows, `pitch_bytes` apart, each `width` pixels of three bytes and
// then padding. The kernel below swaps it in place.
//
// Without a loader, let the LoadError out. If an OpenCL call fails, let CL_CHECK throw. Whatever
// happens, release all that you have created, and leave no transfer under way: the caller may be
// about to free `rgb`. Blocking transfers see to that.
//
// The work-items must share the work. None may take a whole row or a whole column, and a large
// picture must keep at least 400 of them busy, in more than one work-group.
#include <CL/cl.h>

#include <cstddef>
#include <cstdint>
#include <dyncl.hpp>
#include <ocl/error.hpp>
#include <string>

namespace exercise {
namespace {

// One work-item for each pixel, in two dimensions.
constexpr const char* source = R"(
__kernel void swap_red_blue(__global uchar* rows, ulong pitch_bytes) {
  __global uchar* row = rows + get_global_id(1) * pitch_bytes;
  vstore3(vload3(get_global_id(0), row).zyx, get_global_id(0), row);
}
)";

}  // namespace

// `loader_file` is for dyncl::load.
void swap_through_table(const std::string& loader_file, std::uint8_t* rgb, std::size_t pitch_bytes,
                        std::size_t width, std::size_t height) {
  // TODO: load the table, choose a device, and make a context and a queue.

  // TODO: build the kernel.

  // TODO: there, swap, and back.
}

}  // namespace exercise
