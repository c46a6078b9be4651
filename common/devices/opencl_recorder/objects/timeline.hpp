// The commands that the program has not waited for, and what orders them.
//
// The driver has usually finished them long ago. As far as the program can tell, they finish at the
// moment it waits.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "entry.hpp"
#include "transfer.hpp"
#include "types.hpp"

namespace ocl_recorder {

// A command's use of a memory object.
struct Access {
  std::uint64_t allocation = 0;  // shared by a buffer and its sub-buffers
  const char* noun = "";
  Region region;  // in the allocation
  bool writes = false;
  std::shared_ptr<Bytes> written;  // the allocation's; see Memory
};

Access access_to(const Memory& memory, Region region, bool writes);

struct Command {
  std::string name;  // "clEnqueueReadBuffer", or "the kernel swap"
  bool is_kernel = false;
  sys::Stack stack;
  std::uint64_t queue_serial = 0;
  cl_event event = nullptr;      // holds a reference in the driver
  std::vector<CommandId> after;  // directly
  std::vector<Access> accesses;
  std::optional<Transfer> transfer;
};

std::map<CommandId, Command>& pending_commands();
std::vector<CommandId> pending_on(const Queue& queue);

// Those of `ids` that are pending, and all pending commands that they follow.
std::set<CommandId> with_predecessors(std::vector<CommandId> ids);

// Blocks until the driver has finished them, then completes them.
void wait_for(const std::vector<CommandId>& ids);

// The program now knows that these have finished: their data arrives.
void complete(const std::vector<CommandId>& ids);

// Brings packed host memory up to date with the reads that finish before a command `after` starts.
void apply_earlier_reads(const std::vector<CommandId>& after, Bytes& packed, const Region& region);

// A user event that is not set yet may hold up any command, so that nothing can be waited for.
void note_user_event(cl_event event, bool is_set);
bool has_unset_user_events();

void abandon_commands();
void report_unwaited_reads();

}  // namespace ocl_recorder
