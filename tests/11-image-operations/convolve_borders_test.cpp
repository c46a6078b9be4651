#include <harness/picture.hpp>

#include "border.hpp"
#include "operations.hpp"

namespace exercise {
void convolve(const dmem::D_mem<float>& src, dmem::D_mem<float>& dst,
              const std::vector<float>& filter, int radius, Border border);
}

using namespace harness;
using namespace operations;
using exercise::Border;

namespace {

int bounced(int i, int size) {
  while (i < 0 || i >= size) i = i < 0 ? -1 - i : 2 * size - 1 - i;
  return i;
}

double extended(const img::Image<float>& image, int x, int y, int c, Border border) {
  if (border == Border::mirror)
    return image.at(bounced(x, image.width), bounced(y, image.height), c);
  return border == Border::clamp || is_inside(image, x, y) ? clamped_at(image, x, y, c) : 0;
}

img::Image<float> convolved(const img::Image<float>& image, const img::Image<float>& filter,
                            Border border) {
  const int radius = filter.width / 2;
  return tabulate<float>(size_of(image), image.channels, [&](int x, int y, int c) {
    double sum = 0;
    for_each_sample(filter, [&](int i, int j, int) {
      sum += filter.at(i, j) * extended(image, x + radius - i, y + radius - j, c, border);
    });
    return sum;
  });
}

// The filter has no symmetry to hide a flip, and its weights' magnitudes add up to 1 at most.
void convolve(Size size, int radius, Border border, int channels = 2) {
  const int side = 2 * radius + 1;
  const auto input = test_image<float>(size, channels);
  const auto filter = tabulate<float>({side, side}, 1, [&](int, int, int) {
    return random_int(-500, 1000) / (1000.0 * side * side);
  });
  const auto with_weights = [&](auto weight) {
    return [&, weight] {
      return convolved(input, tabulate<float>({side, side}, 1, weight), border);
    };
  };
  Expectation<float> expected{convolved(input, filter, border), 2e-5, radius};
  expected.border_advice = "Compare sample_at with the rows in its comment, on all four sides.";
  if (border == Border::mirror) {
    expected.border_advice +=
        " The mirror repeats the edge pixel, and bounces as often as it must.";
  }
  expected.suspects = {
      {with_weights([&](int i, int j, int) { return filter.at(side - 1 - i, side - 1 - j); }),
       "This is a correlation: the filter was not flipped. weight(i, j) goes with src(x - i, y - "
       "j)."},
      {with_weights([&](int i, int j, int) { return filter.at(j, i); }),
       "The filter is transposed. Its weights are stored row by row, and j picks the row."}};

  const auto src = to_device(input);
  auto dst = poisoned<float>(size, channels);
  exercise::convolve(src, dst, filter.samples, radius, border);
#ifdef WORKBOOK_CPU_DEVICE
  // Constant memory starts as zeros and keeps earlier filters, so no finding names a short copy.
  const std::size_t copied_bytes = cpu_device::counts().bytes_to_device;
  if (copied_bytes < filter.size_bytes()) {
    fail_at_end(
        fmt::format("The filter has {} bytes, and {} were copied to the device. "
                    "cudaMemcpyToSymbol counts in bytes.",
                    filter.size_bytes(), copied_bytes));
  }
#endif
  require_result(to_host(dst), expected);
}

}  // namespace

TEST_CASE("a border of zeros") {
  for_each_size([](Size size) { convolve(size, 1, Border::zero); });
}

TEST_CASE("a clamped border") {
  for_each_size([](Size size) { convolve(size, 2, Border::clamp); });
}

TEST_CASE("a mirrored border") {
  for_each_size([](Size size) { convolve(size, 2, Border::mirror); });
}

TEST_CASE("the smallest and largest filters") {
  trial("radius 0", [] { convolve(typical_size, 0, Border::zero); });
  trial("radius 7", [] { convolve({23, 17}, 7, Border::clamp); });
  trial("radius 7 on 3x2 pixels", [] { convolve({3, 2}, 7, Border::mirror); });
  const int radius = drawn_int("radius", 3, 6);
  trial(fmt::format("radius {}", radius),
        [&] { convolve(drawn_size(), radius, Border::mirror, random_int(3, 4)); });
}

TEST_CASE("working in place is refused") {
  trial("", [] {
    auto image = to_device(test_image<float>(typical_size, 1));
    require_throws<std::invalid_argument>(
        [&] { exercise::convolve(image, image, std::vector<float>(9, 0.1f), 1, Border::clamp); },
        "src and dst are the same image, so threads would read what their neighbours are writing. "
        "Throw std::invalid_argument.");
  });
}

TEST_CASE("other bad arguments are refused") {
  // The radius, and the number of weights.
  for (const auto& bad : {std::pair{-1, 1}, {8, 17 * 17}, {1, 8}, {1, 10}}) {
    trial(fmt::format("radius {} and {} weights", bad.first, bad.second), [&] {
      const auto src = poisoned<float>({5, 3}, 1);
      auto dst = poisoned<float>({5, 3}, 1);
      const std::vector<float> filter(bad.second);
      require_throws<std::invalid_argument>(
          [&] { exercise::convolve(src, dst, filter, bad.first, Border::zero); },
          "The radius must be 0 to 7, and the filter must fit it. Throw std::invalid_argument.");
    });
  }
  require_opens_result<float>([](auto& dst) {
    exercise::convolve(poisoned<float>(typical_size, 1), dst, {1}, 0, Border::zero);
  });
}

TEST_CASE("the kernel does the work, with weights from constant memory") {
  require_kernel_does_the_work([] { convolve(typical_size, 1, Border::clamp); });
  trial("", [] {
    convolve({5, 3}, 1, Border::clamp);
    require_call("cudaMemcpyToSymbol", "It is how the weights reach a __constant__ array.");
  });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) {
    auto dst = poisoned<float>(size, 1);
    exercise::convolve(poisoned<float>(size, 1), dst, {1}, 0, Border::zero);
  });
}
#endif

PICTURE_OF_PASS {
  const auto before = scene<float>(Scene::stained_glass, 3, {181, 121});
  const auto src = to_device(before);
  dmem::D_mem<float> dst;
  show("before", before);
  exercise::convolve(src, dst, std::vector<float>(25, 0.04f), 2, Border::zero);
  show("the mean of 5x5 pixels, with a border of zeros", to_host(dst));
  exercise::convolve(src, dst, {-2, -1, 0, -1, 1, 1, 0, 1, 2}, 1, Border::mirror);
  show("embossed, with a mirrored border", to_host(dst));
}
