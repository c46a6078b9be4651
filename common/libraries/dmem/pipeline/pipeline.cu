// A stream for each of the card's three engines, and the events that hand a frame along them.
#include <algorithm>
#include <dmem/cuda_check.hpp>
#include <dmem/detail/pipeline_core.hpp>
#include <type_traits>
#include <vector>

namespace dmem::detail {
namespace {

// wait() can tell this many of the latest frames apart, however shallow the ring of images is.
constexpr int fewest_arrivals = 64;

template <typename Handle>
using Owner = std::unique_ptr<std::remove_pointer_t<Handle>, cudaError_t (*)(Handle)>;

Owner<cudaStream_t> make_stream() {
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return {stream, cudaStreamDestroy};
}

Owner<cudaEvent_t> make_event() {
  cudaEvent_t event = nullptr;
  CUDA_CHECK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
  return {event, cudaEventDestroy};
}

struct DeviceImage {
  DeviceImage(Shape shape, std::size_t sample_bytes) : planes{nullptr, 0, shape, sample_bytes} {
    CUDA_CHECK(cudaMallocPitch(&planes.ptr, &planes.pitch_bytes, planes.row_bytes(), shape.rows()));
    memory.reset(planes.ptr);
  }

  Planes planes;
  Owner<void*> memory{nullptr, cudaFree};
};

struct Slot {
  DeviceImage in;
  DeviceImage out;
  Owner<cudaEvent_t> uploaded = make_event();
  Owner<cudaEvent_t> worked = make_event();
};

}  // namespace

struct PipelineCore::State {
  Slot& slot_of(std::int64_t frame) { return slots[frame % slots.size()]; }
  cudaEvent_t arrival_of(std::int64_t frame) { return arrivals[frame % arrivals.size()].get(); }

  // Waiting for an event that was never recorded does nothing, which suits a slot's first frame.
  void queue(void* in, void* out, const Work& work) {
    const Slot& slot = slot_of(pushed);
    const std::int64_t slots_last_frame = pushed - static_cast<std::int64_t>(slots.size());

    CUDA_CHECK(cudaStreamWaitEvent(up.get(), slot.worked.get()));
    copy_rows(slot.in.planes, in, cudaMemcpyHostToDevice, up.get());
    CUDA_CHECK(cudaEventRecord(slot.uploaded.get(), up.get()));

    CUDA_CHECK(cudaStreamWaitEvent(compute.get(), slot.uploaded.get()));
    if (slots_last_frame >= 0) {
      CUDA_CHECK(cudaStreamWaitEvent(compute.get(), arrival_of(slots_last_frame)));
    }
    work(slot.in.planes, slot.out.planes, compute.get());
    check(cudaGetLastError(), "the work given to Pipeline::push", __FILE__, __LINE__);
    CUDA_CHECK(cudaEventRecord(slot.worked.get(), compute.get()));

    CUDA_CHECK(cudaStreamWaitEvent(down.get(), slot.worked.get()));
    copy_rows(slot.out.planes, out, cudaMemcpyDeviceToHost, down.get());
    CUDA_CHECK(cudaEventRecord(arrival_of(pushed), down.get()));
  }

  // Each stream by itself, because a frame that was given up half-way has not linked them.
  void drain() const noexcept {
    for (const auto* stream : {&up, &compute, &down}) cudaStreamSynchronize(stream->get());
  }

  Owner<cudaStream_t> up = make_stream();
  Owner<cudaStream_t> compute = make_stream();
  Owner<cudaStream_t> down = make_stream();
  std::vector<Slot> slots;
  std::vector<Owner<cudaEvent_t>> arrivals;  // a ring too: the ends of the latest downloads
  std::int64_t pushed = 0;
  std::int64_t arrived = 0;  // how many frames the host knows to be complete
};

void PipelineCore::DestroyState::operator()(State* state) const noexcept {
  state->drain();
  delete state;
}

PipelineCore::PipelineCore(Shape shape, std::size_t in_sample_bytes, std::size_t out_sample_bytes,
                           int depth) {
  shape.checked_bytes(std::max(in_sample_bytes, out_sample_bytes));
  if (depth < 1) {
    throw std::invalid_argument("a Pipeline cannot have a depth of " + std::to_string(depth) +
                                ": it must be at least 1");
  }
  auto fresh = std::make_unique<State>();
  for (int i = 0; i < depth; ++i) {
    fresh->slots.push_back({{shape, in_sample_bytes}, {shape, out_sample_bytes}});
  }
  for (int i = 0; i < std::max(depth, fewest_arrivals); ++i) {
    fresh->arrivals.push_back(make_event());
  }
  state_.reset(fresh.release());
}

PipelineCore::State& PipelineCore::state(const char* function) const {
  if (!state_) throw std::logic_error(std::string(function) + ": the Pipeline was moved from");
  return *state_;
}

void PipelineCore::require_frame(const void* samples, Shape shape, const char* name) const {
  const Shape wanted = state("push").slots.front().in.planes.shape;
  require_open(samples, name);
  if (shape == wanted) return;
  throw std::invalid_argument(std::string(name) + " is " + shape.text() +
                              ", and the Pipeline was made for " + wanted.text() +
                              " (width x height x channels)");
}

std::int64_t PipelineCore::push(void* in, void* out, const Work& work) {
  State& ring = state("push");
  try {
    ring.queue(in, out, work);
  } catch (...) {
    ring.drain();  // the caller has no number to wait for, and may be about to free `in`
    throw;
  }
  return ring.pushed++;
}

void PipelineCore::wait(std::int64_t frame) {
  State& ring = state("wait");
  if (frame < 0 || frame >= ring.pushed) {
    throw std::invalid_argument("wait: there is no frame " + std::to_string(frame) + " among the " +
                                std::to_string(ring.pushed) + " that were pushed");
  }
  if (frame < ring.arrived) return;
  // If the frame's event has been used again, the oldest that is left comes soonest after it.
  frame = std::max(frame, ring.pushed - static_cast<std::int64_t>(ring.arrivals.size()));
  CUDA_CHECK(cudaEventSynchronize(ring.arrival_of(frame)));
  ring.arrived = frame + 1;
}

void PipelineCore::finish() {
  const std::int64_t pushed = state("finish").pushed;
  if (pushed > 0) wait(pushed - 1);
}

}  // namespace dmem::detail
