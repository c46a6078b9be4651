#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cufftXt.h>

#include <algorithm>
#include <dmem/cuda_check.hpp>
#include <dmem/cufft_check.hpp>
#include <memory>

#include "variant.hpp"

namespace variants {
namespace {

using harness::Holds;
using harness::Precision;
using harness::Signals;

cufftType type_of(const Variant& v) {
  const cufftType floats[] = {CUFFT_C2C, CUFFT_R2C, CUFFT_C2R};
  const cufftType doubles[] = {CUFFT_Z2Z, CUFFT_D2Z, CUFFT_Z2D};
  return (v.precision == Precision::float64 ? doubles : floats)[static_cast<int>(v.kind)];
}

// Calls `plan` with the eight arguments from `rank` to `odist`.
template <typename Int, typename Plan>
cufftResult with_layout(const Variant& v, const Shape& shape, const Plan& plan) {
  std::vector<Int> n(shape.n.begin(), shape.n.end());
  std::vector<Int> inembed(shape.input.embed.begin(), shape.input.embed.end());
  std::vector<Int> onembed(shape.output.embed.begin(), shape.output.embed.end());
  const bool is_packed = v.layout == Layout::packed;
  return plan(v.rank, n.data(), is_packed ? nullptr : inembed.data(),
              static_cast<Int>(shape.input.stride), static_cast<Int>(shape.input.distance),
              is_packed ? nullptr : onembed.data(), static_cast<Int>(shape.output.stride),
              static_cast<Int>(shape.output.distance));
}

cufftResult make_plan(cufftHandle& plan, const Variant& v, const Shape& shape) {
  const std::vector<int>& n = shape.n;
  const int batch = shape.batch;
  const cufftType type = type_of(v);
  if (v.planner == Planner::plan) {
    if (v.rank == 1) return cufftPlan1d(&plan, n[0], type, batch);
    if (v.rank == 2) return cufftPlan2d(&plan, n[0], n[1], type);
    return cufftPlan3d(&plan, n[0], n[1], n[2], type);
  }
  if (v.planner == Planner::plan_many) {
    return with_layout<int>(
        v, shape, [&](auto... layout) { return cufftPlanMany(&plan, layout..., type, batch); });
  }

  CUFFT_CHECK(cufftCreate(&plan));
  std::size_t bytes = 0;
  if (v.planner == Planner::make_plan) {
    if (v.rank == 1) return cufftMakePlan1d(plan, n[0], type, batch, &bytes);
    if (v.rank == 2) return cufftMakePlan2d(plan, n[0], n[1], type, &bytes);
    return cufftMakePlan3d(plan, n[0], n[1], n[2], type, &bytes);
  }
  if (v.planner == Planner::make_plan_many) {
    return with_layout<int>(v, shape, [&](auto... layout) {
      return cufftMakePlanMany(plan, layout..., type, batch, &bytes);
    });
  }
  if (v.planner == Planner::make_plan_many64) {
    return with_layout<long long>(v, shape, [&](auto... layout) {
      return cufftMakePlanMany64(plan, layout..., type, batch, &bytes);
    });
  }
  const cudaDataType execution = (shape.input.is_complex ? shape.input : shape.output).type;
  return with_layout<long long>(
      v, shape, [&](int rank, auto sizes, auto inembed, auto istride, auto idist, auto... output) {
        return cufftXtMakePlanMany(plan, rank, sizes, inembed, istride, idist, shape.input.type,
                                   output..., shape.output.type, batch, &bytes, execution);
      });
}

template <typename In, typename Out, typename... Direction>
cufftResult call(cufftResult (*exec)(cufftHandle, In*, Out*, Direction...), cufftHandle plan,
                 void* in, void* out, Direction... direction) {
  return exec(plan, static_cast<In*>(in), static_cast<Out*>(out), direction...);
}

cufftResult run(cufftHandle plan, const Variant& v, void* in, void* out, int direction) {
  if (v.planner == Planner::xt) return cufftXtExec(plan, in, out, direction);
  const cufftType type = type_of(v);
  if (type == CUFFT_C2C) return call(cufftExecC2C, plan, in, out, direction);
  if (type == CUFFT_R2C) return call(cufftExecR2C, plan, in, out);
  if (type == CUFFT_C2R) return call(cufftExecC2R, plan, in, out);
  if (type == CUFFT_Z2Z) return call(cufftExecZ2Z, plan, in, out, direction);
  if (type == CUFFT_D2Z) return call(cufftExecD2Z, plan, in, out);
  return call(cufftExecZ2D, plan, in, out);
}

// Where the real part of each value lies, counted in parts, and in the order of Signals::values.
std::vector<std::size_t> places(const Side& side, const Signals& signals) {
  std::vector<std::size_t> result;
  for (int signal = 0; signal < signals.batch; ++signal) {
    for (std::size_t i = 0; i < signals.length(); ++i) {
      result.push_back(side.index_of(signal, i) * (side.is_complex ? 2 : 1));
    }
  }
  return result;
}

template <typename Part>
std::shared_ptr<void> upload(const std::vector<Part>& parts) {
  void* memory = nullptr;
  CUDA_CHECK(cudaMalloc(&memory, parts.size() * sizeof(Part)));
  std::shared_ptr<void> owner(memory, cudaFree);
  CUDA_CHECK(cudaMemcpy(memory, parts.data(), parts.size() * sizeof(Part), cudaMemcpyHostToDevice));
  return owner;
}

// A Part is a real sample or half of a complex one. It converts to and from Wide.
template <typename Part, typename Wide>
Signals execute_in(const Variant& v, const Signals& input, int direction) {
  const Shape shape = shape_of(v);
  const Holds results[] = {Holds::spectrum, Holds::half_spectrum, Holds::real_samples};
  Signals output(results[static_cast<int>(v.kind)], shape.n, shape.batch);
  const std::vector<std::size_t> from = places(shape.input, input);
  const std::vector<std::size_t> to = places(shape.output, output);

  // The gaps hold a value that spoils any transform that reads it.
  const auto part = [](long double value) { return static_cast<Part>(static_cast<Wide>(value)); };
  const std::size_t room = 2 * std::max(shape.input.distance, shape.output.distance);
  std::vector<Part> parts(std::max({from.back() + 2, to.back() + 2, room * shape.batch}),
                          part(999));
  const std::shared_ptr<void> elsewhere = upload(parts);
  for (std::size_t i = 0; i < from.size(); ++i) {
    parts[from[i]] = part(input.values[i].real());
    if (shape.input.is_complex) parts[from[i] + 1] = part(input.values[i].imag());
  }
  const std::shared_ptr<void> in = upload(parts);
  void* out = v.in_place ? in.get() : elsewhere.get();

  cufftHandle plan = 0;
  const cufftResult planned = make_plan(plan, v, shape);
  const std::shared_ptr<void> plan_owner(nullptr, [plan](void*) { cufftDestroy(plan); });
  CUFFT_CHECK(planned);
  CUFFT_CHECK(run(plan, v, in.get(), out, direction));
  CUDA_CHECK(cudaMemcpy(parts.data(), out, parts.size() * sizeof(Part), cudaMemcpyDeviceToHost));
  for (std::size_t i = 0; i < to.size(); ++i) {
    output.values[i].real(static_cast<Wide>(parts[to[i]]));
    if (shape.output.is_complex) output.values[i].imag(static_cast<Wide>(parts[to[i] + 1]));
  }
  return output;
}

}  // namespace

Signals execute(const Variant& v, const Signals& input, int direction) {
  if (v.precision == Precision::half) return execute_in<__half, float>(v, input, direction);
  if (v.precision == Precision::float32) return execute_in<float, float>(v, input, direction);
  if (v.precision == Precision::float64) return execute_in<double, double>(v, input, direction);
  return execute_in<__nv_bfloat16, float>(v, input, direction);
}

}  // namespace variants
