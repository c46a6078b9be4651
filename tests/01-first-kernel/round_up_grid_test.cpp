#include <algorithm>
#include <harness/launch_checks.hpp>
#include <harness/picture.hpp>
#include <harness/wrong_sample.hpp>

#include "guard_advice.hpp"

namespace exercise {
int blocks_for(int count, int block_size);
void brighten(std::uint8_t* samples, int count, int amount);
}  // namespace exercise

using namespace harness;

namespace {

void require_blocks(int count, int block_size, int wanted, const std::string& advice) {
  require_equal(exercise::blocks_for(count, block_size), wanted,
                fmt::format("blocks_for({}, {})", count, block_size), advice);
}

// `spare` more samples follow in the same allocation, where even a GPU shows an overrun.
void brighten(int count, int spare) {
  const auto input = test_image({count + spare, 1}, 1);
  const int amount = random_int(20, 60);
  const auto samples = DeviceImage<std::uint8_t>::packed(input);
  exercise::brighten(samples.data(), count, amount);
  const auto output = samples.download();
  suspect_the_guard();
  for (int i = 0; i < count + spare; ++i) {
    const int before = input.samples[i];
    const int after = output.samples[i];
    const int wanted = i < count ? std::min(before + amount, 255) : before;
    if (after == wanted) continue;
    mark_wrong_element(output.samples, i);
    require(i < count, fmt::format("Sample {} was changed, and there are only {}, numbered from 0. "
                                   "Does the guard send every spare thread home?",
                                   i, count));
    fail(fmt::format("Sample {} was {}. With {} added it should be {}, and is {}.\n{}", i, before,
                     amount, wanted, after,
                     after == before ? "No thread reached it. Does every thread get an i of its "
                                       "own, and are there enough blocks?"
                                     : "Did several threads brighten it? threadIdx.x starts again "
                                       "at 0 in every block."));
  }
}

void brighten_each(std::initializer_list<int> counts, int spare) {
  for (const int count : counts) {
    trial(fmt::format("a count of {}", count), [&] { brighten(count, spare); });
  }
}

}  // namespace

TEST_CASE("blocks_for") {
  trial("with a remainder", [] {
    const char* advice = "The samples that are left over need a block too, so round up.";
    require_blocks(1000, 256, 4, advice);
    require_blocks(257, 256, 2, advice);
    require_blocks(1, 256, 1, advice);
    const int block_size = 32 * random_int(1, 32);
    const int full_blocks = random_int(1, 5000);
    require_blocks(full_blocks * block_size + random_int(1, block_size - 1), block_size,
                   full_blocks + 1, advice);
  });
  trial("exact multiples", [] {
    const char* advice = "Nothing is left over, so no extra block is needed.";
    require_blocks(1024, 256, 4, advice);
    require_blocks(96, 96, 1, advice);
    require_blocks(7, 1, 7, advice);
    require_blocks(0, 256, 0, advice);
  });
  trial("large counts", [] {
    const char* advice = "A float cannot hold every count above 16,777,216. Stay with integers.";
    require_blocks(16'777'217, 256, 65'537, advice);
    require_blocks(999'999'999, 1024, 976'563, advice);
  });
}

TEST_CASE("whole blocks") { brighten_each({256, 512, 4096, 1024 * drawn_int("blocks", 5, 20)}, 0); }

TEST_CASE("a last block that is not full") {
  brighten_each({1000, 1, 255, 257, 70'001, 2 * drawn_int("count", 150, 5000) + 1}, 0);
  brighten_each({999}, 1024);
}

TEST_CASE("no samples") {
  trial("", [] {
    try {
      brighten(0, 1024);
    } catch (const std::exception& error) {
      fail(fmt::format("{}\nA grid needs at least one block. With nothing to do, do not launch.",
                       error.what()));
    }
  });
}

TEST_CASE("the kernel does the work") {
  require_kernel_does_the_work([] { brighten(1000, 0); });
}

TEST_CASE("more than 1,024 blocks") {
  constexpr int count = 1024 * 1024 + 1;
  require_grid_comes_first(fmt::format("a count of {}", count), [] { brighten(count, 0); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) { brighten(size.width * size.height, 0); });
}
#endif

PICTURE_OF_PASS {
  const img::Image8 before = scene(Scene::lighthouse, 3);
  const auto samples = DeviceImage<std::uint8_t>::packed(before);
  exercise::brighten(samples.data(), static_cast<int>(before.samples.size()), 70);
  show("before", before);
  show("70 brighter", samples.download());
}
