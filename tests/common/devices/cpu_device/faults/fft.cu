// Mistakes with cuFFT, to which it answers CUFFT_SUCCESS.
#include <cufft.h>

#include "twins.hpp"

// A prime, for which real cuFFT needs a work area too.
constexpr int n = 10007;
constexpr int bins = n / 2 + 1;

struct Signals : Numbers<float> {
  explicit Signals(int complex_count) : Numbers(std::size_t{2} * complex_count) {}
  operator cufftComplex*() const {
    return reinterpret_cast<cufftComplex*>(static_cast<float*>(*this));
  }
  cufftComplex* from(int element) const { return static_cast<cufftComplex*>(*this) + element; }
};

struct Plan {
  Plan() { cufftCreate(&handle); }
  explicit Plan(cufftType type, int batch = 1) { cufftPlan1d(&handle, n, type, batch); }
  Plan(cufftType type, int idist, int odist, int batch) {
    int size = n;
    cufftPlanMany(&handle, 1, &size, &size, 1, idist, &size, 1, odist, type, batch);
  }
  ~Plan() {
    cudaDeviceSynchronize();
    cufftDestroy(handle);
  }
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;

  operator cufftHandle() const { return handle; }
  cufftHandle handle = 0;
};

// A plan that leaves its work area to the caller.
struct BarePlan : Plan {
  BarePlan() {
    cufftSetAutoAllocation(handle, 0);
    cufftMakePlan1d(handle, n, CUFFT_C2C, 1, &work_bytes);
  }
  std::size_t work_bytes = 0;
};

CASE(spectrum_one_short) {
  const Numbers<float> in(n);
  const Signals out(faulty ? n / 2 : bins);
  // spectrum_one_short finds out-of-bounds: cufftExecR2C has too small an output buffer
  cufftExecR2C(Plan(CUFFT_R2C), in, out);
}

CASE(batch_beyond_the_input) {
  const Signals in(faulty ? n : 2 * n);
  const Signals out(2 * n);
  const Plan plan(CUFFT_C2C, 2);
  // batch_beyond_the_input finds out-of-bounds: cufftExecC2C has too small an input buffer
  cufftExecC2C(plan, in, out, CUFFT_FORWARD);
}

CASE(pitch_ignored) {
  cufftComplex* rows = nullptr;
  std::size_t pitch = 0;
  cudaMallocPitch(&rows, &pitch, n * sizeof(cufftComplex), 2);
  const Signals in(2 * n);
  const Plan plan(CUFFT_C2C, n, faulty ? n : static_cast<int>(pitch / sizeof(cufftComplex)), 2);
  // pitch_ignored finds padding: cufftExecC2C runs into row padding
  cufftExecC2C(plan, in, rows, CUFFT_FORWARD);
  cudaFree(rows);
}

CASE(outputs_overlap) {
  const Signals in(2 * n);
  const Signals out(2 * n);
  const Plan plan(CUFFT_C2C, n / 2, faulty ? n / 2 : n, 2);
  // outputs_overlap finds fft-overlap: cufftExecC2C has outputs that overlap
  cufftExecC2C(plan, in, out, CUFFT_FORWARD);
}

CASE(embed_exchanged) {
  int size[] = {4, 8};
  int embed[] = {faulty ? 8 : 4, faulty ? 4 : 8};
  cufftHandle plan = 0;
  // embed_exchanged finds fft-overlap: cufftPlanMany is given rows that overlap
  cufftPlanMany(&plan, 2, size, embed, 1, 32, size, 1, 32, CUFFT_C2C, 1);
  cufftDestroy(plan);
}

CASE(in_place_without_padding) {
  const Signals data(2 * bins);
  const Plan plan(CUFFT_R2C, faulty ? n - 1 : 2 * bins, bins, 2);
  // in_place_without_padding finds fft-overlap: cufftExecR2C overwrites input that it still needs
  cufftExecR2C(plan, data, data);
}

CASE(nearly_in_place) {
  const Signals data(2 * n);
  const Plan plan(CUFFT_C2C);
  // nearly_in_place finds fft-overlap: cufftExecC2C overwrites input that it still needs
  cufftExecC2C(plan, data, data.from(faulty ? 2 : n), CUFFT_FORWARD);
}

CASE(exec_of_another_type) {
  const Signals in(n);
  const Signals out(n);
  const Plan plan(faulty ? CUFFT_C2C : CUFFT_R2C);
  // exec_of_another_type finds fft-type: cufftExecR2C is given a plan of another type
  cufftExecR2C(plan, in, out);
}

CASE(spectrum_used_twice) {
  const Signals signal(bins);
  const Signals spectrum(bins);
  const Plan inverse(CUFFT_C2R);
  cufftExecC2R(inverse, spectrum, signal);
  if (!faulty) cufftExecR2C(Plan(CUFFT_R2C), signal, spectrum);
  // spectrum_used_twice finds fft-consumed: cufftExecC2R reads an input that C2R consumed
  cufftExecC2R(inverse, spectrum, signal);
}

CASE(input_never_written) {
  cufftComplex* data = nullptr;
  cudaMalloc(&data, n * sizeof(cufftComplex));
  cudaMemset(data, 0, faulty ? n : n * sizeof(cufftComplex));
  const Plan plan(CUFFT_C2C);
  // input_never_written finds uninitialized: cufftExecC2C reads memory that nothing wrote
  cufftExecC2C(plan, data, data, CUFFT_FORWARD);
  cudaFree(data);
}

CASE(no_work_area) {
  const Signals data(n);
  const BarePlan plan;
  const Numbers<char> work(plan.work_bytes);
  if (!faulty) cufftSetWorkArea(plan, work);
  // no_work_area finds fft-work-area: cufftExecC2C has no work area
  cufftExecC2C(plan, data, data, CUFFT_FORWARD);
}

CASE(small_work_area) {
  const Signals data(n);
  const BarePlan plan;
  const Numbers<char> work(faulty ? plan.work_bytes / 2 : plan.work_bytes);
  cufftSetWorkArea(plan, work);
  // small_work_area finds fft-work-area: cufftExecC2C has too small a work area
  cufftExecC2C(plan, data, data, CUFFT_FORWARD);
}

CASE(work_area_guessed_from_the_data) {
  const Signals data(n);
  const BarePlan plan;
  const Numbers<char> work(faulty ? sizeof(cufftComplex) * 2 * n : plan.work_bytes);
  cufftSetWorkArea(plan, work);
  // work_area_guessed_from_the_data finds fft-work-area: cufftExecC2C has too small a work area
  cufftExecC2C(plan, data, data, CUFFT_FORWARD);
}

CASE(one_plan_in_two_streams) {
  const Signals data(2 * n);
  const Plan first(CUFFT_C2C);
  const Plan second(CUFFT_C2C);
  cudaStream_t streams[2];
  for (auto& stream : streams) cudaStreamCreate(&stream);
  cufftSetStream(first, streams[0]);
  cufftExecC2C(first, data, data, CUFFT_FORWARD);
  const cufftHandle other = faulty ? first.handle : second.handle;
  cufftSetStream(other, streams[1]);
  // one_plan_in_two_streams finds stream-race: race between streams
  cufftExecC2C(other, data.from(n), data.from(n), CUFFT_FORWARD);
  for (auto& stream : streams) cudaStreamDestroy(stream);
}

CASE(plan_never_destroyed) {
  cufftHandle plan = 0;
  // plan_never_destroyed finds leak: plan leak
  cufftPlan1d(&plan, n, CUFFT_C2C, 1);
  if (!faulty) cufftDestroy(plan);
}

CASE(plan_destroyed_too_soon) {
  const Signals data(n);
  cufftHandle plan = 0;
  cufftPlan1d(&plan, n, CUFFT_C2C, 1);
  if (faulty) cufftDestroy(plan);
  // plan_destroyed_too_soon finds use-after-free: cufftExecC2C is given a dead plan
  cufftExecC2C(plan, data, data, CUFFT_FORWARD);
  cudaDeviceSynchronize();
  if (!faulty) cufftDestroy(plan);
}

CASE(signals_that_interleave_do_not_overlap) {
  const Signals data(3 * n);
  cufftHandle plan = 0;
  int size = n;
  cufftPlanMany(&plan, 1, &size, &size, 3, 1, &size, 3, 1, CUFFT_C2C, 3);
  cufftExecC2C(plan, data, data, CUFFT_FORWARD);
  cudaDeviceSynchronize();
  cufftDestroy(plan);
}
