#include "execute/host_functions.hpp"

#include <fmt/core.h>

#include <condition_variable>
#include <filesystem>
#include <list>
#include <thread>
#include <utility>

#include "checks/host_signals.hpp"
#include "checks/stream_races.hpp"
#include "core/findings.hpp"
#include "execute/submit.hpp"

namespace cpu_device::detail {
namespace {

// Not every way of waiting can be seen, so a function that takes this long is left to itself too.
constexpr std::chrono::seconds longest_host_function{1};
constexpr int seconds_until_deadlock = 2;
constexpr int seconds_until_warning = 10;

struct KeptWork {
  Stream* stream;
  Call call;
  std::function<void(Stream&)> run;
};

auto& unfinished_functions = *new std::list<std::shared_ptr<HostFunction>>;
auto& kept_work = *new std::deque<KeptWork>;
auto& progress_made = *new std::condition_variable_any;
bool is_kept_work_running = false;
thread_local bool this_thread_runs_kept_work = false;

bool follows_unfinished_function(const Moment& moment) {
  return std::any_of(unfinished_functions.begin(), unfinished_functions.end(),
                     [&](const auto& f) { return moment.follows(f->stream, f->serial); });
}

template <typename Test>
bool wait_outside_runtime(std::chrono::seconds limit, Test is_done) {
  const Call call = current_call();
  const bool has_come = progress_made.wait_for(runtime_mutex(), limit, is_done);
  current_call() = call;
  return has_come;
}

void run_kept_work() {
  if (std::exchange(is_kept_work_running, true)) return;
  this_thread_runs_kept_work = true;
  while (!kept_work.empty() && !is_held(next_moment(*kept_work.front().stream))) {
    const KeptWork& work = kept_work.front();
    current_call() = work.call;
    try {
      work.run(*work.stream);
    } catch (const Refusal& refusal) {
      raise_fault(refusal.error);  // its call has long returned
    }
    kept_work.pop_front();
  }
  is_kept_work_running = this_thread_runs_kept_work = false;
}

void finish_function(const std::shared_ptr<HostFunction>& function, Stream& stream) {
  Footprint footprint = end_host_function();
  const std::lock_guard lock(runtime_mutex());
  for (Work& work : stream.pending) {
    if (work.serial != function->serial) continue;
    work.footprint = std::move(footprint);
    check_stream_races(stream, function->moment, work);
    ++order_version;
    break;
  }
  unfinished_functions.remove(function);
  run_kept_work();
  progress_made.notify_all();
}

// All host functions wait, and there is no thread that could release them but this one.
bool is_deadlocked() {
  std::error_code error;
  const std::filesystem::directory_iterator threads("/proc/self/task", error);
  const auto others =
      static_cast<std::size_t>(std::distance(threads, {})) - (this_thread_runs_kept_work ? 2 : 1);
  return others == unfinished_functions.size() &&
         std::all_of(unfinished_functions.begin(), unfinished_functions.end(),
                     [](const auto& function) { return function->is_waiting.load(); });
}

template <typename Test>
void wait_until_released(Test is_released) {
  if (is_released()) return;
  int stuck_seconds = 0;
  for (int seconds = 1; !wait_outside_runtime(std::chrono::seconds(1), is_released); ++seconds) {
    if (unfinished_functions.empty()) continue;
    const std::string function = line_suffix(unfinished_functions.front()->call.stack);
    stuck_seconds = !this_thread_runs_kept_work && is_deadlocked() ? stuck_seconds + 1 : 0;
    if (stuck_seconds == seconds_until_deadlock) {
      refuse_program(
          fmt::format(
              "deadlock: {} waits for a host function{}, which waits for this thread. Release "
              "the function before this call. Only a GPU lets other streams, or the rest of "
              "a graph's launch, go on meanwhile",
              current_call().function, function),
          current_call().stack.user_line());
    }
    if (seconds != seconds_until_warning) continue;
    fmt::print(stderr,
               "note: {}{} has waited {} seconds for a host function{}. If that function waits for "
               "this thread, neither will ever go on\n",
               current_call().function, line_suffix(current_call().stack), seconds, function);
  }
}

}  // namespace

void run_host_function(Stream& stream, std::function<void()> body) {
  submit(stream, {Engine::host, 0, {}, "a host function"});
  const auto function = std::make_shared<HostFunction>();
  function->call = current_call();
  function->stream = stream.number;
  function->serial = stream.pending.back().serial;
  function->moment = stream.tail;
  function->on_waiting = [waiter = function.get()] {
    const std::lock_guard lock(runtime_mutex());
    waiter->is_waiting = true;
    progress_made.notify_all();
  };
  std::thread([function, &stream, body = std::move(body)] {
    begin_host_function(function);
    body();
    finish_function(function, stream);
  }).detach();
  unfinished_functions.push_back(function);
  wait_outside_runtime(longest_host_function, [&] {
    return function->is_waiting ||
           std::count(unfinished_functions.begin(), unfinished_functions.end(), function) == 0;
  });
}

bool is_held(const Moment& moment) {
  return (!kept_work.empty() && !this_thread_runs_kept_work) || follows_unfinished_function(moment);
}

bool is_anything_held() { return !kept_work.empty() || !unfinished_functions.empty(); }

void issue(Stream& stream, std::function<void(Stream&)> work) {
  if (!is_anything_held() || !is_held(next_moment(stream))) return work(stream);
  kept_work.push_back({&stream, current_call(), std::move(work)});
}

void wait_while_held(const Moment& moment) {
  wait_until_released([&] { return !is_held(moment); });
}

void wait_while_held(Stream& stream) {
  wait_until_released([&] { return !is_anything_held() || !is_held(next_moment(stream)); });
}

void wait_for_host_functions() {
  wait_until_released([] { return !is_anything_held(); });
}

}  // namespace cpu_device::detail
