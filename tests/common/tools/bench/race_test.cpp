// Nothing is timed unless its output is right.
#include <contests.hpp>
#include <harness/catch.hpp>
#include <sys/text.hpp>

using namespace bench;

TEST_CASE("a race times those whose every sample is right, and says what the others did") {
  const Image<std::uint8_t> output(10, 3), expected(10, 3);
  expected.set_bytes(0);
  Contest contest = contest_for(output, expected);
  int runs = 0;
  contest.contenders = {
      {ours, "right", [&] { output.set_bytes(0); }, [&] { return ++runs; }},
      {"peer", "skips a row", [&] { CUDA_CHECK(cudaMemset(output.ptr, 0, 2 * output.pitch)); }},
      {"peer", "fails", [] { throw std::runtime_error("no such size"); }}};
  const std::vector<Entry> entries = race(contest, 0);
  REQUIRE(entries.size() == 3);
  CHECK(entries[0].fault.empty());
  CHECK(entries[1].fault == "10 samples differ from the reference");
  CHECK(entries[2].fault == "no such size");
  CHECK(runs == 0);

  const std::vector<Entry> raced = race(contest, 3);
  REQUIRE(raced[0].timing);
  CHECK(raced[0].timing->median_ms == 3);  // of 2, 3 and 4: the first run is the warm-up
  CHECK(!raced[1].timing);
  CHECK(!raced[2].timing);
}

TEST_CASE("NaN is never right") {
  const Image<float> image(4, 2);
  image.set_bytes(0xFF);
  CHECK(count_wrong(image, image) == 8);
}

TEST_CASE("a Python that cannot run costs only a note") {
  Report report;
  add_python_peers(report, "no-such-python");
  REQUIRE(report.notes.size() == 1);
  CHECK(sys::contains(report.notes[0], "no-such-python failed"));
}
