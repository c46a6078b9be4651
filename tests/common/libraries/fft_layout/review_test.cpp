#include <algorithm>
#include <array>
#include <fft_layout/drawing.hpp>
#include <fft_layout/review.hpp>
#include <map>
#include <set>

#include "random_layouts.hpp"
#include "says.hpp"

namespace {

using namespace fft_layout;

bool has(const Review& found, Problem::Kind kind) {
  return std::any_of(found.problems.begin(), found.problems.end(),
                     [&](const Problem& problem) { return problem.kind == kind; });
}

// For every four bytes that a side touches, the row of each point that is there.
std::map<Index, std::vector<Index>> rows_by_word(const Footprint& side) {
  std::map<Index, std::vector<Index>> rows;
  const int words = side.element_bytes / 4;
  for (Index i = 0; i < side.batches() * side.points(); ++i) {
    const Index element = side.index_of(i / side.points(), i % side.points());
    for (int word = 0; word < words; ++word) {
      rows[element * words + word].push_back(i / side.axes.back().count);
    }
  }
  return rows;
}

bool walk_finds_sharing(const Footprint& side) {
  const auto rows = rows_by_word(side);
  return std::any_of(rows.begin(), rows.end(), [](const auto& at) { return at.second.size() > 1; });
}

bool walk_finds_overwriting(const Footprint& input, const Footprint& output) {
  auto readers = rows_by_word(input);
  for (const auto& [word, writers] : rows_by_word(output)) {
    for (const Index writer : writers) {
      for (const Index reader : readers[word]) {
        if (reader != writer) return true;
      }
    }
  }
  return false;
}

}  // namespace

TEST_CASE("a footprint follows cuFFT's index formula") {
  const Layout layout{{2, 3, 6}, {{9, 4, 7}, 2, 200}, {{1, 3, 5}, 3, 1}, Type::d2z, 3};
  const Footprint input = footprint(layout, Side::input);
  CHECK(input.index_of(2, (1 * 3 + 2) * 6 + 5) == 2 * 200 + ((1 * 4 + 2) * 7 + 5) * 2);
  CHECK(input.elements() == 495);
  CHECK(input.bytes() == 3960);
  const Footprint output = footprint(layout, Side::output);
  CHECK(output.points() == 24);
  CHECK(output.elements() == 2 + ((1 * 3 + 2) * 5 + 3) * 3 + 1);
  CHECK(output.element_bytes == 16);
}

TEST_CASE("NULL embeds ignore strides and distances, and pad real rows in place") {
  Layout layout{{3, 7}, {{}, 5, 1000}, {}, Type::r2c, 2};
  CHECK(footprint(layout, Side::input).index_of(1, 7) == 28);
  check_says(review(layout).notes.at(0), "ignores istride = 5 and idist = 1000");
  layout.in_place = true;
  CHECK(footprint(layout, Side::input).index_of(1, 7) == 32);
  CHECK(footprint(layout, Side::output).index_of(1, 4) == 16);
  CHECK(review(layout).problems.empty());
}

TEST_CASE("overlap is found exactly where a walk through every element finds it") {
  std::array<int, 3> seen{};
  for (unsigned seed = 0; seed < 1500; ++seed) {
    const Layout layout = RandomLayouts::tangled(seed);
    INFO(command_line(layout));
    const Review found = review(layout);
    REQUIRE(found.accepted());
    const Footprint input = footprint(layout, Side::input);
    const Footprint output = footprint(layout, Side::output);
    const bool shares = walk_finds_sharing(output) || (output.is_real && walk_finds_sharing(input));
    const bool overwrites = layout.in_place && walk_finds_overwriting(input, output);
    CHECK(has(found, Problem::Kind::overlap) == shares);
    CHECK(has(found, Problem::Kind::in_place) == overwrites);
    ++seen[shares ? 0 : overwrites ? 1 : 2];
  }
  CHECK(*std::min_element(seen.begin(), seen.end()) > 100);
}

TEST_CASE("a problem names the first points that meet") {
  check_says(review({{4}, {{4}, 1, 4}, {{4}, 1, 2}, Type::c2c, 3}).problems.at(0).message,
             "output[2] is both point 2 of signal 0 and point 0 of signal 1.");
  const Layout unpadded{{3, 6}, {{3, 6}, 1, 18}, {{3, 4}, 1, 12}, Type::r2c, 2, true};
  check_says(review(unpadded).problems.at(0).message,
             "the result for point 3 of signal 0 lands on input[6], which is point 6 of signal 0");
}

TEST_CASE("an embed that is too small is accepted, and is overlap") {
  for (const Index row : {0, 7}) {
    const Layout layout{{4, 8}, {{4, row}, 1, 32}, {{4, 8}, 1, 32}, Type::c2c, 2};
    CHECK(review(layout).accepted());
    check_says(draw_text(layout), "OVERLAP: inembed[1] is " + std::to_string(row));
    check_says(draw_svg(layout), "*</text>");
  }
  CHECK_THROWS_AS(review({{4, 8}, {{4, -8}, 1, 32}, {{4, 8}, 1, 32}}), std::invalid_argument);
}

TEST_CASE("huge layouts are worked out without a walk") {
  const Index side = 90'000;
  const Layout tiles{
      {side, side}, {{1, side * side}, 1, side}, {{1, side * side}, 1, side}, Type::c2c, side,
      true};
  CHECK(review(tiles).problems.empty());
  check_says(draw_text(tiles), "needs 729000000000000 cufftComplex");
  check_says(draw_text(tiles), "8100000000 does not fit in an int");
  Layout one_too_many = tiles;
  ++one_too_many.batch;
  CHECK(has(review(one_too_many), Problem::Kind::overlap));
  CHECK(review({{side, side, side}, {}, {}, Type::d2z, 1, true}).problems.empty());
}

TEST_CASE("what cannot be worked out throws") {
  CHECK_THROWS_AS(review({}), std::invalid_argument);
  CHECK_THROWS_AS(review({{4, 4}, {{4}, 1, 16}, {{4, 4}, 1, 16}}), std::invalid_argument);
  CHECK_THROWS_AS(review({{1LL << 40, 1LL << 40}, {}, {}}), std::invalid_argument);
  CHECK_THROWS_AS(review({{4}, {{4}, 1LL << 62, 1}, {{4}, 1, 4}}), std::invalid_argument);
}
