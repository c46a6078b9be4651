// The cuFFT plans behind an FftCore, and their work area.
#include <algorithm>
#include <dmem/cufft_check.hpp>

#include "geometry.hpp"

namespace dmem::detail {
namespace {

constexpr std::size_t work_alignment = 256;  // what cudaMalloc promises

cufftType cufft_type(FftType type, bool forward) {
  if (!type.is_real) return type.is_double ? CUFFT_Z2Z : CUFFT_C2C;
  if (forward) return type.is_double ? CUFFT_D2Z : CUFFT_R2C;
  return type.is_double ? CUFFT_Z2D : CUFFT_C2R;
}

// One cuFFT plan, without a work area of its own.
class Handle {
 public:
  Handle() { CUFFT_CHECK(cufftCreate(&plan_)); }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { cufftDestroy(plan_); }

  // Returns the bytes of work area that it needs. `geometry` is a copy, as cuFFT takes no const.
  std::size_t make(FftGeometry geometry, bool forward) {
    FftStorage& in = (forward ? geometry.signal : geometry.spectrum).storage;
    FftStorage& out = (forward ? geometry.spectrum : geometry.signal).storage;
    const int rank = static_cast<int>(geometry.n.size());
    std::size_t bytes = 0;
    type_ = cufft_type(geometry.type, forward);
    CUFFT_CHECK(cufftSetAutoAllocation(plan_, 0));
    CUFFT_CHECK(cufftMakePlanMany64(plan_, rank, geometry.n.data(), in.embed.data(), in.stride,
                                    in.distance, out.embed.data(), out.stride, out.distance, type_,
                                    geometry.batch, &bytes));
    return bytes;
  }

  // The stream is set each time, as a new one may have the handle of one that was destroyed.
  void execute(void* in, void* out, int direction, void* work_area, cudaStream_t stream) {
    CUFFT_CHECK(cufftSetStream(plan_, stream));
    if (work_area != work_area_) CUFFT_CHECK(cufftSetWorkArea(plan_, work_area));
    work_area_ = work_area;
    switch (type_) {
      case CUFFT_R2C:
        return CUFFT_CHECK(cufftExecR2C(plan_, as<float>(in), as<float2>(out)));
      case CUFFT_C2R:
        return CUFFT_CHECK(cufftExecC2R(plan_, as<float2>(in), as<float>(out)));
      case CUFFT_C2C:
        return CUFFT_CHECK(cufftExecC2C(plan_, as<float2>(in), as<float2>(out), direction));
      case CUFFT_D2Z:
        return CUFFT_CHECK(cufftExecD2Z(plan_, as<double>(in), as<double2>(out)));
      case CUFFT_Z2D:
        return CUFFT_CHECK(cufftExecZ2D(plan_, as<double2>(in), as<double>(out)));
      case CUFFT_Z2Z:
        return CUFFT_CHECK(cufftExecZ2Z(plan_, as<double2>(in), as<double2>(out), direction));
    }
  }

 private:
  template <typename T>
  static T* as(void* address) {
    return static_cast<T*>(address);
  }

  cufftHandle plan_ = 0;
  cufftType type_ = CUFFT_C2C;
  void* work_area_ = nullptr;
};

}  // namespace

struct FftCore::State {
  FftGeometry geometry;
  FftDirections directions;
  std::optional<Handle> plans[2] = {};  // forward, and inverse if the first cannot do it
  std::size_t work_bytes = 0;
  bool has_run = false;
  void* work_area = nullptr;
  std::unique_ptr<void, cudaError_t (*)(void*)> own_area{nullptr, cudaFree};

  bool goes(bool forward) const {
    return directions != (forward ? FftDirections::inverse : FftDirections::forward);
  }
  std::optional<Handle>& plan(bool forward) { return plans[!forward && !geometry.is_symmetric]; }
};

void FftCore::DestroyState::operator()(State* state) const noexcept {
  // Queued transforms need their plans. Freeing a work area of our own waits for them too.
  if (state->has_run && !state->own_area) cudaDeviceSynchronize();
  delete state;
}

FftCore::FftCore(FftType type, const FftLayout& layout, const FftOptions& options)
    : state_(new State{{type, layout}, options.directions}) {
  State& made = *state_;
  for (const bool forward : {true, false}) {
    if (!made.goes(forward) || made.plan(forward)) continue;
    const std::size_t bytes = made.plan(forward).emplace().make(made.geometry, forward);
    made.work_bytes = std::max(made.work_bytes, bytes);
  }
  if (options.own_work_area && made.work_bytes > 0) {
    CUDA_CHECK(cudaMalloc(&made.work_area, made.work_bytes));
    made.own_area.reset(made.work_area);
  }
}

FftCore::State& FftCore::state(const char* function) const {
  if (!is_open()) throw std::logic_error(std::string(function) + ": the FFT plan is not open");
  return *state_;
}

long long FftCore::points() const {
  const FftGeometry& geometry = state("points").geometry;
  return geometry.signal.count / geometry.batch;
}

std::size_t FftCore::signal_elements() const {
  return state("signal_elements").geometry.signal.extent;
}

std::size_t FftCore::spectrum_elements() const {
  return state("spectrum_elements").geometry.spectrum.extent;
}

std::size_t FftCore::work_bytes() const { return state("work_bytes").work_bytes; }

void FftCore::use_work_area(void* area, std::size_t bytes) {
  State& open = state("use_work_area");
  if (open.work_bytes == 0) return;
  if (bytes < open.work_bytes) {
    throw std::invalid_argument("use_work_area: the plan needs " + std::to_string(open.work_bytes) +
                                " bytes, and was given " + std::to_string(bytes));
  }
  if (area == nullptr || reinterpret_cast<std::uintptr_t>(area) % work_alignment != 0) {
    throw std::invalid_argument("use_work_area: the address must be a multiple of " +
                                std::to_string(work_alignment) + " bytes, and cannot be null");
  }
  open.own_area.reset();  // which waits for the transforms that use it
  open.work_area = area;
}

void FftCore::run(FftStep step, void* signal, void* spectrum, StreamRef stream) {
  State& open = state(name_of(step));
  const bool forward = step == FftStep::forward;
  if (!open.goes(forward)) {
    throw std::logic_error(std::string(name_of(step)) + ": the plan was made for FftDirections::" +
                           (forward ? "inverse" : "forward") + " only");
  }
  if (open.work_bytes > 0 && open.work_area == nullptr) {
    throw std::logic_error(std::string(name_of(step)) +
                           ": the plan has no work area; call use_work_area first");
  }
  open.geometry.require_fit(step, signal, spectrum);
  open.has_run = true;
  open.plan(forward)->execute(forward ? signal : spectrum, forward ? spectrum : signal,
                              forward ? CUFFT_FORWARD : CUFFT_INVERSE, open.work_area, stream);
  if (step == FftStep::inverse) scale(open.geometry, signal, 1.0 / points(), stream);
}

}  // namespace dmem::detail
