#include <harness/picture.hpp>

#include "operations.hpp"

namespace exercise {
std::vector<unsigned> threshold(const dmem::D_mem<std::uint16_t>& src, int level,
                                dmem::D_mem<std::uint8_t>& mask);
}

using namespace harness;
using namespace operations;

namespace {

struct Job {
  // The level is one of the samples, so that > and >= differ.
  Job(Size size, int channels)
      : input(test_image<std::uint16_t>(size, channels)),
        level(input.at(size.width / 2, size.height / 2)),
        src(to_device(input)),
        mask(poisoned<std::uint8_t>(size, channels)) {}

  std::vector<unsigned> run() { return exercise::threshold(src, level, mask); }

  img::Image8 mask_above(int limit) const {
    return tabulate<std::uint8_t>(size_of(input), input.channels, [&](int x, int y, int c) {
      return input.at(x, y, c) > limit ? 255 : 0;
    });
  }

  img::Image<std::uint16_t> input;
  int level;
  dmem::D_mem<std::uint16_t> src;
  dmem::D_mem<std::uint8_t> mask;
};

void mark(Size size) {
  Job job(size, 3);
  job.run();
  Expectation<std::uint8_t> expected{job.mask_above(job.level)};
  expected.suspects = {{[&] { return job.mask_above(job.level - 1); },
                        "A sample that equals the level is not greater than it."}};
  require_result(to_host(job.mask), expected);
}

void count(Size size, int channels) {
  Job job(size, channels);
  const std::vector<unsigned> counts = job.run();
  std::vector<unsigned> expected(channels);
  for_each_sample(job.input,
                  [&](int x, int y, int c) { expected[c] += job.input.at(x, y, c) > job.level; });
  require_equal(counts.size(), expected.size(), "The number of counts");
  for (int c = 0; c < channels; ++c) {
    require_equal(
        counts[c], expected[c], fmt::format("The count of channel {}", c),
        "Is it cleared before the launch, raised with atomicAdd, and downloaded afterwards?");
  }
}

}  // namespace

TEST_CASE("the mask") { for_each_size(mark); }

TEST_CASE("the counts") {
  for_each_size([](Size size) { count(size, 3); });
  trial("24 channels", [] { count({18, 11}, 24); });
  with_drawn_shape(count);
}

TEST_CASE("the mask takes the shape of the source") {
  require_opens_result<std::uint8_t>(
      [](auto& mask) { exercise::threshold(poisoned<std::uint16_t>(typical_size, 1), 0, mask); });
}

TEST_CASE("the kernel does the work") {
  require_kernel_does_the_work([] { mark(typical_size); });
  require_kernel_does_the_work([] { count(typical_size, 3); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("only the counts are downloaded") {
  trial("", [] {
    Job(typical_size, 3).run();
    require_equal(cpu_device::counts().bytes_to_host, 3 * sizeof(unsigned),
                  "The number of bytes downloaded for 3 channels", "Count on the device.");
  });
}

TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) { Job(size, 1).run(); });
}
#endif

PICTURE_OF_PASS {
  const auto before = scene<std::uint16_t>(Scene::marbles, 1);
  dmem::D_mem<std::uint8_t> mask;
  const std::vector<unsigned> counts = exercise::threshold(to_device(before), 36'000, mask);
  show("before", before);
  show(fmt::format("the {} samples above 36,000", counts.at(0)), to_host(mask));
}
