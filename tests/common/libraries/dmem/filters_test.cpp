// gaussian_blur and FftConvolution, against direct sums in double precision.
#include <algorithm>
#include <numeric>

#include "strided.hpp"

namespace {

struct Picture {
  int w;
  int h;
  int ch;
  std::vector<float> samples;

  Picture(int width, int height, int channels, unsigned seed = 1)
      : w(width), h(height), ch(channels), samples(static_cast<std::size_t>(w) * h * ch) {
    std::mt19937 random(seed);
    for (float& sample : samples) sample = std::uniform_real_distribution<float>(-1, 1)(random);
  }

  float& at(int x, int y, int c = 0) { return samples[(c * h + y) * w + x]; }
  Strided<float> placed(Placing placing) const {
    return {w, h, ch, placing, bytes_of(samples.data(), samples.size())};
  }
};

// NaN counts as infinite.
template <typename Expected>
double largest_error(Strided<float>& image, Expected expected) {
  const std::vector<float> samples = image.samples();
  const int w = image.view.w, h = image.view.h;
  double largest = 0;
  for (int i = 0; i < static_cast<int>(samples.size()); ++i) {
    const double error = std::abs(samples[i] - expected(i % w, i / w % h, i / w / h));
    largest = std::isnan(error) ? INFINITY : std::max(largest, error);
  }
  return largest;
}

void check_blur(Picture picture, float sigma, int radius, Placing from, Placing to) {
  INFO(picture.w << "x" << picture.h << "x" << picture.ch << ", radius " << radius);
  const Strided<float> input = picture.placed(from);
  Strided<float> output(picture.w, picture.h, picture.ch, to);
  dmem::gaussian_blur(input.view, output.view, sigma, radius);
  std::vector<double> bell;
  for (int d = -radius; d <= radius; ++d) bell.push_back(std::exp(-0.5 * d * d / sigma / sigma));
  const double total = std::accumulate(bell.begin(), bell.end(), 0.0);
  const auto blurred = [&](auto sample_at) {
    double sum = 0;
    for (int d = -radius; d <= radius; ++d) sum += bell[d + radius] * sample_at(d);
    return sum / total;
  };
  Picture across = picture;
  for (int i = 0; i < static_cast<int>(picture.samples.size()); ++i) {
    across.samples[i] = blurred([&](int d) {
      return picture.at(std::clamp(i % picture.w + d, 0, picture.w - 1), i / picture.w);
    });
  }
  CHECK(largest_error(output, [&](int x, int y, int c) {
          return blurred(
              [&](int d) { return across.at(x, std::clamp(y + d, 0, across.h - 1), c); });
        }) < 1e-6);
}

// The filter has few samples that are not 0, its corners among them, which keeps the sums short.
class SparseFilter {
 public:
  SparseFilter(int w, int h) : picture_(w, h, 1) {
    std::fill(picture_.samples.begin(), picture_.samples.end(), 0.0f);
    float weight = 0.1f;
    for (const int y : {0, h / 3, h - 1}) {
      for (const int x : {0, w / 2, w - 1}) picture_.at(x, y) = weight *= -1.2f;
    }
    for (int i = 0; i < w * h; ++i) {
      if (picture_.samples[i] != 0) used_.push_back(i);
    }
  }

  dmem::FftConvolution convolution() const {
    return dmem::FftConvolution(picture_.placed(placings[3]).view);
  }

  double error(Picture& picture, Strided<float>& result) const {
    return largest_error(result, [&](int x, int y, int c) {
      double sum = 0;
      for (const int i : used_) {
        const int from_x = x + picture_.w / 2 - i % picture_.w;
        const int from_y = y + picture_.h / 2 - i / picture_.w;
        if (from_x < 0 || from_x >= picture.w || from_y < 0 || from_y >= picture.h) continue;
        sum += static_cast<double>(picture_.samples[i]) * picture.at(from_x, from_y, c);
      }
      return sum;
    });
  }

 private:
  Picture picture_;
  std::vector<int> used_;
};

}  // namespace

TEST_CASE_METHOD(Checked, "gaussian_blur is right for every radius, across strips and channels") {
  for (const int radius : {0, 1, 2, 3, 4, 5, 8, 9}) {
    check_blur({517, 11, 2}, 0.4f * radius + 0.5f, radius, placings[0], placings[0]);
  }
  check_blur({300, 9, 1}, 60, 127, placings[0], placings[0]);
}

TEST_CASE_METHOD(Checked, "gaussian_blur is right for any width, pitch and address") {
  for (const int radius : {4, 6}) {
    for_placings([&](Placing from, Placing to) { check_blur({21, 9, 2}, 2, radius, from, to); });
    for (const int w : {1, 2, 3, 4, 5, 8, 496, 497, 504, 505, 508}) {
      check_blur({w, 1 + w % 3, 1}, 2, radius, placings[0], placings[0]);
    }
  }
}

TEST_CASE_METHOD(Checked, "a NaN spoils the Gaussian's window and no more") {
  for (const int radius : {1, 4, 5}) {
    Picture picture(40, 30, 1);
    picture.at(17, 14) = NAN;
    Strided<float> output(40, 30, 1, placings[0]);
    dmem::gaussian_blur(picture.placed(placings[0]).view, output.view, 2, radius);
    const std::vector<float> blurred = output.samples();
    CHECK(std::count_if(blurred.begin(), blurred.end(), [](float v) { return std::isnan(v); }) ==
          std::ptrdiff_t{2 * radius + 1} * (2 * radius + 1));
  }
}

TEST_CASE_METHOD(Checked, "FftConvolution is linear, centred and seamless between tiles") {
  struct Case {
    int w, h, ch, filter_w, filter_h;
  };
  for (const Case sizes :
       {Case{901, 7, 2, 63, 4}, Case{9, 360, 1, 2, 257}, Case{230, 1, 1, 257, 1}}) {
    INFO(sizes.w << "x" << sizes.h << " with " << sizes.filter_w << "x" << sizes.filter_h);
    const SparseFilter filter(sizes.filter_w, sizes.filter_h);
    Picture picture(sizes.w, sizes.h, sizes.ch);
    Strided<float> output(sizes.w, sizes.h, sizes.ch, placings[3]);
    filter.convolution().apply(picture.placed(placings[2]).view, output.view);
    CHECK(filter.error(picture, output) < 2e-6);
  }
}

TEST_CASE_METHOD(Checked, "FftConvolution works in place, grows its work area, and can be moved") {
  const SparseFilter filter(5, 3);
  dmem::FftConvolution first = filter.convolution();
  Picture small(3, 2, 1), large(20, 6, 1);
  Strided<float> one = small.placed(placings[0]), two = large.placed(placings[1]);
  first.apply(one.view, one.view);
  dmem::FftConvolution second = std::move(first);
  second.apply(two.view, two.view);
  CHECK(filter.error(small, one) < 2e-6);
  CHECK(filter.error(large, two) < 2e-6);
}

TEST_CASE_METHOD(Checked, "FftConvolution spoils just what a direct convolution would") {
  Picture filter(6, 3, 1, 2), picture(1000, 9, 2);
  filter.at(1, 1) = 0;
  picture.at(0, 0) = picture.at(479, 4) = picture.at(999, 8) = NAN;
  for (int i = 0; i < 24; ++i) picture.at(100 + i % 8, 2 + i / 8) = NAN;
  picture.at(700, 4) = picture.at(108, 3) = INFINITY;
  picture.at(702, 5) = -INFINITY;
  Strided<float> image = picture.placed(placings[3]);
  dmem::FftConvolution(filter.placed(placings[0]).view).apply(image.view, image.view);
  const std::vector<float> found = image.samples();
  int wrong = 0;
  for (int i = 0; i < static_cast<int>(found.size()); ++i) {
    double sum = 0;
    for (int k = 0; k < 18; ++k) {
      const int x = i % 1000 + 3 - k % 6, y = i / 1000 % 9 + 1 - k / 6;
      if (x >= 0 && x < 1000 && y >= 0 && y < 9)
        sum += filter.samples[k] * picture.at(x, y, i / 9000);
    }
    const bool is_same = std::isnan(sum) ? std::isnan(found[i]) : found[i] == sum;
    wrong += !is_same && !(std::abs(found[i] - sum) < 1e-5);
  }
  CHECK(wrong == 0);
}

TEST_CASE_METHOD(Checked, "the filters refuse what they cannot do") {
  const D_mem<float> a = random_image<float>(8, 4, 2), b = random_image<float>(8, 4, 2);
  const D_mem<float> row = random_image<float>(258, 1, 1);
  const auto refused = [](auto action, const char* words) {
    check_refused<std::logic_error>(action, {words});
  };
  refused([&] { dmem::gaussian_blur(a, a, 1, 2); }, "overlap");
  refused([&] { dmem::gaussian_blur(a, row, 1, 2); }, "the input is 8x4x2, and the output 258x1x1");
  for (const float sigma : {0.0f, -1.0f, NAN, INFINITY}) {
    refused([&] { dmem::gaussian_blur(a, b, sigma, 2); }, "sigma");
  }
  for (const int radius : {-1, 128}) {
    refused([&] { dmem::gaussian_blur(a, b, 1, radius); }, "from 0 to 127");
  }
  refused([&] { return dmem::FftConvolution(a); }, "one channel");
  refused([&] { return dmem::FftConvolution(row); }, "at most 257");
  refused([&] { dmem::FftConvolution().apply(a, b); }, "no filter");
}
