#include "pictures.hpp"

namespace exercise {
void convolve_padded(float* image, int width, int height, const float* filter, int filter_width,
                     int filter_height);
}

using namespace harness;

namespace {

// Spreads each pixel over its neighbours, and drops what falls outside.
Signals spread(const img::Image<float>& image, const img::Image<float>& filter) {
  img::Image<double> result(image.width, image.height, 1);
  for (int i = 0; i < image.width * image.height; ++i) {
    for (int j = 0; j < filter.width * filter.height; ++j) {
      const int x = i % image.width + j % filter.width - filter.width / 2;
      const int y = i / image.width + j / filter.width - filter.height / 2;
      if (x < 0 || y < 0 || x >= image.width || y >= image.height) continue;
      result.at(x, y) += static_cast<double>(image.samples[i]) * filter.samples[j];
    }
  }
  return signals_of(result);
}

void require_plans_cover([[maybe_unused]] Size image) {
#ifdef WORKBOOK_CPU_DEVICE
  for (const cpu_device::Transform& transform : cpu_device::counts().transforms) {
    require(transform.n.front() >= image.height && transform.n.back() >= image.width,
            "A transform is smaller than the image. A plan is told the size of the canvas, never "
            "of the filter, and the height comes first.");
  }
#endif
}

// The CPU device reports the read, and this adds the cure.
void require_black_canvas() {
#ifdef WORKBOOK_CPU_DEVICE
  for (const cpu_device::Finding& finding : cpu_device::findings()) {
    require(finding.title.find("cufftExecR2C reads memory that nothing wrote") == std::string::npos,
            "Fresh memory is not black. Clear the whole canvas first: cudaMemset counts bytes.");
  }
#endif
}

void convolve(Size size, Size filter_size) {
  trial(fmt::format("{}x{} pixels and a {}x{} filter", size.width, size.height, filter_size.width,
                    filter_size.height),
        [&] {
          const auto image = test_image<float>(size, 1);
          const auto filter = test_image<float>(filter_size, 1);
          const DeviceArray<float> pixels(image.samples);
          const DeviceArray<float> weights(filter.samples);
          exercise::convolve_padded(pixels.data(), size.width, size.height, weights.data(),
                                    filter.width, filter.height);
          require_plans_cover(size);
          require_black_canvas();
          const Signals before = signals_of(image);
          SignalOptions options;
          options.before = &before;
          options.advice =
              "Is the canvas black, and larger by the filter's size less one in each direction? "
              "Does the image come back from the place where it went in?";
          require_signals(pixels.download(), spread(image, filter), options);
          require_call("cufftExecC2R", "Let convolve_circular do the convolving.");
        });
}

}  // namespace

TEST_CASE("the left and right edges") { convolve(typical_size, {9, 1}); }

TEST_CASE("all four edges") {
  convolve(typical_size, {3, 11});
  convolve({18, 40}, {7, 5});
  convolve(drawn_size(), {2 * drawn_int("across", 1, 4) + 1, 2 * drawn_int("down", 1, 4) + 1});
}

TEST_CASE("a filter larger than the image") {
  convolve({6, 5}, {15, 13});
  convolve({12, 10}, {23, 21});  // more weights than one block of 256 can place
  convolve({1, 24}, {5, 9});     // the canvas need be no wider than the filter
  convolve({24, 1}, {9, 5});
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) {
    const std::size_t count = static_cast<std::size_t>(size.width) * size.height;
    const auto pixels = DeviceArray<float>::poisoned(count);
    const auto weights = DeviceArray<float>::poisoned(count);
    // The filter grows with the image, so that the launch which places it grows too.
    exercise::convolve_padded(pixels.data(), size.width, size.height, weights.data(),
                              size.width - 1, size.height - 1);
  });
}
#endif

PICTURE_OF_PASS {
  const auto before = scene<float>(Scene::balloons, 1);
  img::Image<float> streak(15, 15, 1);
  for (int i = 0; i < streak.width; ++i) streak.at(i, i) = 1.0f / streak.width;
  const DeviceArray<float> pixels(before.samples);
  const DeviceArray<float> weights(streak.samples);
  exercise::convolve_padded(pixels.data(), before.width, before.height, weights.data(),
                            streak.width, streak.height);
  show("before", before);
  show_signals("after a diagonal blur, which fades into the black outside", pixels.download(),
               signals_of(before));
}
