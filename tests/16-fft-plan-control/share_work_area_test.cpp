#include <algorithm>
#include <device_memory.hpp>
#include <harness/fft_picture.hpp>
#include <plan_handle.hpp>

#include "support.hpp"

namespace exercise {
void plan_level(cufftHandle plan, int width, int height, int channels, std::size_t pitch_bytes);
DeviceMemory<std::byte> share_work_area(const std::vector<cufftHandle>& plans);
}  // namespace exercise

using namespace harness;
using exercise::PlanHandle;
using support::check;

namespace {

DeviceImage<float> stacked(const Signals& planes) {
  img::Image<float> stack(planes.n[1], planes.n[0] * planes.batch, 1);
  stack.samples = elements<float>(planes);
  return DeviceImage<float>::pitched(stack);
}

// The test's own plans, one for each length of row, share an area and are then executed.
void share_among(const std::vector<int>& lengths) {
  const std::vector<PlanHandle> owners(lengths.size());
  std::vector<cufftHandle> plans;
  std::size_t largest_bytes = 0;
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    plans.push_back(owners[i].get());
    std::size_t bytes = 0;
    check(cufftSetAutoAllocation(plans[i], 0));
    check(cufftMakePlan1d(plans[i], lengths[i], CUFFT_R2C, 1, &bytes));
    largest_bytes = std::max(largest_bytes, bytes);
  }

  const auto area = exercise::share_work_area(plans);
  require((area != nullptr) == (largest_bytes > 0),
          fmt::format("The hungriest plan needs {} bytes, and the area returned is {}null.",
                      largest_bytes, area ? "not " : ""));
  for (std::size_t i = 0; i < lengths.size(); ++i) support::require_plan_of(plans[i], {lengths[i]});

#ifdef WORKBOOK_CPU_DEVICE
  if (const auto allocation = cpu_device::allocation_at(area.get())) {
    require_equal(allocation->bytes, largest_bytes, "The size of the area in bytes",
                  "Plans that take turns need the largest of their sizes, not the sum.");
  }
#endif
}

// Each of the three levels is half as large as the one before, rounded up.
void transform_pyramid(Size size, int channels) {
  std::vector<Signals> levels;
  for (; levels.size() < 3; size = {(size.width + 1) / 2, (size.height + 1) / 2}) {
    levels.push_back(real_signals({size.height, size.width}, channels));
  }
  const DeviceImage<float> images[] = {stacked(levels[0]), stacked(levels[1]), stacked(levels[2])};
  const PlanHandle owners[3];
  std::vector<cufftHandle> plans;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    plans.push_back(owners[i].get());
    exercise::plan_level(plans[i], levels[i].n[1], levels[i].n[0], channels,
                         images[i].pitch_bytes());
  }
  const auto area = exercise::share_work_area(plans);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    support::require_half_spectrum(plans[i], images[i].data(), levels[i]);
  }
}

}  // namespace

TEST_CASE("the spectra of a pyramid") {
  trial("3 channels of 30x22, 15x11 and 8x6", [] { transform_pyramid({30, 22}, 3); });
  with_drawn_shape(transform_pyramid);
}

TEST_CASE("one area, as large as the hungriest plan needs") {
  trial("the hungriest in the middle", [] { share_among({16, support::hungry_size, 30}); });
  trial("small plans", [] { share_among({16, 30}); });
  trial("no plans", [] { share_among({}); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("planning allocates no work area") {
  trial("", [] {
    const auto free_bytes = [] {
      std::size_t free = 0;
      std::size_t total = 0;
      check(cudaMemGetInfo(&free, &total));
      return free;
    };
    const PlanHandle plan;
    const std::size_t before = free_bytes();
    exercise::plan_level(plan.get(), 30, 22, 3, 512);
    const int plans = cpu_device::calls("cufftMakePlanMany") +
                      cpu_device::calls("cufftMakePlanMany64") +
                      cpu_device::calls("cufftXtMakePlanMany");
    require(plans > 0, "cufftMakePlanMany is never called. It plans all the channels at once.");
    require(free_bytes() == before,
            "The plan allocated a work area of its own. Turn that off before the plan is made.");
    require_call("cufftSetAutoAllocation", "Without it, planning allocates a work area.");
  });
}
#endif

PICTURE_OF_PASS {
  const Signals levels[] = {scene_signals(Scene::marbles, 3, {180, 120}),
                            scene_signals(Scene::marbles, 3, {90, 60})};
  const DeviceImage<float> images[] = {stacked(levels[0]), stacked(levels[1])};
  const PlanHandle plans[2];
  for (const int i : {0, 1}) {
    exercise::plan_level(plans[i].get(), levels[i].n[1], levels[i].n[0], 3,
                         images[i].pitch_bytes());
  }
  const auto area = exercise::share_work_area({plans[0].get(), plans[1].get()});
  for (const int i : {0, 1}) {
    const Signals bins(Holds::half_spectrum, levels[i].n, 3);
    const auto spectra = DeviceArray<cufftComplex>::poisoned(bins.values.size());
    check(cufftExecR2C(plans[i].get(), images[i].data(), spectra.data()));
    show_signals(fmt::format("level {} of a pyramid", i), levels[i]);
    show_signals("its half spectra", spectra.download(), bins);
  }
}
