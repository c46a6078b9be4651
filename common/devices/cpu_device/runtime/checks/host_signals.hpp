// A stream's host function may tell the host how far the stream has got, without any call of CUDA:
// it sets a flag, or it starts or wakes a thread. The host then comes after the work before it.
#pragma once

#include "state/timeline.hpp"

namespace cpu_device::detail {

// The last work of `stream` is a host function that has just run.
void note_host_signal(const Stream& stream);

// Host code's reads of ordinary memory matter only while this is set.
extern std::atomic<bool> has_host_signals;
void note_host_read(std::uintptr_t address, std::size_t bytes);
void note_host_atomic(const volatile void* flag, std::size_t bytes, bool is_read, bool is_write);

// How a thread is woken cannot be seen. So any thread but the one that queued a function is taken
// to have heard from it.
void hear_other_threads();

void forget_heard_signals();

}  // namespace cpu_device::detail
