// A stream's host function may tell a host thread how far the stream has got, without any call of
// CUDA: it sets a flag, posts a semaphore, writes to a pipe, or starts or wakes the thread. That
// thread then comes after the function, and so does every thread that it tells in turn.
#pragma once

#include <pthread.h>

#include <memory>

#include "checks/access.hpp"
#include "state/timeline.hpp"

namespace cpu_device::detail {

// One run of a host function, which has a thread of its own.
struct HostFunction {
  Call call;
  int stream = 0;
  std::uint64_t serial = 0;
  Moment moment;  // its end
  std::function<void()> on_waiting;
  std::atomic<bool> is_waiting{false};  // for another thread

  // What it has touched. `synchronized` is atomic or volatile, or was made with a lock held.
  struct Accesses {
    Intervals reads;
    Intervals writes;
  } plain, synchronized;
  std::uintptr_t stack_top = 0;
  int locks_held = 0;
  std::atomic<bool> has_freed_memory{false};
  std::uintptr_t polled_address = 0;
  int polls = 0;
};

// The one that this thread is running, or null.
extern __thread HostFunction* host_function __attribute__((tls_model("initial-exec")));

// The function's own thread calls these.
void begin_host_function(const std::shared_ptr<HostFunction>& function);
Footprint end_host_function();
void note_function_access(const Access& access);

// Set while some host function is not known to be over. Nothing below matters otherwise.
extern std::atomic<bool> has_host_signals;
void forget_finished_functions();

// For the accesses of other threads. Reports those that race with a host function.
void note_thread_access(const Access& access);

// The hook of a volatile read comes before the read, so a signal may arrive between the two.
void note_volatile_read(std::uintptr_t address);
void hear_last_volatile_read();

// `object` is the address of an atomic variable, a lock, a condition variable or a barrier.
void signal_through(std::uintptr_t object);
void hear_through(std::uintptr_t object);

// The same for a semaphore or a pipe, whose units arrive in the order in which they were sent.
void send_units(std::uintptr_t channel, std::size_t units);
void receive_units(std::uintptr_t channel, std::size_t units);
void hear_of_all_units();

// `start` makes a thread, which knows what this one does, and returns whether that succeeded.
void start_thread(const std::function<bool(pthread_t&)>& start);
void note_joined_thread(pthread_t thread);

// What this thread has been told, and a way to tell all threads.
Moment heard_by_this_thread();
void tell_all_threads(const Moment& moment);

// Rises whenever work is queued, waited for or heard of.
extern std::atomic<std::uint64_t> order_version;

}  // namespace cpu_device::detail
