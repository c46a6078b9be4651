// Seeded inputs, and the guarded memory that holds them.
#include <algorithm>
#include <cstdlib>
#include <harness/harness.hpp>
#include <set>
#include <sys/protocol.hpp>
#include <sys/text.hpp>

#include "stand_in/deferred.hpp"

using namespace harness;

namespace {

img::Image8 image_for(const char* seed, const char* trial) {
  setenv(sys::protocol::seed_variable, seed, 1);
  detail::reseed(trial);
  unsetenv(sys::protocol::seed_variable);
  return test_image(typical_size, 3);
}

}  // namespace

TEST_CASE("inputs depend on the seed and the trial, and on nothing else") {
  const img::Image8 first = image_for("5", "a");
  CHECK(image_for("6", "a") != first);
  CHECK(image_for("5", "b") != first);
  CHECK(image_for("5", "a") == first);
}

TEST_CASE("no sample of an input, or of its negative, looks like poison or padding") {
  const auto samples = image_for("5", "a").samples;
  for (const int reserved : {+poison_byte, +padding_byte}) {
    CHECK(std::count(samples.begin(), samples.end(), reserved) == 0);
    CHECK(std::count(samples.begin(), samples.end(), 255 - reserved) == 0);
  }
}

TEST_CASE("random_int reaches both ends and nothing beyond") {
  detail::reseed("ends");
  std::set<int> seen;
  for (int i = 0; i < 200; ++i) seen.insert(random_int(-1, 2));
  CHECK(seen == std::set<int>{-1, 0, 1, 2});
}

TEST_CASE("a drawn number depends on the seed and its name, and reaches both ends") {
  std::set<int> seen;
  for (int seed = 0; seed < 50; ++seed) {
    setenv(sys::protocol::seed_variable, std::to_string(seed).c_str(), 1);
    const int first = drawn_int("count", -1, 2);
    random_int(0, 1);
    CHECK(drawn_int("count", -1, 2) == first);
    seen.insert(first);
  }
  unsetenv(sys::protocol::seed_variable);
  CHECK(seen == std::set<int>{-1, 0, 1, 2});
  CHECK(drawn_int("count", 0, 999'999) != drawn_int("width", 0, 999'999));
}

TEST_CASE("a host image notices writes around and between its rows") {
  const img::Image8 image(5, 3, 1, 7);
  take_deferred();
  const auto complaint_after_writing = [&](int offset) {
    HostImage<std::uint8_t> host(image, 3);
    host.data()[offset] = 7;
    CHECK(host.image() == image);
    return take_deferred();
  };
  CHECK(complaint_after_writing(20).empty());
  CHECK(sys::contains(complaint_after_writing(-1), "before the start"));
  CHECK(sys::contains(complaint_after_writing(24), "past the end"));
  CHECK(sys::contains(complaint_after_writing(13), "first at byte 5 of row 1"));
}

TEST_CASE("a copy between two host images that is too long shows in the second") {
  const img::Image8 image(5, 3, 1, 7);
  HostImage src(image);
  HostImage dst(image);
  take_deferred();
  std::copy_n(src.data(), image.size_bytes() + 1, dst.data());
  CHECK(dst.image() == image);
  CHECK(sys::contains(take_deferred(), "past the end"));
}
