// For the OpenCL exercises in which the learner writes a launch.
#pragma once

#include <harness/opencl.hpp>

namespace harness {
namespace detail {

constexpr std::size_t least_work_items = 400;

inline std::size_t product_of(const std::vector<std::size_t>& sizes) {
  std::size_t product = 1;
  for (const std::size_t size : sizes) product *= size;
  return product;
}

// What keeps the answer's launches on `size` pixels from filling a device, or nothing.
inline std::string serial_launches(const std::function<void(Size)>& call, Size size) {
  ocl_recorder::begin_trial();
  try {
    call(size);
  } catch (const Failure&) {  // NOLINT(bugprone-empty-catch): other trials judge the result
  }
  const auto launches = ocl_recorder::answer_calls("clEnqueueNDRangeKernel");
  ocl_recorder::begin_trial();

  std::size_t work_items = 0;
  std::size_t accesses = 0;
  std::size_t steps = 0;  // of the busiest work-item of each launch
  bool has_several_groups = false;
  for (const ocl_recorder::Call& launch : launches) {
    work_items += product_of(launch.global_size);
    accesses += launch.accesses;
    steps += launch.most_steps;
    has_several_groups |= launch.local_size != launch.global_size;
  }
  if (launches.empty()) return "no kernel is launched";
  if (work_items < least_work_items * launches.size()) {
    return fmt::format("a launch has {} of them, and should have at least {}",
                       work_items / launches.size(), least_work_items);
  }
  // Half as many will do here, because the work seldom divides evenly.
  if (accesses < least_work_items / 2 * steps) {
    return fmt::format("one of them reads or writes memory {} times, of {} in all", steps,
                       accesses);
  }
  return has_several_groups ? "" : "they are all in one work-group";
}

}  // namespace detail

// The launches keep at least 400 work-items busy, in more than one work-group. `call` gives the
// answer a picture of that size. It need not look at the result. Only an answer that falls short on
// a small picture is tried on a wide and a tall one, which tell a work-item for a few pixels from
// one for a row or a column.
inline void require_many_work_items(const std::function<void(Size)>& call) {
  trial("", [&] {
    detail::expect_error();  // no result is checked, so this alone earns no credit
    if (detail::serial_launches(call, typical_size).empty()) return;
    for (const Size size : {Size{1024, 16}, Size{16, 1024}}) {
      const std::string fault = detail::serial_launches(call, size);
      if (fault.empty()) continue;
      fail_as_serial(fmt::format(
          "The work-items do not share the work. On {}x{} pixels, {}.\nOne work-item of a GPU is "
          "far "
          "slower than the host. Launch once, with a global size that covers the picture, and let "
          "get_global_id choose each work-item's pixel, in place of a loop over rows or columns.",
          size.width, size.height, fault));
    }
  });
}

}  // namespace harness
