// A launch: its shape is checked, and then its threads run.
#include <fmt/core.h>

#include <vector>

#include "execute/submit.hpp"
#include "entry/serve.hpp"
#include "core/call.hpp"
#include "core/findings.hpp"
#include "checks/launch_events.hpp"
#include "core/properties.hpp"
#include "faults.hpp"
#include "state/variables.hpp"
#include "state/timeline.hpp"
#include "threads.hpp"

namespace cpu_device::detail {
namespace {

struct Shape {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  cudaStream_t stream;
  sys::Stack written_at;
};

// A stack, because evaluating a launch's arguments may launch something else.
thread_local std::vector<Shape> configured_shapes;

void require_within(dim3 size, const int (&limits)[3], const char* what, const char* unit) {
  const unsigned sizes[] = {size.x, size.y, size.z};
  for (int axis = 0; axis < 3; ++axis) {
    if (sizes[axis] >= 1 && sizes[axis] <= static_cast<unsigned>(limits[axis])) continue;
    throw Refusal{cudaErrorInvalidValue,
                  fmt::format("the {} has {} {} along {}, and may have 1 to {}", what, sizes[axis],
                              unit, "xyz"[axis], limits[axis])};
  }
}

void require_valid_shape(const Shape& shape, const Kernel& kernel) {
  const cudaDeviceProp& limits = properties();
  require_within(shape.grid, limits.maxGridSize, "grid", "blocks");
  require_within(shape.block, limits.maxThreadsDim, "block", "threads");
  const int threads = shape.block.x * shape.block.y * shape.block.z;
  if (threads > limits.maxThreadsPerBlock) {
    throw Refusal{
        cudaErrorInvalidValue,
        fmt::format("a block of {}x{}x{} is {} threads, and the most is {}", shape.block.x,
                    shape.block.y, shape.block.z, threads, limits.maxThreadsPerBlock)};
  }
  if (kernel.bound_threads != 0 && threads > kernel.bound_threads) {
    throw Refusal{cudaErrorInvalidValue,
                  fmt::format("a block has {} threads, and the __launch_bounds__ of {} allow {}",
                              threads, kernel.name, kernel.bound_threads)};
  }
  if (shape.shared_bytes > dynamic_shared_limit()) {
    throw Refusal{cudaErrorInvalidValue,
                  fmt::format("it asks for {} bytes of shared memory, and the most is {}",
                              shape.shared_bytes, dynamic_shared_limit())};
  }
}

double threads_in(dim3 size) { return 1.0 * size.x * size.y * size.z; }

// Returns the work for the timeline.
Work run_kernel(Kernel kernel, const Shape& shape) {
  const std::vector<char> parameters = tag_host_pointers(kernel);
  kernel.parameters = parameters.data();
  if (is_unchecked()) catch_kernel_crashes();
  size_dynamic_shared_memory(shape.shared_bytes);
  on_launch_start();
  raise_fault(run_threads(kernel, shape.grid, shape.block));
  Footprint used = on_launch_end();

  const double threads = threads_in(shape.grid) * threads_in(shape.block);
  const double distinct_bytes =
      is_unchecked() ? 8 * threads : static_cast<double>(used.reads.bytes() + used.writes.bytes());
  const double seconds = threads * thread_seconds + distinct_bytes / memory_rate +
                         static_cast<double>(bytes_accessed) / cache_rate;
  return {Engine::compute, seconds, std::move(used), fmt::format("the kernel {}", kernel.name)};
}

}  // namespace

void configure(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream) {
  if (running_kernel != nullptr) {
    refuse_program("the CPU device does not support launching a kernel from a kernel; use a GPU");
  }
  configured_shapes.push_back({grid, block, shared_bytes, stream, sys::Stack::here()});
}

void launch(const Kernel& kernel) {
  if (configured_shapes.empty()) {
    refuse_program(fmt::format("{0} is a kernel, and must be launched: {0}<<<grid, block>>>(...)",
                               kernel.name));
  }
  const Shape shape = configured_shapes.back();
  configured_shapes.pop_back();
  serve({launch_function, shape.written_at}, Needs::context, [&] {
    require_valid_shape(shape, kernel);
    Stream& stream = find_stream(shape.stream);
    if (!findings_are_printed()) {
      counts_of_caller().launches.push_back({kernel.name, shape.grid, shape.block});
    }
    if (!trial().kernels_muted) submit(stream, run_kernel(kernel, shape));
  });
}

}  // namespace cpu_device::detail
