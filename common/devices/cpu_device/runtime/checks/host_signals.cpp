#include "checks/host_signals.hpp"

#include <pthread.h>

#include "checks/stream_races.hpp"

namespace cpu_device::detail {
namespace {

constexpr std::size_t most_flag_bytes = 64;  // more is data, and reading it early is a mistake
constexpr std::size_t host_stack_bytes = 8 << 20;

struct Signal {
  pthread_t issuer;
  Moment moment;
  Ranges flags;
};

auto& signals_by_serial = *new std::map<std::uint64_t, Signal>;

// Spares most reads the lock.
std::atomic<bool>& may_be_flag(std::uintptr_t address) {
  static std::array<std::atomic<bool>, 4096> words;
  return words[address / 16 % words.size()];
}

template <typename Test>
void hear_signals_if(Test test) {
  bool has_heard = false;
  for (const auto& [serial, signal] : signals_by_serial) {
    if (!test(signal)) continue;
    timeline.host.advance_to(signal.moment);
    has_heard = true;
  }
  if (has_heard) pending_work_changed();
}

}  // namespace

std::atomic<bool> has_host_signals{false};

void note_host_signal(const Stream& stream) {
  const Work& work = stream.pending.back();
  Signal& signal = signals_by_serial[work.serial] = {pthread_self(), stream.tail, {}};
  const auto frame = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  for (const auto [begin, end] : work.footprint.writes.list()) {
    const bool is_its_own_variable = frame - begin < host_stack_bytes;
    if (is_its_own_variable || end - begin > most_flag_bytes || owner_of(begin) != nullptr)
      continue;
    signal.flags.add(begin, end - begin);
    for (std::uintptr_t byte = begin; byte < end; ++byte) may_be_flag(byte) = true;
    has_host_signals = true;
  }
}

void note_host_read(std::uintptr_t address, std::size_t bytes) {
  if (!may_be_flag(address) || is_in_host_function()) return;
  const std::lock_guard lock(runtime_mutex());
  hear_signals_if([&](const Signal& signal) {
    return signal.flags.overlap({address, address + bytes}).has_value();
  });
}

void note_host_atomic(const volatile void* flag, std::size_t bytes, bool is_read, bool is_write) {
  const auto address = reinterpret_cast<std::uintptr_t>(flag);
  if (is_read && has_host_signals) note_host_read(address, bytes);
  if (is_write && is_in_host_function() && owner_of(address) == nullptr) {
    host_function_footprint->writes.add(address, bytes);
  }
}

void hear_other_threads() {
  hear_signals_if(
      [](const Signal& signal) { return pthread_equal(signal.issuer, pthread_self()) == 0; });
}

void forget_heard_signals() {
  if (signals_by_serial.empty()) return;
  std::map<std::uint64_t, Signal> unheard;
  for (const auto& [handle, stream] : all_streams()) {
    for (const Work& work : stream.pending) {
      if (work.engine != Engine::host || host_moment().follows(stream.number, work.serial))
        continue;
      unheard.insert(signals_by_serial.extract(work.serial));
    }
  }
  signals_by_serial.swap(unheard);
  if (signals_by_serial.empty()) has_host_signals = false;
}

}  // namespace cpu_device::detail
