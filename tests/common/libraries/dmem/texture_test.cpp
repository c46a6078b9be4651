// tex and use_tex.
#include <algorithm>
#include <limits>

#include "support.hpp"

namespace {

template <typename T>
void check_point_reads() {
  const D_mem<T> image = random_image<T>(5, 3, 3);
  std::vector<Place> places;
  std::vector<Texel<T>> expected;
  for (int c = 0; c < 3; ++c) {
    for (int y = -2; y < 5; ++y) {
      for (int x = -2; x < 7; ++x) {
        for (const float off : {-0.4f, 0.0f, 0.4f}) {
          places.push_back({x + off, y - off, c});
          expected.push_back(image.h_data.val(std::clamp(x, 0, 4), std::clamp(y, 0, 2), c));
        }
      }
    }
  }
  const auto found = tex_at(image.d_data, places);
  CHECK(bytes_of(found.data(), found.size()) == bytes_of(expected.data(), expected.size()));
}

template <typename T>
void check_linear_reads(T low, T high) {
  D_mem<T> image;
  image.open_2d(2, 2, 1, cudaFilterModeLinear);
  std::fill_n(image.h_data.ptr, 4, high);
  image.h_data.val(0, 0) = low;
  image.h2d();
  const auto found = tex_at(image.d_data, {{0, 0, 0}, {1, 1, 0}, {0.25f, 0, 0}, {0, 0.5f, 0}});
  const float shares[] = {0, 1, 0.25f, 0.5f};
  for (int i = 0; i < 4; ++i) CHECK(std::abs(found[i] - (low + shares[i] * (high - low))) < 0.02f);
}

}  // namespace

TEST_CASE_METHOD(Checked, "tex has whole coordinates at pixel centres, and clamps in the channel") {
  for_all_types([](auto sample) {
    using T = decltype(sample);
    if constexpr (sizeof(T) <= 4 || std::is_same_v<T, float2>) check_point_reads<T>();
  });
}

TEST_CASE_METHOD(Checked, "linear filtering gives floats in the samples' own units") {
  check_linear_reads<std::uint8_t>(10, 255);
  check_linear_reads<std::int8_t>(-100, 127);
  check_linear_reads<std::uint16_t>(1003, 65535);
  check_linear_reads<std::int16_t>(-30001, 32767);
  check_linear_reads<float>(-1.5f, 1000);
}

TEST_CASE_METHOD(Checked, "linear filtering reads the lowest signed sample as one more") {
  D_mem<std::int8_t> image;
  image.open_2d(1, 1, 1, cudaFilterModeLinear);
  image.h_data.val(0) = -128;
  image.h2d();
  CHECK(tex_at(image.d_data, {{0, 0, 0}})[0] == -127);
}

TEST_CASE_METHOD(Checked, "tex keeps out of the next channel, up to the last row of a texture") {
  const int ch = GENERATE(3, 12999, 13000);  // of 5 rows each
  const int c = ch == 13000 ? ch - 1 : ch - 2;
  D_mem<float> image;
  image.open_2d(2, 5, ch);
  std::fill_n(image.h_data.ptr, image.h_data.size(), std::numeric_limits<float>::quiet_NaN());
  for (int i = 0; i < 10; ++i) image.h_data.val(i % 2, i / 2, c) = i - i % 2;
  image.h2d();
  std::vector<Place> places;
  for (const float y : {-9.0f, -0.4f, 0.0f, 3.25f, 3.499f, 4.0f, 4.4f, 9.0f}) {
    places.push_back({0.5f, y, c});
  }
  CHECK(tex_at(image.d_data, places) == std::vector<float>{0, 0, 0, 6, 6, 8, 8, 8});
  image.use_tex(cudaFilterModeLinear);
  CHECK(tex_at(image.d_data, places) == std::vector<float>{0, 0, 0, 6.5f, 7, 8, 8, 8});
}

TEST_CASE_METHOD(Checked, "a stack taller than a texture works, and only tex is refused") {
  D_mem<std::uint8_t> image = random_image<std::uint8_t>(3, 700, 100);
  CHECK(image.d_data.texture == 0);
  CHECK(val_at(image.d_data, 2, 699, 99) == image.h_data.val(2, 699, 99));
  check_refused<std::invalid_argument>([&] { image.use_tex(); }, {"tex", "3x700x100", "70000"});
  CHECK(device_bytes(image.d_data) == host_bytes(image.h_data));
  image.close();
  check_refused<std::invalid_argument>([&] { image.open_2d(3, 700, 100, cudaFilterModeLinear); },
                                       {"tex", "70000"});
  CHECK_FALSE((image.is_open() || image.h_data.is_open()));
}

TEST_CASE_METHOD(Checked, "use_tex says why a type or a width has no such texture") {
  using Error = std::invalid_argument;
  check_refused<Error>([] { random_image<double>(2, 2, 1).use_tex(); }, {"tex", "double"});
  check_refused<Error>([] { random_image<std::uint8_t>(140000, 1, 1).use_tex(); }, {"wider"});
  D_mem<std::int32_t> image = random_image<std::int32_t>(2, 2, 1);
  check_refused<Error>([&] { image.use_tex(cudaFilterModeLinear); }, {"32-bit integers"});
  CHECK(tex_at(image.d_data, {{1, 1, 0}})[0] == image.h_data.val(1, 1));
}
