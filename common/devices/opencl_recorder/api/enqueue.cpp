#include "enqueue.hpp"

#include <fmt/core.h>

#include "checks/checks.hpp"
#include "checks/kernel_runs.hpp"
#include "objects/mappings.hpp"
#include "objects/registry.hpp"

namespace ocl_recorder {

std::vector<CommandId> commands_of(Entry& call, cl_uint count, const cl_event* events) {
  if ((count == 0) != (events == nullptr)) {
    throw Refusal{CL_INVALID_EVENT_WAIT_LIST,
                  fmt::format("the wait list is {}null, but its length is given as {}",
                              events ? "not " : "", count)};
  }
  std::vector<CommandId> ids;
  for (cl_uint i = 0; i < count; ++i) {
    call.wait_list.push_back(events[i]);
    ids.push_back(use<Event>(call, events[i]).command);
  }
  return ids;
}

Enqueue::Enqueue(Entry& call, cl_command_queue queue, cl_uint wait_count, const cl_event* wait_list,
                 cl_event* event_out, cl_bool blocking)
    : call_(call), wait_count_(wait_count), wait_list_(wait_list), event_out_(event_out) {
  call.queue = queue;
  call.blocking = blocking;
  use<Queue>(call, queue);
  queue_ = std::static_pointer_cast<Queue>(find_object(queue));
  is_fence_ = !(queue_->properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  try {
    command.after = commands_of(call, wait_count, wait_list);
  } catch (const Refusal& refusal) {
    throw Refusal{CL_INVALID_EVENT_WAIT_LIST, refusal.cause};
  }
  command.after.push_back(queue_->fence);
  command.name = call.name;
  command.stack = call.stack;
  command.queue_serial = queue_->serial;
}

void Enqueue::uses(const Memory& memory, const Region& region, bool writes) {
  call_.memory.push_back(static_cast<cl_mem>(memory.handle));
  if (!command.is_kernel) call_.bytes = region.bytes();
  command.accesses.push_back(access_to(memory, region, writes));
}

void* Enqueue::stage(Transfer::Direction direction, const void* first, const Region& shape) {
  Transfer& transfer = command.transfer.emplace(direction, first, shape, call_.blocking);
  if (direction == Transfer::Direction::write) {
    apply_earlier_reads(command.after, transfer.data, transfer.region);
  }
  return transfer.data.data();
}

void Enqueue::submit_marker() {
  if (wait_count_ == 0) command.after = pending_on(*queue_);
  submit(DRIVER(clEnqueueMarkerWithWaitList));
}

void Enqueue::submit_barrier() {
  if (wait_count_ == 0) command.after = pending_on(*queue_);
  is_fence_ = true;
  submit(DRIVER(clEnqueueBarrierWithWaitList));
}

void Enqueue::started(cl_int driver_status) {
  require_success(driver_status);
  DRIVER(clFlush)(call_.queue);
  if (has_unset_user_events()) return;
  // A failure on the device is for the program to find, when it waits.
  const Unlocked unlocked;
  DRIVER(clWaitForEvents)(1, &command.event);
}

CommandId Enqueue::commit() {
  static CommandId last_id = 0;
  const CommandId id = ++last_id;
  report_use_while_mapped(command);
  report_races(command);
  note_writes(command);
  if (is_fence_) queue_->fence = id;

  cl_event driver_event = command.event;
  const std::string name = command.name;
  if (event_out_) DRIVER(clRetainEvent)(driver_event);
  pending_commands().emplace(id, std::move(command));
  if (call_.blocking) wait_for({id});

  if (event_out_) {
    Event& event = track<Event>(call_, driver_event);
    event.command = id;
    event.command_name = name;
    event.queue_properties = queue_->properties;
    *event_out_ = call_.event = driver_event;
  }
  return id;
}

}  // namespace ocl_recorder
