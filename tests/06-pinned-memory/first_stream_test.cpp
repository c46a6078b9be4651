#include <chrono>
#include <cstdint>
#include <harness/launch_checks.hpp>
#include <numeric>
#include <thread>

#include "support.hpp"

namespace exercise {
std::int64_t total_brightness(const std::uint8_t* differences, int width, int height,
                              cudaStream_t stream, const std::function<void()>& meanwhile);
}

using namespace harness;

namespace {

// The default stream does not wait for this one, so nothing is put in order by accident.
auto make_stream() {
  cudaStream_t stream = nullptr;
  support::check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return std::unique_ptr<std::remove_pointer_t<cudaStream_t>, decltype(&cudaStreamDestroy)>(
      stream, cudaStreamDestroy);
}

void dawdle(void* /*nothing*/) { std::this_thread::sleep_for(std::chrono::milliseconds(5)); }

void add_up(
    Size size, const std::function<void()>& meanwhile = [] {}) {
  const img::Image8 frame = test_image(size, 1);
  std::vector<std::uint8_t> differences(frame.samples.size());
  std::adjacent_difference(frame.samples.begin(), frame.samples.end(), differences.begin());

  const auto stream = make_stream();
  // On a GPU, a busy stream gives a race the time to go wrong.
  support::check(cudaLaunchHostFunc(stream.get(), dawdle, nullptr));
  int calls = 0;
  const std::int64_t total =
      exercise::total_brightness(differences.data(), size.width, size.height, stream.get(), [&] {
        ++calls;
        meanwhile();
      });
  require_equal(total, std::accumulate(frame.samples.begin(), frame.samples.end(), std::int64_t{0}),
                "The total", "Does each step come after the one whose result it needs?");
  require_equal(calls, 1, "The number of calls of `meanwhile`");
}

}  // namespace

TEST_CASE("the total, with no race") {
  for_each_size([](Size size) { add_up(size); });
}

TEST_CASE("the kernel adds the rows") {
  require_kernel_does_the_work([] { add_up(typical_size); });
}

TEST_CASE("more than 1,024 blocks") {
  constexpr int height = 1024 * 256 + 1;
  require_grid_comes_first(fmt::format("{} rows", height), [] { add_up({1, height}); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  // The kernel is given, and has a thread for each row: sharing a sum is taught in chapter 11.
  require_well_formed_launches([](Size size) { add_up(size); });
}

TEST_CASE("leaving the host free") {
  trial("", [] {
    add_up(typical_size, [] {
      forbid_call("cudaMemcpy", "It makes the host wait. Queue both copies with cudaMemcpyAsync.");
      for (const char* wait :
           {"cudaStreamSynchronize", "cudaEventSynchronize", "cudaDeviceSynchronize"}) {
        require(cpu_device::calls(wait) == 0,
                fmt::format("{} is called before `meanwhile`. The stream keeps its own steps in "
                            "order, if their memory is pinned. Wait once, afterwards.",
                            wait));
      }
      require(cpu_device::counts().bytes_to_host > 0,
              "`meanwhile` is called before the download has been queued.");
      require(cpu_device::has_pending_work(),
              "The host had already waited when `meanwhile` was called. A download into pageable "
              "memory does that, even with cudaMemcpyAsync.");
    });
    require_call("cudaLaunchHostFunc", "Decoding is the stream's first step.");
    forbid_call("cudaDeviceSynchronize",
                "It waits for everybody's streams. Wait for yours with cudaStreamSynchronize.");
  });
}
#endif
