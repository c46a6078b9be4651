#include "kernel_runs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <list>
#include <utility>

#include "checker_process.hpp"
#include "objects/query.hpp"
#include "trial.hpp"

namespace ocl_recorder {
namespace {

using ocl_checker::Argument;

// The bytes of an image or a buffer that a launch is given. Arguments that overlap share one.
struct Stretch {
  const Memory* memory;
  std::size_t begin;  // in the whole buffer
  std::size_t end;
  cl_mem_flags flags;  // those that all of its arguments have

  bool meets(const Memory& other) const {
    return access_to(other, {}, false).allocation == access_to(*memory, {}, false).allocation &&
           other.offset < end && begin < other.offset + other.size;
  }
};

const Memory* memory_of(const Parameter& parameter) {
  const Object* object = parameter.object.get();
  return object && object->kind == Kind::memory ? static_cast<const Memory*>(object) : nullptr;
}

std::vector<Stretch> stretches_of(const Kernel& kernel) {
  std::vector<Stretch> stretches;
  for (const Parameter& parameter : kernel.parameters) {
    const Memory* memory = memory_of(parameter);
    if (!memory) continue;
    Stretch joined{memory, memory->offset, memory->offset + memory->size, memory->flags};
    const auto met = std::stable_partition(stretches.begin(), stretches.end(),
                                           [&](const Stretch& it) { return !it.meets(*memory); });
    for (auto other = met; other != stretches.end(); ++other) {
      joined = {memory, std::min(joined.begin, other->begin), std::max(joined.end, other->end),
                joined.flags & other->flags};
    }
    stretches.erase(met, stretches.end());
    stretches.push_back(joined);
  }
  return stretches;
}

// As the constants of OpenCL C would give it.
std::uint64_t sampler_bits(cl_sampler sampler) {
  const auto ask = [&](cl_sampler_info name) {
    return get_info<cl_uint>(DRIVER(clGetSamplerInfo), sampler, name);
  };
  return ask(CL_SAMPLER_NORMALIZED_COORDS) |
         (ask(CL_SAMPLER_ADDRESSING_MODE) - CL_ADDRESS_NONE) << 1 |
         (ask(CL_SAMPLER_FILTER_MODE) == CL_FILTER_LINEAR ? 0x20 : 0x10);
}

Argument argument_for(const Parameter& parameter, const std::vector<Stretch>& stretches) {
  Argument argument;
  argument.name = parameter.name;
  argument.value = parameter.value;
  argument.local_bytes = parameter.local_bytes;
  if (parameter.local_bytes > 0) argument.kind = Argument::Kind::local_memory;
  if (parameter.object && parameter.object->kind == Kind::sampler) {
    const std::uint64_t bits = sampler_bits(static_cast<cl_sampler>(parameter.object->handle));
    std::memcpy(argument.value.data(), &bits, sizeof bits);
  }
  const Memory* memory = memory_of(parameter);
  if (!memory) return argument;
  while (!stretches[argument.memory].meets(*memory)) ++argument.memory;
  argument.offset = memory->offset - stretches[argument.memory].begin;
  argument.kind = memory->is_buffer() ? Argument::Kind::buffer : Argument::Kind::image;
  argument.image = {memory->memory_type, memory->format.image_channel_order,
                    memory->format.image_channel_data_type, memory->pixel_bytes, memory->extent};
  return argument;
}

std::array<std::size_t, 3> local_size_of(const Entry& call, const Kernel& kernel) {
  if (call.local_size.empty()) {  // zeros, unless the kernel requires a size
    return get_info<std::array<std::size_t, 3>>(
        DRIVER(clGetKernelWorkGroupInfo), static_cast<cl_kernel>(kernel.handle),
        get_info<cl_device_id>(DRIVER(clGetCommandQueueInfo), call.queue, CL_QUEUE_DEVICE),
        CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
  }
  std::array<std::size_t, 3> size = {1, 1, 1};
  std::copy(call.local_size.begin(), call.local_size.end(), size.begin());
  return size;
}

// The memory has its size, but not yet its content.
ocl_checker::Request request_for(const Entry& call, const Kernel& kernel, const std::size_t* offset,
                                 const std::vector<Stretch>& stretches) {
  ocl_checker::Request request;
  request.source = {kernel.source->text, kernel.options};
  request.kernel = kernel.name;
  const std::string place = kernel.source->given_at.user_line();
  request.users_file = place.empty() ? sys::user_source_file() : place.substr(0, place.rfind(':'));
  request.dimensions = call.global_size.size();
  if (offset) std::copy_n(offset, request.dimensions, request.offset.begin());
  std::copy(call.global_size.begin(), call.global_size.end(), request.global_size.begin());
  request.local_size = local_size_of(call, kernel);
  for (const Parameter& parameter : kernel.parameters)
    request.arguments.push_back(argument_for(parameter, stretches));
  for (const auto& [memory, begin, end, flags] : stretches) {
    const Bytes* written = memory->written.get();
    request.memory.push_back(
        {Bytes(end - begin),
         written ? Bytes(written->begin() + begin, written->begin() + end) : Bytes(end - begin, 1),
         !(flags & CL_MEM_WRITE_ONLY), !(flags & CL_MEM_READ_ONLY)});
  }
  return request;
}

// Enqueues a read or a write of a whole stretch, where the launch will stand in its queue.
template <class ForBuffer, class ForImage>
cl_event move_stretch(const Entry& call, const Stretch& stretch, Bytes& content,
                      ForBuffer for_buffer, ForImage for_image) {
  const Memory& memory = *stretch.memory;
  const cl_uint count = call.wait_list.size();
  const cl_event* waits = count > 0 ? call.wait_list.data() : nullptr;
  const std::size_t origin[] = {0, 0, 0};
  cl_event event = nullptr;
  require_success(memory.is_buffer()
                      ? for_buffer(call.queue, memory.storage.handle, CL_FALSE,
                                   memory.storage.guard_before + stretch.begin, content.size(),
                                   content.data(), count, waits, &event)
                      : for_image(call.queue, static_cast<cl_mem>(memory.handle), CL_FALSE, origin,
                                  memory.extent.data(), 0, 0, content.data(), count, waits,
                                  &event));
  return event;
}

// Returns whether it succeeded.
bool finish_move(cl_event event) {
  const Unlocked unlocked;
  const cl_int status = DRIVER(clWaitForEvents)(1, &event);
  DRIVER(clReleaseEvent)(event);
  return status == CL_SUCCESS;
}

struct LaunchToCheck {
  ocl_checker::Request request;
  sys::Stack stack;
  std::vector<cl_event> reads{};  // of its memory
};
auto& held_launches = *new std::list<LaunchToCheck>;

ocl_checker::Report run_on_checker(LaunchToCheck& launch) {
  bool has_memory = true;
  for (cl_event read : std::exchange(launch.reads, {})) has_memory &= finish_move(read);
  if (!has_memory) return {"the driver did not give its memory"};
  send_to_checker(launch.request);
  ocl_checker::Report outcome = checkers_report();
  for (sys::Finding finding : outcome.findings) {
    if (finding.place.empty()) finding.place = launch.stack.user_line();
    report(finding);
  }
  return outcome;
}

bool is_out_of_order(cl_command_queue queue) {
  return get_info<cl_command_queue_properties>(DRIVER(clGetCommandQueueInfo), queue,
                                               CL_QUEUE_PROPERTIES) &
         CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
}

std::string obstacle_to(const Entry& call, const Kernel& kernel) {
  if (!kernel.source) return "its program was not built from one source";
  if (has_unset_user_events() && is_out_of_order(call.queue))
    return "it was put into an out-of-order queue while a user event was unset";
  for (std::size_t axis = 0; axis < call.local_size.size(); ++axis) {
    if (call.global_size[axis] % call.local_size[axis] != 0)
      return "its work-groups differ in size";
  }
  const auto is_shared = [](const Parameter& parameter) { return parameter.is_svm_pointer; };
  if (std::any_of(kernel.parameters.begin(), kernel.parameters.end(), is_shared))
    return "it uses shared virtual memory";
  return "";
}

// Outside the tests, as in a demo, nobody would ask for the findings.
bool is_in_trial() { return trial().number > 0; }

}  // namespace

void compile_beside(const Program& program, const std::function<void()>& build) {
  if (!is_in_trial() || !program.source) return build();
  ocl_checker::Request request;
  request.source = {program.source->text, program.options};
  send_to_checker(request);
  build();
  checkers_report();  // a launch will meet the same obstacle, if there is one
}

KernelCheck check_kernel(Entry& call, const Kernel& kernel, const std::size_t* offset) {
  if (!is_in_trial()) return {};
  const std::vector<Stretch> stretches = stretches_of(kernel);
  ocl_checker::Report outcome{obstacle_to(call, kernel)};
  if (outcome.obstacle.empty()) {
    LaunchToCheck launch{request_for(call, kernel, offset, stretches), call.stack};
    for (std::size_t i = 0; i < stretches.size(); ++i) {
      launch.reads.push_back(move_stretch(call, stretches[i], launch.request.memory[i].content,
                                          DRIVER(clEnqueueReadBuffer), DRIVER(clEnqueueReadImage)));
    }
    if (has_unset_user_events()) {
      held_launches.push_back(std::move(launch));
    } else {
      outcome = run_on_checker(launch);
    }
  }

  call.accesses = outcome.work.accesses;
  call.most_steps = outcome.work.most_steps;
  call.busy_work_items = outcome.work.busy_work_items;
  const bool is_wrong = !outcome.findings.empty();
  if (is_wrong) std::fputs(outcome.printed.c_str(), stdout);
  for (std::size_t i = 0; i < stretches.size(); ++i) {
    const auto& [memory, begin, end, flags] = stretches[i];
    const bool has_run = !outcome.memory.empty();
    if (memory->written && has_run && !is_wrong) {
      std::memcpy(&(*memory->written)[begin], outcome.memory[i].written.data(), end - begin);
    } else if (memory->written) {  // so that no later kernel is blamed for it
      std::memset(&(*memory->written)[begin], 1, end - begin);
    }
    if (is_wrong && has_run) {
      finish_move(move_stretch(call, stretches[i], outcome.memory[i].content,
                               DRIVER(clEnqueueWriteBuffer), DRIVER(clEnqueueWriteImage)));
    }
  }
  return {is_wrong, outcome.obstacle};
}

void note_unchecked(const std::string& kernel, const std::string& obstacle) {
  if (obstacle.empty()) return;
  trial().unchecked.insert(
      fmt::format("The kernel {} was not checked for stray accesses, races and missed barriers, "
                  "because {}.",
                  kernel, obstacle));
}

void check_held_launches() {
  if (has_unset_user_events()) return;
  for (LaunchToCheck& launch : std::exchange(held_launches, {}))
    note_unchecked(launch.request.kernel, run_on_checker(launch).obstacle);
}

void forget_held_launches() {
  for (const LaunchToCheck& launch : std::exchange(held_launches, {})) {
    for (cl_event read : launch.reads) finish_move(read);
  }
}

// A copy takes along which of its bytes were never written.
void note_writes(const Command& command) {
  if (command.is_kernel || command.accesses.empty()) return;
  const Access& source = command.accesses.front();
  const Access& target = command.accesses.back();
  if (!target.writes || !target.written) return;
  const Bytes flags =
      !source.writes && source.written && source.region.bytes() == target.region.bytes()
          ? gather(&(*source.written)[source.region.start], source.region)
          : Bytes(target.region.bytes(), 1);
  scatter(flags, &(*target.written)[target.region.start], target.region);
}

}  // namespace ocl_recorder
