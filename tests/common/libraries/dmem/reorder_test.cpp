// The kernels that move samples: for every size of sample, at any width, pitch and address.
#include <algorithm>
#include "strided.hpp"

namespace {

template <typename Action>
void for_sample_sizes(Action action) {
  const auto with = [&](auto sample) {
    INFO("samples of " << sizeof sample << " bytes");
    action(sample);
  };
  with(std::uint8_t{});
  with(std::int16_t{});
  with(float{});
  with(double{});
  with(double2{});
}

// Sample i of the result is sample source(i) of `bytes`.
template <typename T, typename Source>
Bytes gathered(const Bytes& bytes, Source source) {
  Bytes result(bytes.size());
  for (std::size_t i = 0; i < bytes.size() / sizeof(T); ++i) {
    std::copy_n(&bytes[source(static_cast<int>(i)) * sizeof(T)], sizeof(T), &result[i * sizeof(T)]);
  }
  return result;
}

template <typename T>
void check_pixel_moves(int w, int h, int ch, Placing from, Placing to) {
  INFO(w << "x" << h << "x" << ch);
  const Bytes pixels = noise_bytes(sizeof(T) * w * h * ch);
  const Bytes planes = gathered<T>(pixels, [&](int i) { return i % (w * h) * ch + i / (w * h); });
  Strided<T> interleaved(w * ch, h, 1, from, pixels), planar(w, h, ch, to);
  dmem::to_planar(interleaved.view.ptr, interleaved.view.pitch, planar.view);
  REQUIRE(planar.bytes() == planes);

  Strided<T> back(w * ch, h, 1, from);
  dmem::to_interleaved(planar.view, back.view.ptr, back.view.pitch);
  REQUIRE(back.bytes() == pixels);
  if (ch < 3) return;

  Strided<T> swapped(w * ch, h, 1, to);
  const auto [in, out] = std::pair(interleaved.view, swapped.view);
  dmem::swap_red_blue(in.ptr, in.pitch, out.ptr, out.pitch, w, h, ch);
  REQUIRE(swapped.bytes() == gathered<T>(pixels, [&](int i) {
            return i % ch == 0 ? i + 2 : i % ch == 2 ? i - 2 : i;
          }));
  dmem::swap_red_blue(out.ptr, out.pitch, out.ptr, out.pitch, w, h, ch);
  REQUIRE(swapped.bytes() == pixels);
}

}  // namespace

TEST_CASE_METHOD(Checked, "pixels move rightly for any sample, channel count, pitch and address") {
  for_sample_sizes([](auto sample) {
    for (const int ch : {1, 2, 3, 4, 5, 24}) {
      for_placings([&](Placing from, Placing to) {
        check_pixel_moves<decltype(sample)>(37, 5, ch, from, to);
      });
    }
  });
}

TEST_CASE_METHOD(Checked, "pixels move rightly at widths around a group and a block") {
  for (const int w : {1, 2, 3, 4, 7, 8, 9, 15, 16, 17, 508, 512, 513, 1016, 1017, 1024, 1031}) {
    for (const int ch : {3, 4}) {
      for (const Placing placing : {placings[0], placings[3]}) {
        check_pixel_moves<std::uint8_t>(w, 3, ch, placing, placing);
        check_pixel_moves<std::uint16_t>(w, 3, ch, placing, placing);
      }
    }
  }
}

TEST_CASE_METHOD(Checked, "pixels move rightly with channels and widths that fill many tiles") {
  for (const int ch : {1, 7, 33, 64, 1024, 1025}) {
    const int w = 20011 / ch;
    check_pixel_moves<std::uint8_t>(w, 2, ch, placings[0], placings[0]);
    check_pixel_moves<double>(w / 4, 2, ch, placings[0], placings[3]);
  }
}

TEST_CASE_METHOD(Checked, "transpose turns each channel, for any sample, shape and pitch") {
  const auto check = [](auto sample, int w, int h, int ch, Placing from, Placing to) {
    using T = decltype(sample);
    INFO(w << "x" << h << "x" << ch);
    const Bytes bytes = noise_bytes(sizeof(T) * w * h * ch);
    Strided<T> input(w, h, ch, from, bytes), output(h, w, ch, to);
    dmem::transpose(input.view, output.view);
    REQUIRE(output.bytes() == gathered<T>(bytes, [&](int i) {
              return i / (w * h) * (w * h) + i % h * w + i % (w * h) / h;
            }));
  };
  for_sample_sizes([&](auto sample) {
    check(sample, 131, 70, 2, placings[0], placings[0]);
    check(sample, 64, 65, 1, placings[3], placings[1]);
    check(sample, 1, 1, 3, placings[1], placings[2]);
  });
  for_placings([&](Placing from, Placing to) { check(float{}, 9, 66, 1, from, to); });
}

TEST_CASE_METHOD(Checked, "moves refuse images that do not fit, or that overlap") {
  const D_mem<float> wide = random_image<float>(12, 2, 1), square = random_image<float>(4, 4, 1);
  float* rows = wide.d_data.ptr;
  const auto refused = [](auto action, const char* words) {
    check_refused<std::logic_error>(action, {words});
  };
  refused([&] { dmem::transpose(wide, square); }, "needs an output of 2x12x1");
  refused([&] { dmem::transpose(square, square); }, "overlap");
  refused([&] { dmem::transpose(D_mem<float>(), square); }, "not open");
  refused([&] { dmem::swap_red_blue(rows, 48, rows, 48, 6, 1, 2); }, "at least 3 channels");
  refused([&] { dmem::swap_red_blue(rows, 36, rows + 3, 36, 3, 1); }, "overlap");
  refused([&] { dmem::swap_red_blue(rows, 16, rows, 16, 4, 1); }, "less than a row");
  refused([&] { dmem::swap_red_blue(rows, 48, rows, 48, 0, 1); }, "at least 1");
  refused([&] { dmem::to_planar(rows, 48, wide.d_data); }, "overlap");
}

#ifdef CPU_DEVICE_RUNTIME
TEST_CASE_METHOD(Checked, "the swap and the transpose touch each sector once") {
  const D_mem<std::uint8_t> rgb = random_image<std::uint8_t>(3 * 512, 4, 1);
  const D_mem<float> from = random_image<float>(128, 64, 1), to = random_image<float>(64, 128, 1);
  cpu_device::count_traffic();
  dmem::swap_red_blue(rgb.d_data.ptr, rgb.d_data.pitch, rgb.d_data.ptr, rgb.d_data.pitch, 512, 4);
  dmem::transpose(from, to);
  const std::size_t sectors = (rgb.h_data.size() + sizeof(float) * from.h_data.size()) / 32;
  CHECK(cpu_device::counts().total_traffic().load_sectors == sectors);
  CHECK(cpu_device::counts().total_traffic().store_sectors == sectors);
}
#endif
