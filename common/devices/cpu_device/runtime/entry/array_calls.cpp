// CUDA arrays of one and two dimensions.
#include <fmt/core.h>

#include "execute/submit.hpp"
#include "entry/serve.hpp"
#include "core/findings.hpp"
#include "execute/transfer.hpp"
#include "state/timeline.hpp"
#include "state/textures.hpp"

using namespace cpu_device::detail;

namespace {

auto& all_arrays = *new std::map<const cudaArray*, TexelRows>;

Rows part_of_array(const cudaArray* handle, std::size_t x_bytes, std::size_t y, std::size_t bytes,
                   std::size_t rows) {
  const TexelRows& array = find_array(handle);
  if (x_bytes + bytes > array.pitch_bytes || y + rows > std::max<std::size_t>(array.height, 1)) {
    throw Refusal{cudaErrorInvalidValue,
                  fmt::format("the rectangle does not fit in the array's {} rows of {} bytes",
                              array.height, array.pitch_bytes)};
  }
  return {pointer_to(array.base + y * array.pitch_bytes + x_bytes), array.pitch_bytes};
}

}  // namespace

const TexelRows& cpu_device::detail::find_array(const cudaArray* handle) {
  const auto found = all_arrays.find(handle);
  if (found == all_arrays.end() || !slot_owner(found->second.base)->live) {
    refuse_dead_handle("array");
  }
  return found->second;
}

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* desc, size_t width,
                            size_t height, unsigned flags) {
  return serve(__func__, [&] {
    require_pointer(array, "the address to store the array at");
    require_pointer(desc, "the format");
    if (flags != cudaArrayDefault)
      refuse_program("the CPU device does not support flags for cudaMallocArray; use a GPU");
    const TexelFormat format = read_format(*desc);
    require_valid(width != 0 && width <= 131072 && height <= 65536,
                  "an array is 1 to 131072 wide and at most 65536 high");
    const std::size_t row_bytes = width * format.bytes();
    Allocation& memory = allocate(Space::device, row_bytes * std::max<std::size_t>(height, 1));
    memory.is_array = true;
    ++counts_of_caller().allocations;
    *array = new_handle<cudaArray_t>();
    all_arrays[*array] = {format, memory.base, width, height, row_bytes};
  });
}

cudaError_t cudaFreeArray(cudaArray_t array) {
  return serve(__func__, [&] {
    if (array == nullptr) return;
    wait_for_device();
    release(*slot_owner(find_array(array).base));
    all_arrays.erase(array);
  });
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t dst, size_t wOffset, size_t hOffset, const void* src,
                                size_t spitch, size_t width, size_t height, cudaMemcpyKind kind) {
  return serve(__func__, [&] {
    copy_2d(part_of_array(dst, wOffset, hOffset, width, height), {src, spitch}, width, height, kind,
            blocking);
  });
}

cudaError_t cudaMemcpy2DFromArray(void* dst, size_t dpitch, const cudaArray* src, size_t wOffset,
                                  size_t hOffset, size_t width, size_t height,
                                  cudaMemcpyKind kind) {
  return serve(__func__, [&] {
    copy_2d({dst, dpitch}, part_of_array(src, wOffset, hOffset, width, height), width, height, kind,
            blocking);
  });
}

cudaError_t cudaMemcpyToArray(cudaArray_t dst, size_t wOffset, size_t hOffset, const void* src,
                              size_t count, cudaMemcpyKind kind) {
  return serve(__func__, [&] {
    copy(part_of_array(dst, wOffset, hOffset, 0, 1), {src, 0}, {count, 1, 1}, kind, blocking);
  });
}
