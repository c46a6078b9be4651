// Streams, and the simulated clock.
//
// Work is carried out at once, in the order it is issued. The timeline keeps what the program is
// entitled to assume: which work is known to be over, and when it would have been on a GPU.
#pragma once

#include <atomic>
#include <deque>

#include "core/call.hpp"
#include "core/ranges.hpp"

namespace cpu_device::detail {

// The simulated card, in seconds and in bytes a second. docs/cpu-device.md has the same table.
constexpr double call_seconds = 2e-6;
constexpr double start_seconds = 3e-6;  // of any kernel or copy
constexpr double allocation_seconds = 1e-4;
constexpr double thread_seconds = 1e-11;
constexpr double pinned_rate = 24e9;
constexpr double pageable_rate = 8e9;
constexpr double memory_rate = 400e9;
constexpr double cache_rate = 4000e9;
inline double pinning_seconds(std::size_t bytes) { return static_cast<double>(bytes) / 2e9; }

// A point in a stream, or on the host: all that is certain to come before it.
struct Moment {
  std::map<int, std::uint64_t> done;  // for each stream's number, the serial of its last such work
  double seconds = 0;
  // What events show: the same, had the host's own work taken its real time. Nothing else depends
  // on this, so findings are the same on every run.
  double shown_seconds = 0;

  void advance_to(const Moment& other);
  bool follows(int stream, std::uint64_t serial) const;
  bool follows(const Moment& other) const;
};

struct Work {
  // A blocking call is one without Async that may yet return before its work is over.
  enum class Role { ordinary, blocking_call, allocation, release };

  Engine engine;
  double seconds;
  Footprint footprint;
  std::string name;  // "the kernel blur"; empty for the name of the call
  bool is_pageable = false;
  Role role = Role::ordinary;
  bool has_fences = false;
  Call call = {};
  std::uint64_t serial = 0;
  std::vector<std::uint64_t> objects{};  // the textures, surfaces and plans that it uses
};

struct Stream {
  int number = 0;  // 0 is the default stream
  unsigned flags = 0;
  int priority = 0;
  cudaAccessPolicyWindow window{};
  cudaSynchronizationPolicy policy = cudaSyncPolicyAuto;
  Origin origin;
  Moment tail;
  // Earlier records of an event that it waited for, which the program may have meant.
  Moment missed;
  sys::Stack missed_at;
  Moment last_queried;
  std::deque<Work> pending;  // not known to the host to be over
  bool live = true;
};

struct Timeline {
  std::map<cudaStream_t, Stream> streams;
  Moment host;
  std::map<Engine, Moment> engine_free_at;  // only the times
  std::uint64_t serial = 0;
  int stream_count = 0;
};

extern Timeline& timeline;

// A destroyed stream stays until its work is over.
std::map<cudaStream_t, Stream>& all_streams();
cudaStream_t create_stream(unsigned flags);

// Refuses a handle that is not a live stream's. What 0 means depends on the current call.
Stream& find_stream(cudaStream_t handle);

// The moment at which work issued now could start: after the stream's own, after all that the host
// has waited for, and as the default stream demands.
Moment& next_moment(Stream& stream);

// What synchronising the stream waits for. Only the default stream's reaches into other streams.
const Moment& end_of(Stream& stream);

const Moment& host_moment();
// Whether the host knows that the stream with this number has got so far.
bool has_host_passed(int stream, std::uint64_t serial);
void spend_host_time(double seconds);

}  // namespace cpu_device::detail
