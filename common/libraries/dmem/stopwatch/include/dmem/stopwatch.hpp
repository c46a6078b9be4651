// Stopwatch: times the device's work with a pair of events.
#pragma once

#include <dmem/cuda_check.hpp>
#include <memory>
#include <ostream>
#include <string>
#include <type_traits>

namespace dmem {

class Stopwatch {
 public:
#ifdef CPU_DEVICE_RUNTIME
  static constexpr bool is_simulated = true;
#else
  static constexpr bool is_simulated = false;
#endif

  // Neither waits. What is timed is the work that `stream` does between the two.
  void start(cudaStream_t stream = nullptr) {
    CUDA_CHECK(cudaEventRecord(start_.get(), stream));
    stream_ = stream;
    state_ = State::running;
  }

  void stop() {
    if (state_ != State::running) throw std::logic_error("Stopwatch: stop() comes after start()");
    CUDA_CHECK(cudaEventRecord(stop_.get(), stream_));
    state_ = State::stopped;
  }

  // Waits for the timed work to end.
  float elapsed_ms() const {
    if (state_ != State::stopped)
      throw std::logic_error("Stopwatch: there is no time before stop()");
    float ms = 0;
    CUDA_CHECK(cudaEventSynchronize(stop_.get()));
    CUDA_CHECK(cudaEventElapsedTime(&ms, start_.get(), stop_.get()));
    return ms;
  }

  // One line: "LABEL: 1.25 ms".
  void print(std::ostream& out, const std::string& label) const {
    const float ms = elapsed_ms();
    out << label << ": " << ms << (is_simulated ? " ms (simulated)\n" : " ms\n");
  }

 private:
  enum class State { unused, running, stopped };
  struct DestroyEvent {
    void operator()(cudaEvent_t event) const { cudaEventDestroy(event); }
  };
  using Event = std::unique_ptr<std::remove_pointer_t<cudaEvent_t>, DestroyEvent>;

  static Event make_event() {
    cudaEvent_t event = nullptr;
    CUDA_CHECK(cudaEventCreate(&event));
    return Event(event);
  }

  Event start_ = make_event();
  Event stop_ = make_event();
  cudaStream_t stream_ = nullptr;
  State state_ = State::unused;
};

}  // namespace dmem
