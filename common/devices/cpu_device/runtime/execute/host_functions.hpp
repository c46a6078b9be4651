// A stream's host functions, and the work that they hold up.
//
// A host function runs on a thread of its own, and the call that queues it waits for its end. If
// the function waits for another thread, that call returns instead. Work that comes after the
// function is then kept, with all work that is issued later, and runs when the function has ended.
#pragma once

#include "state/timeline.hpp"

namespace cpu_device::detail {

void run_host_function(Stream& stream, std::function<void()> body);

// Whether `moment` may lie behind a host function that has not ended.
bool is_held(const Moment& moment);
bool is_anything_held();

// Does the work now, unless the stream is held.
void issue(Stream& stream, std::function<void(Stream&)> work);

// They let other threads into the runtime meanwhile, and end the program at a deadlock.
void wait_while_held(const Moment& moment);
void wait_while_held(Stream& stream);
void wait_for_host_functions();

}  // namespace cpu_device::detail
