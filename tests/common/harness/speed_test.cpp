#include <cuda_runtime.h>

#include <algorithm>
#include <cpu_device/inspect.hpp>
#include <harness/catch.hpp>
#include <harness/speed.hpp>
#include <harness/traffic.hpp>
#include <set>
#include <sys/text.hpp>

#include "kernels.hpp"

using namespace harness;

namespace {

// A pitched row of zeros, and a trial that counts.
struct Row {
  Row() {
    cpu_device::begin_trial();
    cpu_device::count_traffic();
    std::size_t pitch_bytes = 0;
    cudaMallocPitch(&words, &pitch_bytes, 4096, 1);
    cudaMemset(words, 0, 4096);
  }
  ~Row() { cudaFree(words); }

  unsigned* words = nullptr;
};

// Empty if it passes.
std::string complaint(const std::function<void()>& check) {
  try {
    check();
  } catch (const Failure& failure) {
    CHECK(failure.is_only_slow);
    return failure.message;
  }
  return "";
}

void require_says(const std::string& text, const std::string& part) {
  INFO(text);
  REQUIRE(sys::contains(text, part));
}

constexpr std::size_t image_bytes = 5 << 19;  // no power of two

void copy_image(void* src, void* dst) {
  cudaMemcpyAsync(dst, src, image_bytes, cudaMemcpyDeviceToDevice);
}

template <typename T>
std::vector<T> samples_for(Fill fill) {
  std::vector<T> samples(image_bytes / sizeof(T));
  detail::describe_speed({"", image_bytes, fill}, [&](void* src, void*) {
    cudaMemcpy(samples.data(), src, image_bytes, cudaMemcpyDeviceToHost);
  });
  return samples;
}

}  // namespace

TEST_CASE("too many sectors are told with the least, the limit and the worst line") {
  const Row src, dst;
  copy_words(src.words, 8, dst.words, 2);
  const std::string loads = complaint([] { require_load_sectors(sectors_of(128, 8, "Why?")); });
  require_says(loads,
               "33 sector reads (8.2 times the least). The least possible is 4, and up to 32");
  require_says(loads, "kernels.cu:10: the worst line, with 32 of them\nWhy?");
  CHECK(complaint([] { require_load_sectors({4, 33, ""}); }).empty());
  require_says(complaint([] { require_store_sectors({4, 7, ""}); }), "8 sector writes");
  CHECK(complaint([] { require_store_sectors({4, 8, ""}); }).empty());
}

TEST_CASE("bank conflicts of loads and stores are added up") {
  const Row dst;
  bounce_words(1, dst.words);
  CHECK(complaint([] { require_bank_conflicts({0, 0, ""}); }).empty());
  bounce_words(32, dst.words);
  require_says(complaint([] {
                 require_bank_conflicts({0, 0, ""});
               }),
               "62 extra passes for bank conflicts. The least possible is 0, and none are allowed");
}

TEST_CASE("bytes and atomics count every turn of a loop, and atomics only one block's") {
  const Row src, dst;
  add_words(src.words, dst.words, 3);
  CHECK(complaint([] { require_load_sectors({8, 8, ""}); }).empty());
  CHECK(complaint([] { require_load_bytes({128, 768, ""}); }).empty());
  require_says(complaint([] { require_load_bytes({128, 767, ""}); }), "768 bytes of loads");
  CHECK(complaint([] { require_block_atomics({1, 96, ""}); }).empty());
  require_says(complaint([] {
                 require_block_atomics({1, 95, ""});
               }),
               "96 global atomics in one block");
}

TEST_CASE("shared memory is seen even without conflicts") {
  const Row src, dst;
  copy_words(src.words, 1, dst.words, 1);
  CHECK(complaint([] { forbid_shared_memory(""); }).empty());
  require_says(complaint([] { require_shared_memory(""); }), "done in global memory");
  bounce_words(1, dst.words);
  CHECK(complaint([] { require_shared_memory(""); }).empty());
  require_says(complaint([] { forbid_shared_memory(""); }), "kernels.cu:17: ");
}

TEST_CASE("a thread that walks along a row is caught, though its sectors are the least") {
  const Row dst;
  clear_stretches(dst.words, 9);
  CHECK(complaint([] { require_store_sectors({36, 36, ""}); }).empty());
  CHECK(complaint([] { require_short_stretches(36, ""); }).empty());
  require_says(complaint([] { require_short_stretches(32, ""); }), "writes 36 neighbouring bytes");
}

TEST_CASE("a stretch counts in packed memory too, and a later launch does not hide it") {
  const Row other;
  unsigned* packed = nullptr;
  REQUIRE(cudaMalloc(&packed, 4096) == cudaSuccess);
  clear_stretches(packed, 9);
  clear_stretches(other.words, 1);
  require_says(complaint([] { require_short_stretches(32, ""); }), "writes 36 neighbouring bytes");
  require_says(complaint([] { require_short_stretches(32, ""); }), "kernels.cu:");
  cudaFree(packed);
}

TEST_CASE("narrow loads are named, except near the ends of a row, and leave no finding") {
  const Row dst;
  const auto read = [&](void* image) {
    copy_words(static_cast<unsigned*>(image), 1, dst.words, 1);
  };
  CHECK(complaint([&] { require_wide_loads(4, 128, 1, read, ""); }).empty());
  CHECK(complaint([&] { require_wide_loads(16, 512, 1, read, ""); }).empty());
  require_says(complaint([&] { require_wide_loads(16, 128, 1, read, ""); }),
               "kernels.cu:10: the first narrow load");
  CHECK(cpu_device::findings().empty());
}

// The simulated clock gives every copy the same time.
TEST_CASE("a time is told as a share of the copy's rate") {
  cpu_device::begin_trial();
  require_says(detail::describe_speed({"a copy", image_bytes}, copy_image), " 100% of this card's");
  require_says(
      detail::describe_speed({"a read", image_bytes, Fill::one_level, Moves::image_in}, copy_image),
      " 50% of this card's");
  const auto four_copies = [](void* src, void* dst) {
    for (int i = 0; i < 4; ++i) copy_image(src, dst);
  };
  require_says(detail::describe_speed({"four", image_bytes}, four_copies), " 25% of this card's");
  cpu_device::check_end_of_program();
  CHECK(cpu_device::findings().empty());
}

TEST_CASE("the timed image is filled to its end") {
  const auto bytes = samples_for<std::uint8_t>(Fill::random_bytes);
  CHECK(std::set<std::uint8_t>(bytes.end() - 8192, bytes.end()).size() == 256);
  const auto floats = samples_for<float>(Fill::random_floats);
  CHECK(std::all_of(floats.begin(), floats.end(), [](float f) { return f >= 0 && f <= 1; }));
  const auto flat = samples_for<std::uint8_t>(Fill::one_level);
  CHECK(flat == std::vector<std::uint8_t>(image_bytes, flat[0]));
}

TEST_CASE("a card without room times nothing, and fails nothing") {
  cpu_device::begin_trial();
  cpu_device::fail_call("cudaMalloc", 2, cudaErrorMemoryAllocation);
  require_says(detail::describe_speed({"pixels", image_bytes}, copy_image), "pixels: not timed");
  CHECK(cudaGetLastError() == cudaSuccess);
}

TEST_CASE("a limit on traffic cannot pass while nothing is being counted") {
  cpu_device::begin_trial();
  CHECK_THROWS_AS(require_load_sectors({1, 1, ""}), std::logic_error);
  CHECK_THROWS_AS(forbid_shared_memory(""), std::logic_error);
}
