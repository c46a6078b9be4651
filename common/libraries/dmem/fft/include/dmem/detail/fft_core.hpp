// The FFT without its types. All of it is compiled into the library, so that including it is cheap.
#pragma once

#include <dmem/detail/planes_of.hpp>
#include <dmem/fft_types.hpp>

namespace dmem::detail {

struct FftType {
  bool is_real;
  bool is_double;

  std::size_t spectrum_bytes() const { return is_double ? sizeof(double2) : sizeof(float2); }
  std::size_t signal_bytes() const { return is_real ? spectrum_bytes() / 2 : spectrum_bytes(); }
};

template <typename T>
constexpr FftType fft_type_of{FftSample<T>::is_real, FftSample<T>::is_double};

enum class FftStep { forward, inverse, inverse_unscaled };

// What FftPlan and FftPlanMany share.
class FftCore {
 public:
  bool is_open() const noexcept { return state_ != nullptr; }
  void close() noexcept { state_.reset(); }

  // How many samples one transform takes: what inverse() divides by.
  long long points() const;

  std::size_t work_bytes() const;

  // From now on the plan works in this device memory, which must outlive its transforms, and frees
  // its own.
  void use_work_area(void* area, std::size_t bytes);

 protected:
  FftCore() = default;
  FftCore(FftType type, const FftLayout& layout, const FftOptions& options);
  FftCore(FftCore&&) noexcept = default;
  FftCore& operator=(FftCore&&) noexcept = default;
  ~FftCore() = default;

  void run(FftStep step, void* signal, void* spectrum, StreamRef stream);
  std::size_t signal_elements() const;
  std::size_t spectrum_elements() const;

 private:
  struct State;
  struct DestroyState {
    void operator()(State* state) const noexcept;
  };
  State& state(const char* function) const;

  std::unique_ptr<State, DestroyState> state_;
};

// An FftCore that knows which images it fits.
class ImageFft : public FftCore {
 protected:
  ImageFft() = default;
  ImageFft(FftType type, const Planes& image, const Planes& spectrum, FftAxes axes,
           const FftOptions& options);

  void run(FftStep step, const Planes& image, const Planes& spectrum, StreamRef stream);

 private:
  Planes image_{};  // the addresses mean nothing
  Planes spectrum_{};
};

void require_half_spectrum(const Planes& spectrum, int w);
void shift(const Planes& from, const Planes& to, FftAxes axes, bool back, StreamRef stream);
void log_magnitude(const Planes& spectrum, const Planes& logs, FftAxes axes, StreamRef stream);
D_mem<std::uint8_t> spectrum_picture(const Planes& spectrum, int w, FftAxes axes);

}  // namespace dmem::detail
