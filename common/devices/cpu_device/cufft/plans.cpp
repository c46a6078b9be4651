#include "plans.hpp"

#include <utility>

#include "checks/early_release.hpp"
#include "core/findings.hpp"
#include "state/plans.hpp"
#include "state/timeline.hpp"

namespace cpu_device::detail {
namespace {

constexpr double planning_seconds = 1e-3;

cufftHandle last_handle = 0;

// Only those in live_plans() count: cudaDeviceReset empties that.
auto& plans = *new std::map<cufftHandle, Plan>;

}  // namespace

cufftResult serve_fft(const char* function, Action work) {
  const auto refuse = [](cufftResult result, const std::string& reason) {
    throw Refusal{static_cast<cudaError_t>(result), reason};
  };
  return static_cast<cufftResult>(serve(function, Needs::nothing, [&] {
    try {
      work();
    } catch (const FftRefusal& refusal) {
      refuse(refusal.result, refusal.reason);
    } catch (const std::invalid_argument& error) {  // from fft_layout
      refuse(CUFFT_INVALID_SIZE, error.what());
    } catch (const Refusal& refusal) {
      refuse(refusal.error == cudaErrorMemoryAllocation ? CUFFT_ALLOC_FAILED : CUFFT_EXEC_FAILED,
             refusal.reason);
    }
  }));
}

cufftHandle create_plan() {
  live_plans()[++last_handle] = {current_call()};
  return plans[last_handle].handle = last_handle;
}

void make_plan(Plan& plan, Request request) {
  if (plan.request) {
    throw FftRefusal{CUFFT_INVALID_PLAN,
                     "this handle's plan is already made" + line_suffix(plan.made_at)};
  }
  if (has_sticky_error()) throw FftRefusal{CUFFT_INTERNAL_ERROR, "an earlier kernel failed"};
  if (plan.allocates) {
    plan.own_work_area = &allocate(Space::device, work_bytes_of(request));
    plan.own_work_area->origin.predates_trial = true;  // the plan's leak is the one to report
    plan.work_area = pointer_to(plan.own_work_area->base);
  }
  request.planned_by = current_call().function;
  plan.request = std::move(request);
  plan.made_at = current_call().stack;
  ++counts_of_caller().plans;
  spend_host_time(planning_seconds);
}

void set_work_area(Plan& plan, void* work_area) {
  if (plan.own_work_area != nullptr) release(*std::exchange(plan.own_work_area, nullptr));
  plan.work_area = work_area;
}

void destroy_plan(cufftHandle handle) {
  excuse_if_null(handle);
  set_work_area(find_plan(handle), nullptr);
  check_object_release(object_of_plan(handle), "plan");
  plans.erase(handle);
  live_plans().erase(handle);
}

Plan& find_plan(cufftHandle handle) {
  if (live_plans().count(handle) != 0) return plans[handle];
  if (handle < 1 || handle > last_handle) {
    throw FftRefusal{CUFFT_INVALID_PLAN, "no cufftCreate or cufftPlan call has made this handle"};
  }
  const std::string detail = "the plan was destroyed";
  report_call(Check::use_after_free, "is given a dead plan", detail);
  throw FftRefusal{CUFFT_INVALID_PLAN, detail};
}

Plan& find_made_plan(cufftHandle handle) {
  Plan& plan = find_plan(handle);
  if (plan.request) return plan;
  throw FftRefusal{CUFFT_INVALID_PLAN,
                   "the handle is empty: no cufftMakePlan call has succeeded on it"};
}

}  // namespace cpu_device::detail
