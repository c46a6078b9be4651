#include <cufft.h>

#include <deque>
#include <harness/cuda.hpp>
#include <harness/device_array.hpp>
#include <harness/fft.hpp>
#include <harness/fft_picture.hpp>

namespace exercise {
void transform_frames(const std::vector<cufftComplex*>& frames, int width, int height);
}

using namespace harness;

namespace {

void transform(Size size, int frames) {
  std::vector<Signals> inputs;
  std::deque<DeviceArray<cufftComplex>> arrays;
  std::vector<cufftComplex*> pointers;
  for (int frame = 0; frame < frames; ++frame) {
    inputs.push_back(complex_signals({size.width}, size.height));
    pointers.push_back(arrays.emplace_back(elements<cufftComplex>(inputs.back())).data());
  }
  exercise::transform_frames(pointers, size.width, size.height);
  for (int frame = 0; frame < frames; ++frame) {
    SignalOptions options;
    options.what = fmt::format("frame {}", frame);
    options.before = &inputs[frame];
    require_signals(arrays[frame].download(), forward_dft(inputs[frame]), options);
  }
}

}  // namespace

TEST_CASE("a tall frame") {
  trial("12x31", [] { transform({12, 31}, 1); });
}

TEST_CASE("wide frames") {
  trial("61x5", [] { transform({61, 5}, 2); });
  trial("61x1", [] { transform({61, 1}, 2); });
  const Size drawn = {drawn_int("width", 17, 60), drawn_int("height", 2, 16)};
  trial(fmt::format("{}x{} pixels", drawn.width, drawn.height),
        [&] { transform(drawn, random_int(3, 6)); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("one plan serves the whole film") {
  trial("4 frames of 16x16", [] {
    transform({16, 16}, 4);
    require_equal(cpu_device::counts().plans, 1U, "The number of plans made",
                  "Planning costs far more than transforming. A plan holds no pointer to the data, "
                  "so make it once, before the loop.");
    require_equal(cpu_device::counts().transforms.size(), 4U, "The number of executions",
                  "One execution with a batch does all the rows of a frame.");
  });
}

TEST_CASE("the plan outlives its work") {
  trial("", [] {
    const DeviceArray<cufftComplex> frame(elements<cufftComplex>(complex_signals({16}, 16)));
    exercise::transform_frames({frame.data()}, 16, 16);
    require(!cpu_device::has_pending_work(),
            "It returned while the device was still at work. A queued transform uses the plan's "
            "memory, so wait before the plan is destroyed.");
  });
}
#endif

PICTURE_OF_PASS {
  const Signals rows = scene_rows(Scene::lighthouse);
  const DeviceArray<cufftComplex> frame(elements<cufftComplex>(rows));
  exercise::transform_frames({frame.data()}, rows.n[0], rows.batch);
  show_signals("a frame", rows);
  show_signals("the spectrum of each row", frame.download(), {Holds::spectrum, rows.n, rows.batch});
}
