#include <optional>
#include <plan_handle.hpp>

#include "support.hpp"

namespace exercise {
void make_tuned_plan(cufftHandle plan, int width, int height, std::optional<bool> patient);
std::optional<long long> property_of(cufftHandle plan, cufftProperty property);
}  // namespace exercise

using namespace harness;
using exercise::PlanHandle;
using support::check;

namespace {

constexpr cufftProperty jit = NVFFT_PLAN_PROPERTY_INT64_PATIENT_JIT;

bool is_patient(const PlanHandle& plan) {
  long long value = 0;
  check(cufftGetPlanPropertyInt64(plan.get(), jit, &value));
  return value != 0;
}

// The handle comes set to the opposite of what it should end as.
void tune(std::optional<bool> wish, const char* advice) {
  const bool expected = wish.value_or(is_patient(PlanHandle()));
  const PlanHandle plan;
  check(cufftSetPlanPropertyInt64(plan.get(), jit, expected ? 0 : 1));
  const Size size{2 * drawn_int("width", 20, 32), 2 * drawn_int("height", 8, 19)};
  exercise::make_tuned_plan(plan.get(), size.width, size.height, wish);
  require_equal(is_patient(plan), expected, "The plan's PATIENT_JIT", advice);
  support::require_plan_of(plan.get(), {size.height, size.width});
}

}  // namespace

TEST_CASE("a wish is granted") {
  trial("patient", [] { tune(true, "Set it before the plan is made."); });
  trial("not patient", [] { tune(false, "A wish for false is a wish too."); });
}

TEST_CASE("no wish means the default") {
  trial("a handle that other code has set",
        [] { tune(std::nullopt, "Reset it, for the handle may carry an old setting."); });
}

TEST_CASE("reading a property") {
  trial("PATIENT_JIT", [] {
    const PlanHandle plan;
    for (const long long value : {1, 0}) {
      check(cufftSetPlanPropertyInt64(plan.get(), jit, value));
      require(exercise::property_of(plan.get(), jit) == value,
              fmt::format("The property is {}, and property_of does not say so.", value));
    }
  });
  trial("MAX_NUM_HOST_THREADS", [] {
    constexpr cufftProperty threads = NVFFT_PLAN_PROPERTY_INT64_MAX_NUM_HOST_THREADS;
    const PlanHandle plan;
    long long value = 0;
    std::optional<long long> expected;
    if (cufftGetPlanPropertyInt64(plan.get(), threads, &value) == CUFFT_SUCCESS) expected = value;
    require(exercise::property_of(plan.get(), threads) == expected,
            "Give the property's value if cuFFT supports it, and no value if not.");
  });
  trial("a destroyed handle", [] {
    const cufftHandle dead = PlanHandle().get();
    require_throws([&] { exercise::property_of(dead, jit); },
                   "Nothing was thrown. Only CUFFT_NOT_SUPPORTED means that there is no value.");
  });
}
