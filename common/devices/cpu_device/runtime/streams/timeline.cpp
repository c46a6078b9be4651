#include "timeline.hpp"

#include "checks/findings.hpp"
#include "checks/stream_races.hpp"
#include "kernels/device_libc.hpp"

namespace cpu_device::detail {
namespace {

// Older work is forgotten, so that a program that never waits does not grow without end.
constexpr std::size_t most_pending = 256;

struct Timeline {
  std::map<cudaStream_t, Stream> streams;
  Moment host;
  std::map<Engine, double> engine_free_at;
  std::uint64_t serial = 0;
  int stream_count = 0;
};

auto& timeline = *new Timeline;

bool is_blocking(const Stream& stream) { return (stream.flags & cudaStreamNonBlocking) == 0; }

void retire_finished_work() {
  std::map<int, std::uint64_t> still_relevant;
  for (auto entry = timeline.streams.begin(); entry != timeline.streams.end();) {
    Stream& stream = entry->second;
    while (!stream.pending.empty() &&
           timeline.host.follows(stream.number, stream.pending[0].serial)) {
      stream.pending.pop_front();
    }
    still_relevant[stream.number] = timeline.host.done[stream.number];
    entry =
        stream.live || !stream.pending.empty() ? std::next(entry) : timeline.streams.erase(entry);
  }
  timeline.host.done = still_relevant;
  pending_work_changed();
}

}  // namespace

void Moment::advance_to(const Moment& other) {
  for (const auto& [stream, serial] : other.done) done[stream] = std::max(done[stream], serial);
  seconds = std::max(seconds, other.seconds);
}

bool Moment::follows(int stream, std::uint64_t serial) const {
  const auto found = done.find(stream);
  return found != done.end() && found->second >= serial;
}

std::map<cudaStream_t, Stream>& all_streams() { return timeline.streams; }

cudaStream_t create_stream(unsigned flags) {
  auto* const handle = new_handle<cudaStream_t>();
  Stream& stream = all_streams()[handle];
  stream.number = ++timeline.stream_count;
  stream.flags = flags;
  stream.origin = {current_call()};
  return handle;
}

Stream& find_stream(cudaStream_t handle) {
  if (handle == nullptr || handle == cudaStreamLegacy) return all_streams()[nullptr];
  if (handle == cudaStreamPerThread) {
    thread_local cudaStream_t own = nullptr;
    if (all_streams().count(own) == 0 || own == nullptr || !all_streams()[own].live) {
      own = create_stream(cudaStreamDefault);
    }
    all_streams()[own].origin.predates_trial = true;  // it is not the program's to destroy
    return all_streams()[own];
  }
  const auto found = all_streams().find(handle);
  if (found == all_streams().end() || !found->second.live) refuse_dead_handle("stream");
  return found->second;
}

Moment& next_moment(Stream& stream) {
  stream.tail.advance_to(timeline.host);
  for (const auto& [handle, other] : all_streams()) {
    const bool one_is_default = (stream.number == 0) != (other.number == 0);
    if (one_is_default && is_blocking(stream) && is_blocking(other)) {
      stream.tail.advance_to(other.tail);
    }
  }
  return stream.tail;
}

void submit(Stream& stream, Work work) {
  work.call = current_call();
  work.serial = ++timeline.serial;
  if (work.name.empty()) work.name = work.call.function;
  Moment& moment = next_moment(stream);
  check_stream_races(stream, work);

  double& free_at = timeline.engine_free_at[work.engine];
  const double start = std::max(moment.seconds, free_at);
  free_at = moment.seconds = start + start_seconds + work.seconds;
  moment.done[stream.number] = work.serial;
  if (!findings_are_printed()) {
    Counts& counts = counts_of_caller();
    counts.work.push_back({work.engine, stream.number, start * 1e3, free_at * 1e3,
                           timeline.host.seconds * 1e3, work.is_pageable, counts.allocations});
  }
  if (stream.pending.size() == most_pending) stream.pending.pop_front();
  stream.pending.push_back(std::move(work));
  pending_work_changed();
}

void wait_for(const Moment& moment) {
  timeline.host.advance_to(moment);
  retire_finished_work();
  flush_kernel_output();
  deliver_pending_fault();
}

void wait_for_device() {
  forget_pending_work();
  wait_for({});
}

void forget_pending_work() {
  for (const auto& [handle, stream] : all_streams()) timeline.host.advance_to(stream.tail);
  retire_finished_work();
}

const Moment& host_moment() { return timeline.host; }

void spend_host_time(double seconds) { timeline.host.seconds += seconds; }

}  // namespace cpu_device::detail
