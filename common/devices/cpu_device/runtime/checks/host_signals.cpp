#include "checks/host_signals.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <list>
#include <utility>

#include "core/findings.hpp"

namespace cpu_device::detail {
namespace {

constexpr std::size_t most_flag_bytes = 64;  // more is data, and reading it early is a mistake
constexpr std::size_t most_functions_kept = 1024;
constexpr int polls_of_a_wait = 16;

struct SentUnits {
  std::size_t count;
  Moment moment;
};

struct Signals {
  std::mutex mutex;  // taken after the runtime's, if both are
  std::list<std::shared_ptr<HostFunction>> functions;
  std::map<std::uintptr_t, Moment> by_object;
  std::map<std::uintptr_t, std::deque<SentUnits>> by_channel;
  // A thread that a library has started, such as OpenMP's, is not listed. How it is woken cannot be
  // seen, so it knows what any thread has heard, and what it hears all threads know.
  std::map<pthread_t, Moment> by_thread{{pthread_self(), {}}};
  Moment heard_by_any;
  Moment heard_by_all;
};
auto& signals = *new Signals;

__thread std::uintptr_t last_volatile_read __attribute__((tls_model("initial-exec")));

// A program's own operator new has hooks too, which must not come back in here.
template <typename Body>
void with_signals(Body body) {
  static __thread bool is_inside;
  if (is_inside) return;
  const std::lock_guard lock(signals.mutex);
  is_inside = true;
  body();
  is_inside = false;
}

// Spares most accesses the lock. It is set for each flag, and for the start of other data.
std::array<std::atomic<bool>, 1 << 14> watched_words;

std::atomic<bool>& is_watched(std::uintptr_t address) {
  return watched_words[address / 8 % watched_words.size()];
}

void watch(std::uintptr_t address, std::size_t bytes) {
  const std::uintptr_t end = address + std::min(bytes, 4 * most_flag_bytes);
  for (address -= address % 8; address < end; address += 8) is_watched(address) = true;
}

Moment own_knowledge() {
  const auto own = signals.by_thread.find(pthread_self());
  Moment known = own != signals.by_thread.end() ? own->second : signals.heard_by_any;
  known.advance_to(signals.heard_by_all);
  return known;
}

void learn(Moment& known, const Moment& moment) {
  if (known.follows(moment)) return;
  known.advance_to(moment);
  signals.heard_by_any.advance_to(moment);
  ++order_version;
}

void hear(const Moment& moment) {
  if (host_function != nullptr) return;
  const auto own = signals.by_thread.find(pthread_self());
  learn(own != signals.by_thread.end() ? own->second : signals.heard_by_all, moment);
}

void hear_object(std::uintptr_t object) {
  const auto found = signals.by_object.find(object);
  if (found != signals.by_object.end()) hear(found->second);
}

void hear_flags(Ranges::Range read, bool is_ordinary_memory) {
  hear_object(read.begin);
  for (const auto& function : signals.functions) {
    const std::size_t plain_bytes = function->plain.writes.bytes_of_run_in(read);
    if ((is_ordinary_memory && plain_bytes != 0 && plain_bytes <= most_flag_bytes) ||
        function->synchronized.writes.bytes_of_run_in(read) != 0) {
      hear(function->moment);
    }
  }
}

// Heap memory that a function has read may since have been freed unseen, and be in new use.
bool is_variable(std::uintptr_t address) {
  const auto frame = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  pthread_attr_t attributes;
  void* stack = nullptr;
  std::size_t stack_bytes = 0;
  if (address > frame && pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstack(&attributes, &stack, &stack_bytes);
    pthread_attr_destroy(&attributes);
  }
  Dl_info object;
  return address - reinterpret_cast<std::uintptr_t>(stack) < stack_bytes ||
         dladdr(pointer_to(address), &object) != 0;
}

struct FunctionRace {
  std::shared_ptr<HostFunction> function;
  bool function_writes;
};

std::optional<FunctionRace> find_function_race(const Access& access) {
  const Ranges::Range range{access.address, access.address + access.bytes};
  for (const auto& function : signals.functions) {
    const bool writes = !function->has_freed_memory &&
                        function->plain.writes.bytes_of_run_in(range) > most_flag_bytes;
    const bool reads = access.is_write && function->plain.reads.bytes_of_run_in(range) != 0;
    if ((writes || reads) && !own_knowledge().follows(function->stream, function->serial))
      return FunctionRace{function, writes};
  }
  return std::nullopt;
}

void report_function_race(const Access& access, const FunctionRace& race) {
  if (!race.function_writes && !is_variable(access.address)) return;
  if (!is_first_occurrence(Check::host_race, access.instruction)) return;
  report(Check::host_race, sys::Stack::here(),
         fmt::format("{} of memory that a host function is still using",
                     access.is_write ? "write" : "read"),
         fmt::format("host code {} memory that the host function{} {}. On a GPU it runs later, "
                     "when its stream gets there. {}",
                     access.is_write ? "wrote" : "read", line_suffix(race.function->call.stack),
                     race.function_writes ? "writes" : "reads",
                     race.function_writes ? "Wait for the stream first"
                                          : "Give each call data of its own, and keep that "
                                            "unchanged until you have waited for the stream"));
}

void count_poll(HostFunction& function, const Access& access) {
  const bool is_repeated = access.is_atomic && !access.is_write &&
                           std::exchange(function.polled_address, access.address) == access.address;
  if (!is_repeated) {
    function.polls = 0;
    function.is_waiting = false;
  } else if (function.polls < polls_of_a_wait && ++function.polls == polls_of_a_wait) {
    function.on_waiting();
  }
}

}  // namespace

__thread HostFunction* host_function;
std::atomic<bool> has_host_signals{false};
std::atomic<std::uint64_t> order_version{1};

void begin_host_function(const std::shared_ptr<HostFunction>& function) {
  function->stack_top = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) + 4096;
  with_signals([&] {
    signals.by_thread[pthread_self()] = function->moment;
    if (is_unchecked()) return;
    if (signals.functions.size() == most_functions_kept) signals.functions.pop_front();
    signals.functions.push_back(function);
    has_host_signals = true;
  });
  host_function = function.get();
}

Footprint end_host_function() {
  const HostFunction& function = *std::exchange(host_function, nullptr);
  with_signals([] { signals.by_thread.erase(pthread_self()); });
  return {function.plain.reads.ranges(), function.plain.writes.ranges(),
          function.synchronized.reads.ranges(), function.synchronized.writes.ranges()};
}

void note_function_access(const Access& access) {
  HostFunction& function = *host_function;
  const auto frame = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  if (access.address >= frame && access.address < function.stack_top) return;
  count_poll(function, access);
  if (is_unchecked()) return;
  const bool is_synchronized = access.is_atomic || function.locks_held > 0;
  auto& accesses = is_synchronized ? function.synchronized : function.plain;
  with_signals([&] {
    Intervals& runs = access.is_write ? accesses.writes : accesses.reads;
    const std::size_t bytes_before = runs.add(access.address, access.bytes);
    if (is_synchronized ? access.is_write : bytes_before <= most_flag_bytes)
      watch(access.address, access.bytes);
  });
}

void forget_finished_functions() {
  if (!has_host_signals) return;
  with_signals([] {
    signals.functions.remove_if(
        [](const auto& function) { return has_host_passed(function->stream, function->serial); });
    if (!signals.functions.empty()) return;
    has_host_signals = false;
    signals.by_object.clear();
    signals.by_channel.clear();
    for (auto& word : watched_words) word.store(false, std::memory_order_relaxed);
  });
}

void note_thread_access(const Access& access) {
  if (access.is_atomic && access.is_write) return signal_through(access.address);
  if (!is_watched(access.address)) return;
  hear_last_volatile_read();
  const bool is_ordinary_memory = owner_of(access.address) == nullptr;
  std::optional<FunctionRace> race;
  with_signals([&] {
    if (!access.is_write)
      hear_flags({access.address, access.address + access.bytes}, is_ordinary_memory);
    if (is_ordinary_memory && !access.is_atomic) race = find_function_race(access);
  });
  if (race) report_function_race(access, *race);
}

void note_volatile_read(std::uintptr_t address) {
  if (last_volatile_read != address) hear_last_volatile_read();
  last_volatile_read = address;
}

void hear_last_volatile_read() {
  const std::uintptr_t address = std::exchange(last_volatile_read, 0);
  if (address == 0 || !is_watched(address)) return;
  const bool is_ordinary_memory = owner_of(address) == nullptr;
  with_signals([&] { hear_flags({address, address + 1}, is_ordinary_memory); });
}

void signal_through(std::uintptr_t object) {
  if (!has_host_signals) return;
  hear_last_volatile_read();
  with_signals([&] {
    const Moment known = own_knowledge();
    if (known.done.empty()) return;
    signals.by_object[object].advance_to(known);
    watch(object, 1);
  });
}

void hear_through(std::uintptr_t object) {
  if (has_host_signals && is_watched(object)) with_signals([&] { hear_object(object); });
}

void send_units(std::uintptr_t channel, std::size_t units) {
  if (!has_host_signals) return;
  hear_last_volatile_read();
  with_signals([&] {
    Moment known = own_knowledge();
    const auto is_news = [&](const auto& f) { return known.follows(f->stream, f->serial); };
    if (std::any_of(signals.functions.begin(), signals.functions.end(), is_news))
      signals.by_channel[channel].push_back({units, std::move(known)});
  });
}

// Units that were sent unseen may be ahead, so a receiver also hears what earlier receivers did.
void receive_units(std::uintptr_t channel, std::size_t units) {
  if (!has_host_signals) return;
  with_signals([&] {
    for (auto& queue = signals.by_channel[channel]; units > 0 && !queue.empty();) {
      SentUnits& first = queue.front();
      signals.by_object[channel].advance_to(first.moment);
      const std::size_t taken = std::min(units, first.count);
      units -= taken;
      if ((first.count -= taken) == 0) queue.pop_front();
    }
    hear_object(channel);
  });
}

void hear_of_all_units() {
  if (!has_host_signals) return;
  with_signals([] {
    for (const auto& [channel, queue] : signals.by_channel) {
      if (!queue.empty()) hear(queue.front().moment);
    }
  });
}

void start_thread(const std::function<bool(pthread_t&)>& start) {
  hear_last_volatile_read();
  std::exception_ptr failure;
  with_signals([&] {
    try {
      if (pthread_t thread{}; start(thread)) signals.by_thread[thread] = own_knowledge();
    } catch (...) {
      failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
}

void note_joined_thread(pthread_t thread) {
  with_signals([&] {
    // Its number may already be a new thread's, so the entry stays.
    const auto found = signals.by_thread.find(thread);
    if (found != signals.by_thread.end()) hear(found->second);
  });
}

Moment heard_by_this_thread() {
  hear_last_volatile_read();
  Moment known;
  with_signals([&] { known = own_knowledge(); });
  return known;
}

void tell_all_threads(const Moment& moment) {
  with_signals([&] { learn(signals.heard_by_all, moment); });
}

}  // namespace cpu_device::detail
