// The entry points that execute a plan.
#include <cufftXt.h>
#include <fmt/core.h>

#include "buffer_checks.hpp"
#include "callbacks.hpp"
#include "checks/early_release.hpp"
#include "compute.hpp"
#include "core/findings.hpp"
#include "execute/capture.hpp"
#include "execute/submit.hpp"
#include "state/plans.hpp"

namespace cpu_device::detail {
namespace {

// How often the data goes through memory for one dimension. docs/cpu-device.md has the same rule.
int passes_for(long long size) { return rough_part_of(size, 7) == 1 ? 1 : 4; }

double simulated_seconds(const Transform& transform) {
  int passes = 0;
  for (const long long size : transform.n) passes += passes_for(size);
  return 2.0 * passes * static_cast<double>(complex_bytes_of(transform)) / memory_rate;
}

void require_aligned(const FftSide& side, const char* name) {
  const std::size_t alignment = 2 * part_bytes(side.type);
  // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): planning refuses the types that have no size
  if (reinterpret_cast<std::uintptr_t>(side.pointer) % alignment == 0) return;
  throw FftRefusal{
      CUFFT_INVALID_VALUE,
      fmt::format("the {} must start at a multiple of {} bytes, as a complex number does", name,
                  alignment)};
}

void require_direction(const Transform& transform, int direction) {
  const bool may_go_forward = is_complex(transform.output.type);
  const bool may_go_back = is_complex(transform.input.type);
  if (direction == CUFFT_FORWARD ? may_go_forward : direction == CUFFT_INVERSE && may_go_back)
    return;
  throw FftRefusal{CUFFT_INVALID_VALUE,
                   fmt::format("the direction is {}, and for this plan must be {}", direction,
                               !may_go_back      ? "CUFFT_FORWARD"
                               : !may_go_forward ? "CUFFT_INVERSE"
                                                 : "CUFFT_FORWARD or CUFFT_INVERSE")};
}

// It is a finding too, because a GPU lets it pass at the sizes that need no work area.
void require_work_area(const Plan& plan) {
  if (plan.work_area != nullptr) return;
  const std::string reason = fmt::format(
      "the plan was made{} with automatic allocation off, and needs {} bytes from cufftSetWorkArea",
      line_suffix(plan.made_at), work_bytes_of(*plan.request));
  report_call(Check::fft_work_area, "has no work area", reason);
  throw FftRefusal{CUFFT_NO_WORKSPACE, reason};
}

void check_type(const Plan& plan, cufftType called_as) {
  const FftTypes planned{plan.request->input.type, plan.request->output.type};
  const FftTypes called = types_of(called_as);
  if (planned.input == called.input && planned.output == called.output) return;
  report_call(Check::fft_type, "is given a plan of another type",
              fmt::format("the plan was made for {}{}{}. cuFFT goes by the plan, not by the call",
                          part_bytes(planned.input) == 2 ? "16-bit " : "",
                          name_of(layout_of(*plan.request).type), line_suffix(plan.made_at)));
}

// From now on they count as never written.
void mark_unwritten(const Allocation& allocation, std::uintptr_t begin, std::size_t bytes) {
  if (allocation.is_on_device()) std::memset(written_flags(begin), 0, bytes);
}

void mark_results(const Buffer& input, const Buffer& output, const Footprint& used) {
  if (!is_complex(output.type) && input.start != output.start && !is_allowed(Check::fft_consumed)) {
    for (const auto [begin, end] : used.reads.list())
      mark_unwritten(*input.allocation, begin, end - begin);
    input.allocation->consumed = used.reads;
    input.allocation->consumed_at = current_call().stack;
  }
  for (const auto [begin, end] : used.writes.list()) {
    if (output.allocation->is_on_device()) std::memset(written_flags(begin), 1, end - begin);
  }
}

void run_between(const Plan& plan, const Transform& transform, const Buffer& input,
                 const Buffer& output, Stream& stream) {
  // A plan whose output could never fit would take for ever to walk through.
  const bool exceeds_device_memory =
      output.elements() * element_bytes(output.type) > device_memory_bytes;
  if (!check_pointer(input) || !check_pointer(output)) return raise_fault(cudaErrorIllegalAddress);
  if (exceeds_device_memory) {
    check_bounds(plan, output, {});
    return raise_fault(cudaErrorIllegalAddress);
  }
  Footprint used{input.ranges(), output.ranges()};
  const bool input_fits = check_bounds(plan, input, used.reads);
  const bool output_fits = check_bounds(plan, output, used.writes);
  const bool is_input_sound = input_fits && !is_unchecked() && check_written(input, used.reads);
  if (input_fits && output_fits && !is_unchecked()) check_overlap(input, output, used);
  const bool has_work_area = check_work_area(plan, used);

  compute(transform, input, output, is_input_sound);
  if (!is_unchecked()) mark_results(input, output, used);
  if (!is_complex(output.type)) {
    for (const auto [begin, end] : used.reads.list()) used.writes.add(begin, end - begin);
  }
  if (has_work_area) {
    const auto start = reinterpret_cast<std::uintptr_t>(plan.work_area);
    if (plan.own_work_area == nullptr)
      mark_unwritten(*owner_of(start), start, work_bytes_of(transform));
    used.writes.add(start, work_bytes_of(transform));
  }
  used.writes.sort();
  note_object_use(object_of_plan(plan.handle));
  submit(stream, {Engine::compute, simulated_seconds(transform), std::move(used), ""});
}

void run(const Plan& plan, const Transform& transform, Stream& stream) {
  if (live_plans().count(plan.handle) == 0) {  // since a graph captured this
    report_call(Check::use_after_free, "runs a dead plan",
                "the plan was destroyed. Keep it until the last launch of the graph has finished");
    return raise_fault(cudaErrorIllegalAddress);
  }
  std::optional<CallbackBuffer> loaded;
  std::optional<CallbackBuffer> to_store;
  if (plan.load.kernel != nullptr)
    loaded.emplace(plan.load, transform, transform.input).call(stream);
  if (plan.store.kernel != nullptr) to_store.emplace(plan.store, transform, transform.output);
  if (has_faulted()) return;
  run_between(plan, transform, loaded ? loaded->packed() : Buffer(transform, transform.input),
              to_store ? to_store->packed() : Buffer(transform, transform.output), stream);
  if (to_store && !has_faulted()) to_store->call(stream);
}

cufftResult execute(const char* function, cufftHandle handle, std::optional<cufftType> called_as,
                    void* in, void* out, int direction) {
  return serve_fft(function, [&] {
    const Plan& plan = find_made_plan(handle);
    Transform transform = *plan.request;
    if (called_as) check_type(plan, *called_as);
    require_direction(transform, direction);
    transform.function = function;
    transform.direction = direction;
    transform.input.pointer = in;
    transform.output.pointer = out;
    for (FftSide* side : {&transform.input, &transform.output}) {
      const Allocation* owner = owner_of(reinterpret_cast<std::uintptr_t>(side->pointer));
      side->allocation_bytes = owner != nullptr ? owner->bytes : 0;
    }
    transform.work_area = plan.work_area;
    require_aligned(transform.input, "input");
    require_aligned(transform.output, "output");
    require_work_area(plan);
    enqueue(plan.stream, {cudaGraphNodeTypeKernel, [plan, transform](Stream& stream) mutable {
                            transform.stream = stream.number;
                            if (!findings_are_printed())
                              counts_of_caller().transforms.push_back(transform);
                            if (!trial().kernels_muted && !has_faulted())
                              run(plan, transform, stream);
                          }});
  });
}

}  // namespace
}  // namespace cpu_device::detail

using cpu_device::detail::execute;

cufftResult cufftExecC2C(cufftHandle plan, cufftComplex* in, cufftComplex* out, int direction) {
  return execute(__func__, plan, CUFFT_C2C, in, out, direction);
}
cufftResult cufftExecR2C(cufftHandle plan, cufftReal* in, cufftComplex* out) {
  return execute(__func__, plan, CUFFT_R2C, in, out, CUFFT_FORWARD);
}
cufftResult cufftExecC2R(cufftHandle plan, cufftComplex* in, cufftReal* out) {
  return execute(__func__, plan, CUFFT_C2R, in, out, CUFFT_INVERSE);
}
cufftResult cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex* in, cufftDoubleComplex* out,
                         int direction) {
  return execute(__func__, plan, CUFFT_Z2Z, in, out, direction);
}
cufftResult cufftExecD2Z(cufftHandle plan, cufftDoubleReal* in, cufftDoubleComplex* out) {
  return execute(__func__, plan, CUFFT_D2Z, in, out, CUFFT_FORWARD);
}
cufftResult cufftExecZ2D(cufftHandle plan, cufftDoubleComplex* in, cufftDoubleReal* out) {
  return execute(__func__, plan, CUFFT_Z2D, in, out, CUFFT_INVERSE);
}
cufftResult cufftXtExec(cufftHandle plan, void* in, void* out, int direction) {
  return execute(__func__, plan, {}, in, out, direction);
}
