#include "recorder.hpp"

#include <cstdlib>

#include "record.hpp"

namespace cpu_device {
namespace detail {

Recorder* const recorder = []() -> Recorder* {
  const char* profile = std::getenv(profile_variable);
  const char* trace = std::getenv(trace_variable);
  if (profile == nullptr && trace == nullptr) return nullptr;
  open_recording(profile != nullptr ? profile : trace);
  return profile != nullptr ? new_profiler() : new_tracer();
}();

}  // namespace detail

void record_trial(const std::string& title) {
  if (detail::recorder == nullptr) return;
  const std::lock_guard lock(detail::runtime_mutex());
  detail::Record("trial").add("title", title).write();
  detail::recorder->on_trial();
}

void record_wrong_sample(const WrongSample& sample) {
  if (detail::recorder == nullptr) return;
  const std::lock_guard lock(detail::runtime_mutex());
  detail::recorder->on_wrong_sample(sample);
}

}  // namespace cpu_device
