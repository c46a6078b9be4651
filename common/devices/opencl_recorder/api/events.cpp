// Events, markers and barriers.
#include "driver.hpp"

#include <fmt/core.h>

#include "checks/kernel_runs.hpp"
#include "enqueue.hpp"
#include "objects/query.hpp"
#include "objects/registry.hpp"

using namespace ocl_recorder;

namespace {

using EventCallback = void(CL_CALLBACK*)(cl_event, cl_int, void*);

struct Listener {
  CommandId command;
  EventCallback notify;
  void* user_data;
};

void CL_CALLBACK complete_and_notify(cl_event event, cl_int status, void* data) {
  const std::unique_ptr<Listener> listener(static_cast<Listener*>(data));
  if (status == CL_COMPLETE) {
    const std::lock_guard lock(state_mutex());
    complete({listener->command});
  }
  listener->notify(event, status, listener->user_data);
}

bool is_pending(const Event& event) { return pending_commands().count(event.command) > 0; }

// The first look never finds a command complete: one look is luck, and only a loop is a wait.
cl_int poll(Event& event, cl_event handle) {
  const auto status =
      get_info<cl_int>(DRIVER(clGetEventInfo), handle, CL_EVENT_COMMAND_EXECUTION_STATUS);
  if (status != CL_COMPLETE || !is_pending(event)) return status;
  if (!event.polled) {
    event.polled = true;
    return CL_RUNNING;
  }
  complete({event.command});
  return CL_COMPLETE;
}

}  // namespace

cl_int clWaitForEvents(cl_uint count, const cl_event* events) {
  return enter(__func__, [&](Entry& call) {
    if (count == 0 || !events) throw Refusal{CL_INVALID_VALUE, "the list of events is empty"};
    wait_for(commands_of(call, count, events));
    const Unlocked unlocked;
    require_success(DRIVER(clWaitForEvents)(count, events));  // user events have no command
  });
}

cl_int clGetEventInfo(cl_event handle, cl_event_info name, size_t size, void* value,
                      size_t* size_out) {
  return enter(__func__, [&](Entry& call) {
    call.event = handle;
    auto& event = use<Event>(call, handle);
    const Reply reply{size, value, size_out};
    if (name == CL_EVENT_COMMAND_EXECUTION_STATUS && value) return reply.give(poll(event, handle));
    if (name == CL_EVENT_COMMAND_TYPE && event.is_skipped_launch) {
      return reply.give<cl_command_type>(CL_COMMAND_NDRANGE_KERNEL);
    }
    answer_query(event, DRIVER(clGetEventInfo), handle, name, reply);
  });
}

cl_int clGetEventProfilingInfo(cl_event handle, cl_profiling_info name, size_t size, void* value,
                               size_t* size_out) {
  return enter(__func__, [&](Entry& call) {
    call.event = handle;
    const auto& event = use<Event>(call, handle);
    if (!(event.queue_properties & CL_QUEUE_PROFILING_ENABLE)) {
      throw Refusal{CL_PROFILING_INFO_NOT_AVAILABLE,
                    "the event is not from a queue made with CL_QUEUE_PROFILING_ENABLE"};
    }
    if (is_pending(event)) {
      throw Refusal{CL_PROFILING_INFO_NOT_AVAILABLE,
                    fmt::format("the program has not waited for {}, and a command has no times "
                                "until it is complete; call clWaitForEvents first",
                                event.command_name)};
    }
    Reply{size, value, size_out}.forward(DRIVER(clGetEventProfilingInfo), handle, name);
    call.start_ns =
        get_info<cl_ulong>(DRIVER(clGetEventProfilingInfo), handle, CL_PROFILING_COMMAND_START);
    call.end_ns =
        get_info<cl_ulong>(DRIVER(clGetEventProfilingInfo), handle, CL_PROFILING_COMMAND_END);
  });
}

cl_int clSetEventCallback(cl_event event, cl_int when, EventCallback notify, void* user_data) {
  return enter(__func__, [&](Entry& call) {
    call.event = event;
    const CommandId command = use<Event>(call, event).command;
    const Unlocked unlocked;  // the driver may call back at once
    if (when != CL_COMPLETE || !notify) {
      return require_success(DRIVER(clSetEventCallback)(event, when, notify, user_data));
    }
    auto* listener = new Listener{command, notify, user_data};
    const cl_int status = DRIVER(clSetEventCallback)(event, when, complete_and_notify, listener);
    if (status != CL_SUCCESS) delete listener;
    require_success(status);
  });
}

cl_event clCreateUserEvent(cl_context context, cl_int* status) {
  return enter(__func__, status, [&](Entry& call) {
    use<Context>(call, context);
    cl_event event = make(DRIVER(clCreateUserEvent), context);
    track<Event>(call, event);
    note_user_event(event, false);
    call.object = call.event = event;
    return event;
  });
}

cl_int clSetUserEventStatus(cl_event event, cl_int execution_status) {
  return enter(__func__, [&](Entry& call) {
    call.event = event;
    use<Event>(call, event);
    {
      const Unlocked unlocked;
      require_success(DRIVER(clSetUserEventStatus)(event, execution_status));
    }
    note_user_event(event, true);
    check_held_launches();
  });
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint wait_count,
                                   const cl_event* wait_list, cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    Enqueue(call, queue, wait_count, wait_list, event).submit_marker();
  });
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue queue, cl_uint wait_count,
                                    const cl_event* wait_list, cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    Enqueue(call, queue, wait_count, wait_list, event).submit_barrier();
  });
}

// The three of OpenCL 1.1 go through their successors, which give the recorder an event.

cl_int clEnqueueMarker(cl_command_queue queue, cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    if (!event) throw Refusal{CL_INVALID_VALUE, "a marker needs somewhere to put its event"};
    Enqueue(call, queue, 0, nullptr, event).submit_marker();
  });
}

cl_int clEnqueueBarrier(cl_command_queue queue) {
  return enter(__func__,
               [&](Entry& call) { Enqueue(call, queue, 0, nullptr, nullptr).submit_barrier(); });
}

cl_int clEnqueueWaitForEvents(cl_command_queue queue, cl_uint count, const cl_event* events) {
  return enter(__func__, [&](Entry& call) {
    if (count == 0 || !events) throw Refusal{CL_INVALID_VALUE, "the list of events is empty"};
    Enqueue(call, queue, count, events, nullptr).submit_barrier();
  });
}
