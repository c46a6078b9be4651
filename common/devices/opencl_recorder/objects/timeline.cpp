#include "timeline.hpp"

#include <fmt/core.h>

#include <utility>

#include "trial.hpp"

namespace ocl_recorder {
namespace {

// Each holds a reference in the driver.
auto& unset_user_events = *new std::set<cl_event>;

// One at a time, because the commands may belong to different contexts.
cl_int wait_in_driver(const std::vector<CommandId>& ids) {
  std::vector<cl_event> events;
  for (const CommandId id : with_predecessors(ids)) {
    events.push_back(pending_commands().at(id).event);
    DRIVER(clRetainEvent)(events.back());  // another thread may complete the command meanwhile
  }
  const Unlocked unlocked;
  cl_int outcome = CL_SUCCESS;
  for (cl_event event : events) {
    const cl_int status = DRIVER(clWaitForEvents)(1, &event);
    if (outcome == CL_SUCCESS) outcome = status;
    DRIVER(clReleaseEvent)(event);
  }
  return outcome;
}

void deliver(Transfer& transfer) {
  const Bytes& data = transfer.arriving();
  if (data.empty()) return;
  scatter(data, transfer.host, transfer.region);
  // Later commands may use the same memory, and this change is not the program's doing.
  for (auto& [id, command] : pending_commands()) {
    if (command.transfer && !command.transfer->expected.empty()) {
      overlay(data, transfer.region, command.transfer->expected, command.transfer->region);
    }
  }
}

void forget_command(CommandId id) {
  DRIVER(clReleaseEvent)(pending_commands().at(id).event);
  pending_commands().erase(id);
}

}  // namespace

Access access_to(const Memory& memory, Region region, bool writes) {
  region.start += memory.offset;
  return {memory.parent ? memory.parent->serial : memory.serial, memory.noun, region, writes,
          memory.written};
}

std::map<CommandId, Command>& pending_commands() {
  static auto* commands = new std::map<CommandId, Command>;
  return *commands;
}

std::vector<CommandId> pending_on(const Queue& queue) {
  std::vector<CommandId> ids;
  for (const auto& [id, command] : pending_commands()) {
    if (command.queue_serial == queue.serial) ids.push_back(id);
  }
  return ids;
}

std::set<CommandId> with_predecessors(std::vector<CommandId> ids) {
  std::set<CommandId> found;
  while (!ids.empty()) {
    const auto command = pending_commands().find(ids.back());
    ids.pop_back();
    if (command == pending_commands().end() || !found.insert(command->first).second) continue;
    for (const CommandId earlier : command->second.after) ids.push_back(earlier);
  }
  return found;
}

void wait_for(const std::vector<CommandId>& ids) {
  const cl_int status = wait_in_driver(ids);
  if (status == CL_SUCCESS) return complete(ids);
  for (const CommandId id : with_predecessors(ids)) forget_command(id);
  throw Refusal{status, "a command that this call waited for failed on the device"};
}

void complete(const std::vector<CommandId>& ids) {
  for (const CommandId id : with_predecessors(ids)) {
    Command& command = pending_commands().at(id);
    if (command.transfer && command.transfer->check_untouched(command.stack, command.name)) {
      deliver(*command.transfer);
    }
    forget_command(id);
  }
}

void apply_earlier_reads(const std::vector<CommandId>& after, Bytes& packed, const Region& region) {
  for (const CommandId id : with_predecessors(after)) {
    std::optional<Transfer>& earlier = pending_commands().at(id).transfer;
    if (!earlier || !overlap(earlier->region, region)) continue;
    const Bytes& data = earlier->arriving();
    if (!data.empty()) overlay(data, earlier->region, packed, region);
  }
}

void note_user_event(cl_event event, bool is_set) {
  if (!is_set) {
    DRIVER(clRetainEvent)(event);
    unset_user_events.insert(event);
  } else if (unset_user_events.erase(event) > 0) {
    DRIVER(clReleaseEvent)(event);
  }
}

bool has_unset_user_events() { return !unset_user_events.empty(); }

void abandon_commands() {
  // The driver must be done with a transfer's data before that is freed.
  for (cl_event event : std::exchange(unset_user_events, {})) {
    const Unlocked unlocked;
    DRIVER(clSetUserEventStatus)(event, CL_COMPLETE);
    DRIVER(clReleaseEvent)(event);
  }
  std::vector<CommandId> ids;
  for (const auto& [id, command] : pending_commands()) ids.push_back(id);
  wait_in_driver(ids);
  for (const CommandId id : with_predecessors(ids)) forget_command(id);
}

void report_unwaited_reads() {
  for (const auto& [id, command] : pending_commands()) {
    if (!command.transfer || command.transfer->direction != Transfer::Direction::read) continue;
    if (!command.stack.in_user_code()) continue;
    report(command.stack, "non-blocking read never waited for",
           fmt::format("{} only queued the copy, so its {} bytes have not arrived; pass CL_TRUE, "
                       "wait for its event, or call clFinish and check its status (clFlush does "
                       "not wait)",
                       command.name, command.transfer->region.bytes()));
  }
}

}  // namespace ocl_recorder
