#include "launch.hpp"

#include <fmt/core.h>

#include <cpu_device/inspect.hpp>
#include <cstring>
#include <map>

#include "checks/running.hpp"
#include "compile/users_lines.hpp"
#include "execute/kernels.hpp"
#include "pixel_formats.hpp"
#include "services.hpp"
#include "state/variables.hpp"
#include "wording.hpp"

namespace ocl_checker {
namespace {

using namespace cpu_device::detail;
using Findings = std::vector<sys::Finding>;

// Every GPU allows a work-group of this size.
constexpr std::size_t usual_group_items = 256;

// Each kernel is loaded once. The device keeps the texts for ever.
const Kernel* load_kernel(const Request& request, const Compiled& compiled) {
  static auto* loaded = new std::map<std::array<std::string, 3>, std::string>;
  auto& [key, ptx] = *loaded->try_emplace({request.kernel, request.users_file, compiled.ptx}).first;
  if (ptx.empty()) {
    ptx = with_users_lines(compiled.ptx, request.source.text, request.users_file);
    add_kernel(add_module(ptx.c_str()), &ptx, key[0].c_str());
  }
  return find_kernel(&ptx);
}

// A driver may choose any size that divides the range. A large one shows the most races.
Sizes chosen_local_size(const Sizes& global_size, bool must_divide) {
  Sizes size{};
  std::size_t room = usual_group_items;
  for (int axis = 0; axis < 3; ++axis) {
    size[axis] = std::min(room, global_size[axis]);
    while (must_divide && global_size[axis] % size[axis] != 0) --size[axis];
    room /= size[axis];
  }
  return size;
}

std::string obstacle_to(const Request& request) {
  const Sizes& local = request.local_size;
  if (local[0] * local[1] * local[2] > most_threads)
    return fmt::format("its work-groups have more than {} work-items", most_threads);
  for (const Argument& argument : request.arguments) {
    if (argument.kind == Argument::Kind::image && !is_supported(argument.image))
      return fmt::format("the checker lacks the format of the image {}", argument.name);
    if (argument.local_bytes > shared_slot_bytes / 2)
      return fmt::format("{} takes more local memory than any GPU has", argument.name);
  }
  return "";
}

void append_range(std::vector<std::byte>& parameters, const Request& request) {
  opencl::Range range{{}, {}, request.dimensions};
  std::copy(request.offset.begin(), request.offset.end(), range.offset);
  std::copy(request.global_size.begin(), request.global_size.end(), range.size);
  parameters.resize(opencl::place_of_range + sizeof range);
  std::memcpy(&parameters[opencl::place_of_range], &range, sizeof range);
}

KernelLaunch shape_of(const Request& request, const Kernel& kernel) {
  std::array<unsigned, 3> groups{};
  const Sizes& local = request.local_size;
  for (int axis = 0; axis < 3; ++axis)
    groups[axis] = (request.global_size[axis] + local[axis] - 1) / local[axis];
  return {
      &kernel, dim3(groups[0], groups[1], groups[2]), dim3(local[0], local[1], local[2]), 0, {}};
}

// Each run starts from the memory of the request. The findings are in the CPU device's words.
Report run_once(const Request& request, KernelLaunch launch) {
  cpu_device::begin_trial();
  DeviceArguments arguments(request);
  const Services services(arguments);
  launch.arguments = arguments.parameters_for(*launch.kernel);
  append_range(launch.arguments, request);
  cpu_device::count_thread_work();
  current_call().stack.reaches_user_module = true;  // only the user's launches are counted
  const cpu_device::ThreadWork& work = trial().counts.launches.emplace_back().work;
  run_kernel(launch);
  Report report{"", cpu_device::findings(), arguments.memory_now(), services.printed()};
  report.work = {work.accesses, work.most_steps, work.busy_threads};
  if (has_faulted() && report.findings.empty()) {
    report.findings.push_back(
        {"", "kernel that cannot go on",
         "a work-item came to a place where the kernel has no defined "
         "behaviour, such as the end of a function that must return a value"});
  }
  return report;
}

// A barrier orders only the memory that its flags name. To see whether the kernel relies on more,
// it runs again, and the barriers that lack `flag` order nothing.
Findings check_fence_flag(const Request& request, KernelLaunch launch, unsigned flag) {
  Findings found;
  std::size_t seen = 0;
  std::string last_barrier;
  const auto blame_last_barrier = [&] {
    const Findings all = cpu_device::findings();
    for (; seen < all.size(); ++seen) {
      if (const auto finding = as_missing_flag(all[seen], flag, last_barrier))
        found.push_back(*finding);
    }
  };
  launch.barrier_orders = [&](unsigned number, const SourceLine& line) {
    if ((number & flag) != 0) return true;
    if (line.place != last_barrier) blame_last_barrier();
    last_barrier = line.place;
    return false;
  };
  run_once(request, launch);
  blame_last_barrier();
  return found;
}

}  // namespace

Report check_launch(Request request, const Compiled& compiled) {
  const bool is_size_open = request.local_size[0] == 0;
  if (is_size_open)
    request.local_size = chosen_local_size(request.global_size, compiled.uses_work_groups);
  Report report;
  report.obstacle = obstacle_to(request);
  if (!report.obstacle.empty()) return report;
  Services::install();
  const Kernel* kernel = load_kernel(request, compiled);
  if (kernel == nullptr) return {"clang finds no such kernel in its source"};

  KernelLaunch launch = shape_of(request, *kernel);
  unsigned common_flags = ~0U;
  launch.barrier_orders = [&](unsigned number, const SourceLine&) {
    common_flags &= number;
    return true;
  };
  report = run_once(request, launch);
  for (const unsigned flag : {opencl::local_fence, opencl::global_fence}) {
    if (report.findings.empty() && (common_flags & flag) == 0)
      report.findings = check_fence_flag(request, launch, flag);
  }
  for (sys::Finding& finding : report.findings) {
    finding = in_opencl_words(finding, request);
    if (is_size_open && compiled.uses_work_groups) finding.detail += about_open_size(request);
  }
  return report;
}

}  // namespace ocl_checker
