// What every capstone demands of the method.
#pragma once

#include <harness/launch_checks.hpp>

#include "files.hpp"

namespace capstones {

// Has the answer work on a file of floats with so many channels, and checks the result.
using Job = std::function<void(int channels)>;

inline void require_a_transform() {
#ifdef WORKBOOK_CPU_DEVICE
  harness::require(!cpu_device::counts().transforms.empty(),
                   "No cuFFT transform ran. Go through the spectrum yourself, with FftPlan.");
#endif
}

inline void require_work_on_device([[maybe_unused]] harness::Size size, const Job& job) {
  constexpr int channels = 2;
  harness::require_kernel_does_the_work([&] {
    job(channels);
    require_a_transform();
#ifdef WORKBOOK_CPU_DEVICE
    const cpu_device::Counts& counts = cpu_device::counts();
    const std::size_t result_bytes = sizeof(float) * size.width * size.height * channels;
    harness::require(
        counts.bytes_to_host < result_bytes * 3 / 2,
        fmt::format("{} bytes went to the host, and the result has only {}. Leave images and "
                    "spectra on the device, and work on them with kernels. imwrite needs no d2h().",
                    counts.bytes_to_host, result_bytes));
#endif
  });
}

#ifdef WORKBOOK_CPU_DEVICE
inline void require_plans_made_once(const Job& job) {
  harness::trial("", [&] {
    job(2);
    const std::size_t for_two = cpu_device::counts().plans;
    job(7);
    const std::size_t for_seven = cpu_device::counts().plans - for_two;
    harness::require(
        for_seven <= for_two,
        fmt::format("Two channels took {} cuFFT plans, and seven took {}. Making a plan "
                    "is slow, and one FftPlan transforms all the channels at once.",
                    for_two, for_seven));
  });
}

// `answer` is given a flat picture, and a flat filter to go with it.
inline void require_launches_are_sound(
    const std::function<void(const std::string& in_path, const std::string& filter_path,
                             const std::string& out_path)>& answer,
    harness::Reductions reductions = harness::Reductions::are_judged) {
  harness::require_sound_launches(
      [&](harness::Size size) {
        const auto one = [](int, int, int) { return 1; };
        const Files files;
        answer(files.with("in.tif", tabulate(size, 2, one), Stored::floats),
               files.with("filter.tif", tabulate({3, 3}, 1, one), Stored::floats),
               files.out_path());
      },
      reductions);
}
#endif

}  // namespace capstones
