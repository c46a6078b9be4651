// The steps that every clEnqueue... function shares.
#pragma once

#include "entry.hpp"
#include "objects/timeline.hpp"

namespace ocl_recorder {

// The ids of the commands behind a wait list. Refuses a list that is malformed or stale.
std::vector<CommandId> commands_of(Entry& call, cl_uint count, const cl_event* events);

class Enqueue {
 public:
  Enqueue(Entry& call, cl_command_queue queue, cl_uint wait_count, const cl_event* wait_list,
          cl_event* event_out, cl_bool blocking = CL_FALSE);

  void uses(const Memory& memory, const Region& region, bool writes);
  void reads(const Memory& memory, const Region& region) { uses(memory, region, false); }
  void writes(const Memory& memory, const Region& region) { uses(memory, region, true); }

  // Stands in for the program's memory: returns the packed bytes to hand to the driver.
  void* stage(Transfer::Direction direction, const void* first, const Region& shape);

  // Calls the driver's function with the queue before `args`, and the wait list and event after.
  template <class Function, class... Args>
  void submit(Function function, Args... args) {
    started(start(function, args...));
    commit();
  }

  // With no wait list, these follow all that is in the queue.
  void submit_marker();
  void submit_barrier();

  // submit() in steps, for callers that look at the result in between.
  template <class Function, class... Args>
  cl_int start(Function function, Args... args) {
    return function(call_.queue, args..., wait_count_, wait_list_, &command.event);
  }
  void started(cl_int driver_status);
  CommandId commit();  // and waits, if the call is blocking

  Command command;

 private:
  Entry& call_;
  std::shared_ptr<Queue> queue_;
  cl_uint wait_count_;
  const cl_event* wait_list_;
  cl_event* event_out_;
  bool is_fence_ = false;
};

}  // namespace ocl_recorder
