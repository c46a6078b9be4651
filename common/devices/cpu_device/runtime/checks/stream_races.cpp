#include "stream_races.hpp"

#include <fmt/core.h>

#include "checks/host_signals.hpp"
#include "core/findings.hpp"

namespace cpu_device::detail {
namespace {

struct Use {
  Ranges Footprint::*ranges;
  bool is_write;
  bool is_atomic;
  const char* verb;
};

constexpr Use uses[] = {{&Footprint::writes, true, false, "writes"},
                        {&Footprint::atomic_writes, true, true, "updates"},
                        {&Footprint::reads, false, false, "reads"},
                        {&Footprint::atomic_reads, false, true, "reads"}};

bool do_conflict(const Use& a, bool is_write, bool is_atomic) {
  return (a.is_write || is_write) && !(a.is_atomic && is_atomic);
}

struct Conflict {
  std::uintptr_t address;
  Use mine;
  Use theirs;
};

// A loop around atomicCAS, or a test before atomicMax, first peeks with a plain read. One launch
// may never get past the test, so a lone value that the same kernel updates elsewhere counts too.
bool is_peek(const Work& reader, const Work& updater, std::uintptr_t address) {
  return reader.footprint.atomic_writes.overlap({address, address + 1}) ||
         (reader.name == updater.name &&
          !reader.footprint.reads.overlap({address + 8, address + 9}));
}

template <typename Excuse>
std::optional<Conflict> find_conflict(const Footprint& mine, const Footprint& theirs,
                                      Excuse is_excused) {
  for (const Use& my_use : uses) {
    for (const Use& their_use : uses) {
      if (!do_conflict(my_use, their_use.is_write, their_use.is_atomic)) continue;
      const auto at = (mine.*my_use.ranges).overlap(theirs.*their_use.ranges);
      if (at && !is_excused({*at, my_use, their_use})) return Conflict{*at, my_use, their_use};
    }
  }
  return std::nullopt;
}

bool is_excused(const Conflict& conflict, const Work& mine, const Work& theirs) {
  // Host functions may be ordered by means of their own.
  if (mine.engine == Engine::host && theirs.engine == Engine::host) return true;
  if (!conflict.mine.is_write && conflict.theirs.is_atomic)
    return is_peek(mine, theirs, conflict.address);
  return !conflict.theirs.is_write && conflict.mine.is_atomic &&
         is_peek(theirs, mine, conflict.address);
}

std::string describe_work(const Work& work, const Stream& stream) {
  if (work.call.graph_launch != 0) return work.name + line_suffix(work.call.stack) + " in a graph";
  return fmt::format(
      "{}{} in {}", work.name, line_suffix(work.call.stack),
      stream.number == 0 ? "the default stream" : fmt::format("stream {}", stream.number));
}

std::string describe_byte(std::uintptr_t address) {
  const Allocation* allocation = owner_of(address);
  return allocation == nullptr ? "host memory" : describe_target(address, 1, *allocation);
}

// visit(stream, work), for all that this thread does not know to be over.
template <typename Visit>
void for_each_pending_work(Visit visit) {
  Moment known = heard_by_this_thread();
  known.advance_to(host_moment());
  for (const auto& [handle, stream] : all_streams()) {
    for (const Work& work : stream.pending) {
      if (!known.follows(stream.number, work.serial)) visit(stream, work);
    }
  }
}

// The pending work that `mine` clashes with, in words.
std::optional<std::string> describe_pending(const Footprint& mine) {
  std::optional<Conflict> conflict;
  const auto work = find_pending_work([&](const Work& pending) {
    conflict = find_conflict(mine, pending.footprint, [](const Conflict&) { return false; });
    return conflict.has_value();
  });
  if (!work || !conflict) return std::nullopt;
  return fmt::format("{}, which {} may still be {}", describe_byte(conflict->address), *work,
                     conflict->theirs.is_write ? "writing" : "reading");
}

// All pending work's use of memory that the host can reach, gathered when this thread next goes
// there.
const Footprint& pending_summary() {
  static __thread Footprint* summary __attribute__((tls_model("initial-exec")));
  static __thread std::uint64_t version __attribute__((tls_model("initial-exec")));
  hear_last_volatile_read();
  if (summary != nullptr && version == order_version) return *summary;
  const std::lock_guard lock(runtime_mutex());
  if (summary == nullptr) summary = new Footprint;
  version = order_version;
  *summary = {};
  for_each_pending_work([](const Stream&, const Work& work) {
    for (const Use& use : uses) {
      for (const auto range : (work.footprint.*use.ranges).list()) {
        const Allocation* owner = owner_of(range.begin);
        if (owner == nullptr || owner->is_on_device()) continue;
        (summary->*use.ranges).add(range.begin, range.end - range.begin);
      }
    }
  });
  for (const Use& use : uses) (summary->*use.ranges).sort();
  return *summary;
}

// A kernel may raise a flag in mapped memory, for which the host waits. Only a fence makes the flag
// follow the kernel's other writes.
void hear_kernels_that_wrote(Ranges::Range flag) {
  const std::lock_guard lock(runtime_mutex());
  Moment heard;
  for_each_pending_work([&](const Stream& stream, const Work& work) {
    if (work.footprint.atomic_writes.overlap(flag))
      heard.done[stream.number] = work.serial - (work.has_fences ? 0 : 1);
  });
  tell_all_threads(heard);
}

struct EarlyRead {
  sys::Stack stack;
  std::string detail;
};
auto& reads_beside_atomics = *new std::multimap<std::uintptr_t, EarlyRead>;
std::atomic<bool> has_reads_beside_atomics{false};

void report_host_race(bool is_write, const sys::Stack& stack, const std::string& detail) {
  report(Check::host_race, stack,
         fmt::format("{} of memory that the device is still using", is_write ? "write" : "read"),
         detail);
}

struct Contender {
  const Stream& stream;
  const Work& work;

  std::string words() const { return describe_work(work, stream); }
};

std::string cure_for_early_return(const Work& blocking) {
  const bool is_memset = blocking.footprint.reads.list().empty() && !blocking.is_pageable;
  return fmt::format(
      "{0}{1} may return before it has finished, and that stream does not wait for it. Use "
      "{0}Async "
      "in that stream, or call cudaDeviceSynchronize() in between",
      blocking.name,
      is_memset              ? ""
      : blocking.is_pageable ? " from pageable memory"
                             : " within the device");
}

void report_stream_race(Contender later, Contender earlier, const Conflict& conflict) {
  const Call& call = later.work.call;
  const std::string byte = describe_byte(conflict.address);
  const bool is_in_one_graph =
      call.graph_launch != 0 && call.graph_launch == earlier.work.call.graph_launch;
  std::string cure =
      is_in_one_graph
          ? "No path of dependencies leads from one to the other: add an edge, or capture a wait "
            "for an event"
          : "Nothing orders the two: use one stream, or an event and cudaStreamWaitEvent";
  if (later.work.role == Work::Role::release) {
    return report(Check::early_release, call.stack, "memory freed while queued work uses it",
                  fmt::format("{} frees {}, which {} may still be using. {}", later.words(),
                              describe(*owner_of(conflict.address)), earlier.words(), cure));
  }
  const sys::Stack* guilty = &call.stack;
  const sys::Stack& earlier_place = earlier.work.call.stack;
  if (call.graph_launch == 0 &&
      later.stream.missed.follows(earlier.stream.number, earlier.work.serial)) {
    guilty = &later.stream.missed_at;
    cure =
        "Nothing orders the two, because cudaStreamWaitEvent waits only for the last record of an "
        "event: wait after each record, or give each stream an event of its own";
  } else if (earlier.work.role == Work::Role::blocking_call) {
    if (earlier_place.in_user_code()) guilty = &earlier_place;
    cure = cure_for_early_return(earlier.work);
  } else if (earlier.work.role == Work::Role::ordinary && conflict.mine.is_atomic &&
             conflict.mine.is_write && conflict.theirs.is_write && earlier_place.in_user_code()) {
    guilty = &earlier_place;  // it resets a sum, in the wrong stream
  }
  const bool allocates = earlier.work.role == Work::Role::allocation;
  report(Check::stream_race, *guilty,
         is_in_one_graph ? "race between the nodes of a graph" : "race between streams",
         fmt::format("{} {} {}, which {} {}. {}", later.words(), conflict.mine.verb, byte,
                     earlier.words(), allocates ? "allocates" : conflict.theirs.verb, cure));
}

}  // namespace

std::optional<std::string> find_pending_work(const std::function<bool(const Work&)>& test) {
  std::optional<std::string> found;
  for_each_pending_work([&](const Stream& stream, const Work& work) {
    if (!found && test(work)) found = describe_work(work, stream);
  });
  return found;
}

void check_stream_races(const Stream& stream, const Moment& start, const Work& work) {
  for (const auto& [handle, other] : all_streams()) {
    for (auto earlier = other.pending.rbegin(); earlier != other.pending.rend(); ++earlier) {
      if (earlier->serial >= work.serial) continue;  // while a host function ran
      if (start.follows(other.number, earlier->serial)) break;
      const auto conflict =
          find_conflict(work.footprint, earlier->footprint,
                        [&](const Conflict& it) { return is_excused(it, work, *earlier); });
      if (conflict) return report_stream_race({stream, work}, {other, *earlier}, *conflict);
    }
  }
}

void check_host_race(const Access& access, const Allocation& allocation) {
  const Ranges::Range range{access.address, access.address + access.bytes};
  if (access.is_atomic && !access.is_write && pending_summary().atomic_writes.overlap(range))
    hear_kernels_that_wrote(range);
  if (access.is_atomic && access.is_write && has_reads_beside_atomics) {
    const std::lock_guard lock(runtime_mutex());
    reads_beside_atomics.erase(access.address);
    has_reads_beside_atomics = !reads_beside_atomics.empty();
  }
  const Footprint& pending = pending_summary();
  const auto conflicts = [&](const Use& use) {
    return do_conflict(use, access.is_write, access.is_atomic) &&
           (pending.*use.ranges).overlap(range);
  };
  if (std::none_of(std::begin(uses), std::end(uses), conflicts)) return;
  if (!is_first_occurrence(Check::host_race, access.instruction)) return;
  const std::lock_guard lock(runtime_mutex());
  Footprint mine;
  (access.is_write ? mine.writes : mine.reads).add(access.address, access.bytes);
  const std::string detail = fmt::format(
      "host code {} {}. Wait for the stream, or for an event in it, first",
      access.is_write ? "wrote" : "read", describe_pending(mine).value_or(describe(allocation)));
  if (access.is_write || access.bytes > sizeof(std::uint64_t) || pending.writes.overlap(range))
    return report_host_race(access.is_write, sys::Stack::here(), detail);
  reads_beside_atomics.emplace(access.address, EarlyRead{sys::Stack::here(), detail});
  has_reads_beside_atomics = true;
}

void report_reads_beside_atomics() {
  for (const auto& [address, read] : reads_beside_atomics)
    report_host_race(false, read.stack, read.detail);
  forget_reads_beside_atomics();
}

void forget_reads_beside_atomics() {
  reads_beside_atomics.clear();
  has_reads_beside_atomics = false;
}

void check_staging(const Ranges& source) {
  const auto conflict = describe_pending({source, {}});
  if (!conflict) return;
  report(Check::host_race, current_call().stack, "copy from pageable memory that is not ready",
         fmt::format("it reads {}. Pageable memory is read during the call, not in the stream's "
                     "order; pin it",
                     *conflict));
}

}  // namespace cpu_device::detail
