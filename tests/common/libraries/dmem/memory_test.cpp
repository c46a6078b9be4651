// Ownership, copies, reordering and timing.
#include <climits>
#include <sstream>

#include "support.hpp"

template <typename Owner>
constexpr bool is_move_only =
    !std::is_copy_constructible_v<Owner> && !std::is_copy_assignable_v<Owner> &&
    std::is_nothrow_move_constructible_v<Owner> && std::is_nothrow_move_assignable_v<Owner>;
static_assert(is_move_only<H_data<float>> && is_move_only<D_mem<float>>);
static_assert(is_move_only<dmem::Stopwatch>);
static_assert(std::is_trivially_copyable_v<dmem::D_data<float>>);

TEST_CASE_METHOD(Checked, "every type goes to the device and back, and val agrees on both sides") {
  for_all_types([](auto sample) {
    using T = decltype(sample);
    D_mem<T> image = random_image<T>(37, 5, 3);
    CHECK(device_bytes(image.d_data) == host_bytes(image.h_data));
    CHECK(&image.h_data.val(36, 3, 2) == image.h_data.ptr + (2 * 5 + 3) * 37 + 36);
    const T seen = val_at(image.d_data, 36, 3, 2);
    CHECK(bytes_of(&seen) == bytes_of(&image.h_data.val(36, 3, 2)));
    set_val(image.d_data, 1, 4, 1, seen);
    image.h_data.val(1, 4, 1) = seen;
    const Bytes expected = host_bytes(image.h_data);
    randomize(image.h_data, 2);
    image.d2h();
    CHECK(host_bytes(image.h_data) == expected);
  });
}

TEST_CASE_METHOD(Checked, "open_1d gives each channel a row of its own") {
  D_mem<float> signal;
  signal.open_1d(7, 3);
  randomize(signal.h_data, 1);
  signal.h2d();
  CHECK(signal.d_data.h == 1);
  for (int c = 0; c < 3; ++c) CHECK(val_at(signal.d_data, 6, 0, c) == signal.h_data.val(6, 0, c));
}

TEST_CASE_METHOD(Checked, "a move hands everything over, and frees what the target had") {
  D_mem<float> first = random_image<float>(9, 4, 2);
  const Bytes samples = host_bytes(first.h_data);
  const dmem::D_data<float> view = first.d_data;
  D_mem<float> third = random_image<float>(3, 3, 1);
  third = D_mem<float>(std::move(first));
  D_mem<float>& same = third;
  third = std::move(same);
  CHECK(third.d_data.ptr == view.ptr);
  CHECK(third.d_data.texture == view.texture);
  CHECK(device_bytes(third.d_data) == samples);
  // NOLINTNEXTLINE(bugprone-use-after-move)
  CHECK_FALSE((first.is_open() || first.h_data.is_open()));

  H_data<float> host;
  host.open(2, 2);
  host = std::move(third.h_data);
  CHECK(host_bytes(host) == samples);
  check_refused<std::logic_error>([&] { third.d2h(); }, {"d2h", "not open"});
}

TEST_CASE_METHOD(Checked, "opening again keeps the image, and another shape names both") {
  D_mem<float> image = random_image<float>(9, 4, 2);
  const Bytes samples = host_bytes(image.h_data);
#ifdef CPU_DEVICE_RUNTIME
  const double before_ms = cpu_device::simulated_ms();  // which any call of the runtime advances
#endif
  image.open_2d(9, 4, 2);
  image.h_data.open(9, 4, 2);
#ifdef CPU_DEVICE_RUNTIME
  CHECK(cpu_device::simulated_ms() == before_ms);
#endif
  check_refused<std::invalid_argument>([&] { image.open_2d(9, 2, 4); }, {"9x4x2", "9x2x4"});
  check_refused<std::invalid_argument>([&] { image.h_data.open(4, 9, 2); }, {"9x4x2", "4x9x2"});
  CHECK(host_bytes(image.h_data) == samples);
  CHECK(device_bytes(image.d_data) == samples);
  image.close();
  image.close();
  check_refused<std::logic_error>([&] { image.h2d(); }, {"h2d", "not open"});
  image.open_2d(9, 2, 4);
  CHECK(image.d_data.ch == 4);
}

TEST_CASE_METHOD(Checked, "open_2d keeps a host side that was opened first") {
  D_mem<float> image;
  image.h_data.open(5, 3, 2);
  randomize(image.h_data, 1);
  const Bytes samples = host_bytes(image.h_data);
  check_refused<std::invalid_argument>([&] { image.open_2d(5, 3); }, {"5x3x2", "5x3x1"});
  image.open_2d(5, 3, 2);
  image.h2d();
  CHECK(device_bytes(image.d_data) == samples);
}

TEST_CASE_METHOD(Checked, "an impossible shape is refused") {
  D_mem<double> image;
  check_refused<std::invalid_argument>([&] { image.open_2d(4, 0); }, {"4x0x1"});
  check_refused<std::invalid_argument>([&] { image.open_2d(4, -2, -2); }, {"4x-2x-2"});
  check_refused<std::invalid_argument>([&] { image.open_2d(INT_MAX, INT_MAX, 9); }, {"larger"});
  check_refused<dmem::CudaError>([&] { image.open_2d(1 << 20, 1 << 20); }, {"MemoryAllocation"});
  CHECK_FALSE((image.is_open() || image.h_data.is_open()));
}

TEST_CASE_METHOD(Checked, "copies and reordering work on a stream, and do not wait") {
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  for_all_types([&](auto sample) {
    using T = decltype(sample);
    D_mem<T> source, pixels, result;
    source.open_2d(67, 5, 3);
    pixels.open_2d(67 * 3, 5);
    result.open_2d(67, 5, 3);
    randomize(source.h_data, 1);
    source.h2d(stream);
    dmem::to_interleaved(source.d_data, pixels.d_data.ptr, pixels.d_data.pitch, stream);
    dmem::to_planar(pixels.d_data.ptr, pixels.d_data.pitch, result.d_data, stream);
    result.d2h(stream);
#ifdef CPU_DEVICE_RUNTIME
    CHECK(cpu_device::has_pending_work());
    for (const auto& span : cpu_device::counts().work) CHECK(span.stream != 0);
#endif
    pixels.d2h(stream);
    CUDA_CHECK(cudaStreamSynchronize(stream));
    CHECK(host_bytes(pixels.h_data) == interleaved_bytes(source.h_data));
    CHECK(host_bytes(result.h_data) == host_bytes(source.h_data));
  });
  CUDA_CHECK(cudaStreamDestroy(stream));
}

TEST_CASE_METHOD(Checked, "reordering refuses rows that would make its kernel fault") {
  const D_mem<float> planar = random_image<float>(4, 2, 3), pixels = random_image<float>(12, 2, 1);
  const auto refused = [](const float* rows, std::size_t pitch_bytes, dmem::D_data<float> planes,
                          const char* word) {
    check_refused<std::logic_error>([&] { dmem::to_planar(rows, pitch_bytes, planes); },
                                    {"to_planar", word});
  };
  refused(pixels.d_data.ptr, 12, planar.d_data, "less than a row");
  refused(pixels.d_data.ptr, 50, planar.d_data, "multiples of 4");
  refused(nullptr, 48, planar.d_data, "null");
  refused(pixels.d_data.ptr, 48, {}, "not open");
}

TEST_CASE_METHOD(Checked, "copies are timed only on request") {
  D_mem<float> image = random_image<float>(9, 4, 2);
#ifdef CPU_DEVICE_RUNTIME
  CHECK(cpu_device::calls("cudaEventCreate") == 0);
  CHECK_FALSE(cpu_device::has_pending_work());
#endif
  std::ostringstream log;
  image.log_times_to(&log);
  image.h2d();
  image.d2h();
  const std::string text = log.str();
  CHECK(sys::starts_with(text, "h2d 9x4x2: "));
  CHECK(sys::contains(text, "\nd2h 9x4x2: "));
  CHECK(sys::ends_with(text, dmem::Stopwatch::is_simulated ? " ms (simulated)\n" : " ms\n"));
  image.log_times_to(nullptr);
  image.h2d();
  CHECK(log.str() == text);
}

TEST_CASE_METHOD(Checked, "a Stopwatch times what lies between start and stop") {
  D_mem<float> image = random_image<float>(1024, 512, 1);
  dmem::Stopwatch whole, part;
  check_refused<std::logic_error>([&] { part.stop(); }, {"start()"});
  whole.start();
  image.h2d(nullptr);
  part.start();
  check_refused<std::logic_error>([&] { part.elapsed_ms(); }, {"stop()"});
  image.h2d(nullptr);
  part.stop();
  whole.stop();
  const dmem::Stopwatch moved = std::move(part);
  CHECK(moved.elapsed_ms() > 0);
  CHECK(whole.elapsed_ms() > moved.elapsed_ms());
}

TEST_CASE_METHOD(Checked, "samples past 4 GiB are not those at the start") {
  // Tall, and then wider than a 2D copy's pitch may be.
  const auto shape =
      GENERATE(dmem::detail::Shape{8191, 32770, 2}, dmem::detail::Shape{(1 << 28) + 1, 1, 2});
  const int x = shape.w - 1, y = shape.h - 1;
  D_mem<double> image;
  image.open_2d(shape.w, shape.h, 2);
  const std::size_t last = image.h_data.size() - 1;
  const auto* first_row = reinterpret_cast<char*>(image.d_data.ptr);
  const std::size_t offset = (shape.rows() - 1) * image.d_data.pitch;
  REQUIRE(offset + sizeof(double) * x > std::size_t{1} << 32);
  CHECK(reinterpret_cast<char*>(image.d_data.row(y, 1)) == first_row + offset);
  CHECK(&image.h_data.val(x, y, 1) == image.h_data.ptr + last);
  set_val(image.d_data, x, y, 1, -1.0);
  double found = 0;
  CUDA_CHECK(cudaMemcpy(&found, first_row + offset + sizeof(double) * x, sizeof found,
                        cudaMemcpyDeviceToHost));
  CHECK(found == -1.0);
#ifndef CPU_DEVICE_RUNTIME  // where it would take 12 GiB of real memory
  for (std::size_t i = 0; i <= last; ++i) image.h_data.ptr[i] = static_cast<double>(i);
  image.h2d();
  CHECK(val_at(image.d_data, x, y, 1) == static_cast<double>(last));
  std::memset(image.h_data.ptr, 0, image.h_data.size() * sizeof(double));
  image.d2h();
  std::size_t wrong = 0;
  for (std::size_t i = 0; i <= last; ++i) wrong += image.h_data.ptr[i] != static_cast<double>(i);
  CHECK(wrong == 0);
#endif
}
