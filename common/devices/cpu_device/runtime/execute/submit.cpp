#include "execute/submit.hpp"

#include <set>

#include "checks/early_release.hpp"
#include "checks/host_signals.hpp"
#include "checks/stream_races.hpp"
#include "core/findings.hpp"
#include "execute/host_functions.hpp"
#include "execute/recording/recorder.hpp"
#include "state/kernel_output.hpp"

namespace cpu_device::detail {

namespace {

// Work that ended longer ago than this would be over on any GPU.
constexpr double sure_margin_seconds = 1e-3;

// Older work is merged, so that a program that never waits does not grow without end.
constexpr std::size_t most_pending = 256;

// The merged work counts as over as soon as its first part is, so it draws no false report.
void merge_oldest_work(std::deque<Work>& pending) {
  const auto end = pending.begin() + most_pending / 4;
  Work merged{Engine::compute, 0, {}, "the work that began with the call"};
  merged.call = pending.front().call;
  merged.serial = pending.front().serial;
  merged.has_fences = true;
  std::set<std::uint64_t> objects;
  for (const auto side : {&Footprint::reads, &Footprint::writes, &Footprint::atomic_writes}) {
    for (auto work = pending.begin(); work != end; ++work) {
      if (work->engine == Engine::host || work->role == Work::Role::allocation) continue;
      objects.insert(work->objects.begin(), work->objects.end());
      for (const auto range : (work->footprint.*side).list())
        (merged.footprint.*side).add(range.begin, range.end - range.begin);
    }
    (merged.footprint.*side).sort();
  }
  merged.objects.assign(objects.begin(), objects.end());
  *pending.erase(pending.begin(), end - 1) = std::move(merged);
}

void advance_host_to(const Moment& moment) {
  if (recorder != nullptr) recorder->on_host_wait(timeline.host.seconds, moment.seconds);
  timeline.host.advance_to(moment);
}

void retire_finished_work() {
  std::map<int, std::uint64_t> still_relevant;
  for (auto entry = timeline.streams.begin(); entry != timeline.streams.end();) {
    Stream& stream = entry->second;
    while (!stream.pending.empty() &&
           timeline.host.follows(stream.number, stream.pending[0].serial)) {
      stream.pending.pop_front();
    }
    still_relevant[stream.number] = timeline.host.done[stream.number];
    const bool is_needed = stream.live || !stream.pending.empty() || is_anything_held();
    entry = is_needed ? std::next(entry) : timeline.streams.erase(entry);
  }
  timeline.host.done = still_relevant;
  for (auto& [handle, stream] : timeline.streams) {
    auto& done = stream.tail.done;
    for (auto entry = done.begin(); entry != done.end();) {
      entry = still_relevant.count(entry->first) != 0 ? std::next(entry) : done.erase(entry);
    }
  }
  forget_finished_functions();
  ++order_version;
}

}  // namespace

void add_pending(Stream& stream, Work work) {
  work.call = current_call();
  work.serial = ++timeline.serial;
  work.objects = take_used_objects();
  if (work.name.empty()) work.name = work.call.function;
  check_stream_races(stream, next_moment(stream), work);
  stream.tail.done[stream.number] = work.serial;
  if (stream.pending.size() == most_pending) merge_oldest_work(stream.pending);
  stream.pending.push_back(std::move(work));
  ++order_version;
}

void submit(Stream& stream, Work new_work) {
  add_pending(stream, std::move(new_work));
  const Work& work = stream.pending.back();
  Moment& moment = stream.tail;
  Moment& free_at = timeline.engine_free_at[work.engine];
  moment.advance_to(free_at);
  const double start = moment.seconds;
  free_at.seconds = moment.seconds = start + start_seconds + work.seconds;
  free_at.shown_seconds = moment.shown_seconds += start_seconds + work.seconds;
  if (recorder != nullptr) recorder->on_work(stream, work, start, free_at.seconds);
  if (!findings_are_printed()) {
    Counts& counts = counts_of_caller();
    counts.work.push_back({work.engine, stream.number, start * 1e3, free_at.seconds * 1e3,
                           timeline.host.seconds * 1e3, work.is_pageable, counts.allocations});
  }
}

void wait_for(const Moment& moment) {
  wait_while_held(moment);
  advance_host_to(moment);
  retire_finished_work();
  flush_kernel_output();
  deliver_pending_fault();
}

void require_over(const Moment& moment, Moment& last_queried) {
  const auto is_passed = [](const auto& last) { return has_host_passed(last.first, last.second); };
  const bool is_lucky = !std::all_of(moment.done.begin(), moment.done.end(), is_passed) &&
                        moment.shown_seconds + sure_margin_seconds > host_moment().shown_seconds &&
                        !last_queried.follows(moment);
  last_queried = moment;
  if (is_lucky || moment.seconds > host_moment().seconds || is_held(moment))
    throw Refusal{cudaErrorNotReady, ""};
  wait_for(moment);
}

void wait_for_device() {
  forget_pending_work();
  wait_for({});
}

void forget_pending_work() {
  wait_for_host_functions();
  for (const auto& [handle, stream] : all_streams()) advance_host_to(stream.tail);
  retire_finished_work();
}

}  // namespace cpu_device::detail
