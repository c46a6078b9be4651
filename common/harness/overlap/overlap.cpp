#include <harness/overlap.hpp>

#ifndef WORKBOOK_CPU_DEVICE

void harness::require_overlap(int /*pieces*/, const std::string& /*noun*/,
                              const std::function<void()>& answer) {
  answer();
}

#else

#include <algorithm>
#include <cmath>
#include <cpu_device/inspect.hpp>
#include <harness/trial.hpp>
#include <map>
#include <set>

namespace harness {
namespace {

using cpu_device::Engine;
using cpu_device::Span;

// With a short kernel, two streams that take turns come to about 0.6, and hiding only the kernel
// behind the copies to about 0.9.
constexpr double largest_share = 0.75;

// A host that has waited is back within a few calls. An allocation keeps it away for longer.
constexpr double longest_return_ms = 0.02;

constexpr int timeline_columns = 64;

const char* const waiting_calls[] = {"cudaDeviceSynchronize", "cudaStreamSynchronize",
                                     "cudaEventSynchronize",  "cudaMemcpy",
                                     "cudaMemcpy2D",          "cudaFree"};

// What the answer made the three engines do, in the order it was queued.
struct Run {
  int pieces;
  std::string noun;
  std::vector<Span> spans = {};
  std::map<std::string, int> waits = {};

  // Something done once, before or after the loop, stalls nothing.
  bool recurs(std::size_t times) const { return 2 * times >= static_cast<std::size_t>(pieces); }

  template <typename Predicate>
  std::size_t count(Predicate predicate) const {
    return std::count_if(spans.begin(), spans.end(), predicate);
  }

  bool is_pageable() const {
    return recurs(count([](const Span& span) { return span.is_pageable; }));
  }
};

struct Times {
  explicit Times(const std::vector<Span>& spans) : start_ms(spans.front().start_ms) {
    for (const Span& span : spans) {
      start_ms = std::min(start_ms, span.start_ms);
      end_ms = std::max(end_ms, span.end_ms);
      serial_ms += span.end_ms - span.start_ms;
    }
  }
  double elapsed_ms() const { return end_ms - start_ms; }

  double start_ms;
  double end_ms = 0;
  double serial_ms = 0;
};

bool is_upload(const Span& span) { return span.engine == Engine::to_device; }
bool is_download(const Span& span) { return span.engine == Engine::to_host; }

// The pipeline starts with its first upload. An upload or two that come before an allocation, and
// before any download, are set-up too.
void drop_set_up(Run& run) {
  std::vector<Span>& spans = run.spans;
  auto first = std::find_if(spans.begin(), spans.end(), is_upload);
  if (first == spans.end()) return;
  const auto download = std::find_if(first, spans.end(), is_download);
  std::size_t earlier_uploads = 0;
  for (auto span = first; span != download && !run.recurs(earlier_uploads); ++span) {
    if (!is_upload(*span)) continue;
    if (span->allocations > first->allocations) first = span;
    ++earlier_uploads;
  }
  spans.erase(spans.begin(), first);
}

// Likewise a step or two that follow the last piece and an allocation, such as fetching totals.
void drop_teardown(Run& run) {
  std::vector<Span>& spans = run.spans;
  const auto last_upload = std::find_if(spans.rbegin(), spans.rend(), is_upload).base();
  const auto download = std::find_if(last_upload, spans.end(), is_download);
  const auto rest = std::find_if(download, spans.end(), [&](const Span& span) {
    return span.allocations > download->allocations;
  });
  if (!run.recurs(spans.end() - rest)) spans.erase(rest, spans.end());
}

Run record_run(int pieces, const std::string& noun, const std::function<void()>& answer) {
  Run run{pieces, noun};
  const std::size_t earlier_spans = cpu_device::counts().work.size();
  for (const char* call : waiting_calls) run.waits[call] = -cpu_device::calls(call);
  answer();
  for (const char* call : waiting_calls) run.waits[call] += cpu_device::calls(call);
  const std::vector<Span>& work = cpu_device::counts().work;
  for (std::size_t i = earlier_spans; i < work.size(); ++i) {
    if (work[i].engine != Engine::host) run.spans.push_back(work[i]);
  }
  drop_set_up(run);
  drop_teardown(run);
  return run;
}

// Each step gets at least one column. An engine's steps are shared out evenly among the pieces.
std::string draw_engine(const Run& run, const Times& times, Engine engine) {
  const auto column_of = [&](double ms) {
    return static_cast<int>(
        std::lround((ms - times.start_ms) / times.elapsed_ms() * timeline_columns));
  };
  const std::size_t steps = run.count([&](const Span& span) { return span.engine == engine; });
  std::string row(timeline_columns, '.');
  if (steps == 0) return row;
  std::size_t step = 0;
  for (const Span& span : run.spans) {
    if (span.engine != engine) continue;
    const char digit = static_cast<char>('0' + step++ * run.pieces / steps % 10);
    const int first = std::min(column_of(span.start_ms), timeline_columns - 1);
    const int width = std::max(column_of(span.end_ms) - first, 1);
    row.replace(first, width, width, digit);
  }
  return row;
}

std::string draw_timeline(const Run& run, const Times& times) {
  return fmt::format(
      "  upload   {}\n  kernel   {}\n  download {}\n"
      "           time runs to the right; digits are {}s, dots are idle",
      draw_engine(run, times, Engine::to_device), draw_engine(run, times, Engine::compute),
      draw_engine(run, times, Engine::to_host), run.noun);
}

// For each step that was queued only when the one before was over: how long after. Sorted.
std::vector<double> host_delays_ms(const Run& run) {
  std::vector<double> delays;
  for (std::size_t i = 1; i < run.spans.size(); ++i) {
    const double delay = run.spans[i].queued_ms - run.spans[i - 1].end_ms;
    if (delay >= 0) delays.push_back(delay);
  }
  std::sort(delays.begin(), delays.end());
  return delays;
}

std::string explain_host_delay(const Run& run, const std::vector<double>& delays_ms) {
  const auto long_delays =
      delays_ms.end() - std::upper_bound(delays_ms.begin(), delays_ms.end(), longest_return_ms);
  if (run.recurs(long_delays)) {
    return fmt::format(
        "The engines stand idle while the host is busy between {}s. Is memory allocated inside "
        "the loop? That is slow, and freeing it waits for the whole device.",
        run.noun);
  }
  const auto commonest = std::max_element(run.waits.begin(), run.waits.end(),
                                          [](auto& a, auto& b) { return a.second < b.second; });
  std::string cause = fmt::format(
      "The host waits for what it has just queued, so the next {} is queued too late.", run.noun);
  if (!run.recurs(commonest->second)) return cause;
  return fmt::format("{} {} is called {} times.", cause, commonest->first, commonest->second);
}

std::string likely_cause(const Run& run) {
  if (run.is_pageable()) {
    return "Some copies use pageable memory. However small, such a download makes the host wait, "
           "even with an Async call. Is the host's end of every copy pinned?";
  }
  if (run.recurs(run.count([](const Span& span) { return span.stream == 0; }))) {
    return fmt::format(
        "Each {} has work in the default stream, which takes turns with itself and with every "
        "blocking stream. Does each copy, memset and launch name a stream?",
        run.noun);
  }
  std::set<int> copying_streams;
  for (const Span& span : run.spans) {
    if (span.engine != Engine::compute) copying_streams.insert(span.stream);
  }
  if (copying_streams.size() == 1) {
    return "All the copies are in one stream, and a stream does one thing at a time.";
  }
  if (const auto delays_ms = host_delays_ms(run); run.recurs(delays_ms.size())) {
    return explain_host_delay(run, delays_ms);
  }
  if (run.spans.back().allocations > run.spans.front().allocations) {
    return fmt::format(
        "The engines stand idle while the host allocates. Make every slot, and all other memory, "
        "before the first {} is queued.",
        run.noun);
  }
  return fmt::format(
      "The work is queued in good time, but it waits on the device. Does an upload come after "
      "the download of the {0} before it, in its stream or through an event? Give neighbouring "
      "{0}s memory of their own, and let them pass.",
      run.noun);
}

}  // namespace

void require_overlap(int pieces, const std::string& noun, const std::function<void()>& answer) {
  const Run run = record_run(pieces, noun, answer);
  require(!run.spans.empty(), "Nothing was queued on the device.");
  const Times times(run.spans);
  const double share = times.elapsed_ms() / times.serial_ms;
  // Slow copies hide the other steps well, so their share says nothing.
  if (share <= largest_share && !run.is_pageable()) return;
  const std::string verdict =
      share <= largest_share
          ? fmt::format("The {}s are copied the slow way.", noun)
          : fmt::format(
                "The {}s overlap too little. They take {:.0f}% of the time of their steps "
                "laid end to end, and should take at most {:.0f}%.",
                noun, 100 * share, 100 * largest_share);
  fail_as_slow(fmt::format("{} These are {:.2f} ms of the simulated clock:\n{}\n{}", verdict,
                           times.elapsed_ms(), draw_timeline(run, times), likely_cause(run)));
}

}  // namespace harness

#endif
