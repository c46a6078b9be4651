// Running kernels, and looking at what they wrote.
#include "driver.hpp"

#include <fmt/core.h>

#include <cstring>

#include "checks/checks.hpp"
#include "checks/kernel_runs.hpp"
#include "enqueue.hpp"
#include "objects/query.hpp"
#include "objects/registry.hpp"
#include "trial.hpp"

using namespace ocl_recorder;

namespace {

// A buffer or image that the kernel is given.
struct MemoryArgument {
  Parameter parameter;
  const Memory* memory;
  Bytes before;  // a buffer's snapshot, if one could be taken
};

void require_shape(const Entry& call, const Kernel& kernel) {
  for (size_t axis = 0; axis < call.global_size.size(); ++axis) {
    const size_t global = call.global_size[axis];
    if (global == 0) {
      throw Refusal{CL_INVALID_GLOBAL_WORK_SIZE,
                    fmt::format("the global size is 0 in dimension {}", axis)};
    }
    if (call.local_size.empty()) continue;
    const size_t local = call.local_size[axis];
    if (local == 0 || (kernel.needs_whole_groups && global % local != 0)) {
      throw Refusal{
          CL_INVALID_WORK_GROUP_SIZE,
          fmt::format("global size {} is not a multiple of the local size {} in dimension "
                      "{}; the global size counts work-items, so round it up",
                      global, local, axis)};
    }
  }
}

std::vector<MemoryArgument> checked_arguments(const Entry& call, const Kernel& kernel) {
  std::vector<MemoryArgument> arguments;
  for (const Parameter& parameter : kernel.parameters) {
    if (!parameter.is_set) {
      throw Refusal{CL_INVALID_KERNEL_ARGS, fmt::format("{} of the kernel {} was never set",
                                                        parameter.description, kernel.name)};
    }
    const Object* object = parameter.object.get();
    if (!object) continue;
    if (object->references == 0 && !object->returned_by_query) {
      const std::string cause = fmt::format(
          "{} of the kernel {} is the {} that was released{}; clSetKernelArg does not keep it "
          "alive",
          parameter.description, kernel.name, object->noun, at(object->released_at));
      report(call.from_answer ? call.stack : object->released_at, "use of a released object",
             cause);
      throw Refusal{object->kind == Kind::memory ? CL_INVALID_MEM_OBJECT : CL_INVALID_SAMPLER,
                    cause};
    }
    if (object->kind == Kind::memory) {
      arguments.push_back({parameter, static_cast<const Memory*>(object), {}});
    }
  }
  return arguments;
}

void explain_local_size(const Entry& call, cl_kernel kernel, cl_int status) {
  if (status != CL_INVALID_WORK_GROUP_SIZE && status != CL_INVALID_WORK_ITEM_SIZE) return;
  const auto device =
      get_info<cl_device_id>(DRIVER(clGetCommandQueueInfo), call.queue, CL_QUEUE_DEVICE);
  const auto most =
      get_info<size_t>(DRIVER(clGetKernelWorkGroupInfo), kernel, device, CL_KERNEL_WORK_GROUP_SIZE);
  size_t items = 1;
  for (const size_t length : call.local_size) items *= length;
  if (items <= most) {
    throw Refusal{status,
                  "the local size is over CL_DEVICE_MAX_WORK_ITEM_SIZES in one dimension, "
                  "or is not the kernel's reqd_work_group_size"};
  }
  throw Refusal{status, fmt::format("a work-group of {} work-items is more than the {} that this "
                                    "kernel may have on this device",
                                    items, most)};
}

// Returns whether the kernel changed the buffer.
bool inspect_buffer(const Entry& call, const std::string& user, const MemoryArgument& argument) {
  const Memory& buffer = *argument.memory;
  const std::string& description = argument.parameter.description;
  if (argument.parameter.only_read && (buffer.flags & CL_MEM_WRITE_ONLY)) {
    report(call.stack, "read of a CL_MEM_WRITE_ONLY buffer",
           fmt::format("{} can only read {}, and the buffer's flags forbid that; they say what "
                       "kernels may do, not the host",
                       user, description));
  }
  if (argument.before.empty()) return false;
  const Bytes after = snapshot(call.queue, buffer.storage);
  if (after.empty()) return false;
  report_guard_writes(call.stack, user, description, buffer.storage, argument.before, after);

  // If a const argument changes, the same memory was also given as another argument.
  const size_t start = buffer.storage.guard_before + buffer.offset;
  const bool changed = !argument.parameter.only_read &&
                       std::memcmp(&argument.before[start], &after[start], buffer.size) != 0;
  if (changed && (buffer.flags & CL_MEM_READ_ONLY)) {
    report(call.stack, "write to a CL_MEM_READ_ONLY buffer",
           fmt::format("{} changed {}, and the buffer's flags forbid that; they say what kernels "
                       "may do, not the host",
                       user, description));
  }
  return changed;
}

void launch(Entry& call, Enqueue& enqueue, cl_kernel handle, cl_uint dimensions,
            const size_t* offset, const size_t* global, const size_t* local) {
  const auto& kernel = use<Kernel>(call, handle);
  call.kernel = kernel.name;
  if (dimensions < 1 || dimensions > 3) {
    throw Refusal{CL_INVALID_WORK_DIMENSION,
                  fmt::format("work_dim is {}, and must be 1, 2 or 3", dimensions)};
  }
  if (!global) throw Refusal{CL_INVALID_GLOBAL_WORK_SIZE, "the global size is null"};
  call.global_size.assign(global, global + dimensions);
  if (local) call.local_size.assign(local, local + dimensions);
  require_shape(call, kernel);
  std::vector<MemoryArgument> arguments = checked_arguments(call, kernel);
  enqueue.command.name = "the kernel " + kernel.name;
  enqueue.command.is_kernel = true;

  const bool muted = trial().kernels_muted;
  const KernelCheck check = muted ? KernelCheck{} : check_kernel(call, kernel, offset);
  if (muted || check.is_wrong) {
    enqueue.started(enqueue.start(DRIVER(clEnqueueMarkerWithWaitList)));
  } else {
    for (MemoryArgument& argument : arguments) {
      if (!argument.memory->is_buffer() || has_unset_user_events()) continue;
      argument.before = snapshot(call.queue, argument.memory->storage);
    }
    const cl_int status =
        enqueue.start(DRIVER(clEnqueueNDRangeKernel), handle, dimensions, offset, global, local);
    explain_local_size(call, handle, status);
    enqueue.started(status);
    note_unchecked(kernel.name, check.obstacle);
  }

  for (const MemoryArgument& argument : arguments) {
    const Memory& memory = *argument.memory;
    const bool changed = memory.is_buffer() && !check.is_wrong &&
                         inspect_buffer(call, enqueue.command.name, argument);
    enqueue.uses(memory, {0, memory.size},
                 changed || argument.parameter.only_written || (memory.flags & CL_MEM_WRITE_ONLY));
  }
  enqueue.commit();
  if (call.event) use<Event>(call, call.event).is_skipped_launch = muted || check.is_wrong;
}

}  // namespace

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* global, const size_t* local,
                              cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    Enqueue enqueue(call, queue, wait_count, wait_list, event);
    launch(call, enqueue, kernel, dimensions, offset, global, local);
  });
}

cl_int clEnqueueTask(cl_command_queue queue, cl_kernel kernel, cl_uint wait_count,
                     const cl_event* wait_list, cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    const size_t one = 1;
    Enqueue enqueue(call, queue, wait_count, wait_list, event);
    launch(call, enqueue, kernel, 1, nullptr, &one, &one);
  });
}

cl_int clEnqueueNativeKernel(cl_command_queue queue, void(CL_CALLBACK* function)(void*), void* args,
                             size_t args_size, cl_uint memory_count, const cl_mem* memory,
                             const void** memory_places, cl_uint wait_count,
                             const cl_event* wait_list, cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    Enqueue enqueue(call, queue, wait_count, wait_list, event);
    for (cl_uint i = 0; memory && i < memory_count; ++i) use<Memory>(call, memory[i]);
    enqueue.submit(DRIVER(clEnqueueNativeKernel), function, args, args_size, memory_count, memory,
                   memory_places);
  });
}
