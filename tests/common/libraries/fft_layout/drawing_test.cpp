#include <fmt/core.h>

#include <algorithm>
#include <fft_layout/drawing.hpp>
#include <iterator>
#include <sstream>

#include "random_layouts.hpp"
#include "says.hpp"

namespace {

using namespace fft_layout;

std::vector<std::string> words_of(const std::string& line) {
  std::istringstream stream(line);
  return {std::istream_iterator<std::string>(stream), {}};
}

// Reads a drawing of one side as its legend says to, and returns the number of labels in it.
int check_labels(const std::string& drawing, const Footprint& side) {
  const std::vector<std::string> lines = sys::split(drawing, '\n');
  auto line = std::find_if(lines.begin(), lines.end(), [](const std::string& text) {
    return sys::starts_with(text, "  needs");
  });
  const std::vector<std::string> columns = words_of(line[2]);
  int labels = 0;
  for (line += 3; !line->empty(); ++line) {
    const std::vector<std::string> words = words_of(*line);
    for (std::size_t i = 1; i < words.size(); ++i) {
      if (words[i] == "." || words[i] == "~") continue;
      const Index start = std::isdigit(words[0][0]) != 0 ? std::stoll(words[0]) : 0;
      CHECK(side.index_of(words[i][0] - 'A', std::stoll(words[i].substr(1))) ==
            start + std::stoll(columns[i - 1]));
      ++labels;
    }
  }
  return labels;
}

}  // namespace

TEST_CASE("every label stands at its element, and every line fits in 80 columns") {
  for (unsigned seed = 0; seed < 108; ++seed) {
    const Layout layout = seed < 72 ? RandomLayouts::sound(seed) : RandomLayouts::tangled(seed);
    for (const Side side : sides) {
      const std::string drawing = draw_text(layout, {side});
      INFO(drawing);
      CHECK(check_labels(drawing, footprint(layout, side)) > 0);
      for (const std::string& line : sys::split(drawing, '\n')) CHECK(line.size() <= 80);
    }
  }
}

TEST_CASE("a small layout is drawn whole, with its formula and size") {
  const Layout tiles{{2, 3}, {{1, 7}, 1, 3}, {{2, 3}, 1, 6}, Type::c2c, 2};
  CHECK(sys::contains(draw_text(tiles), R"(
input: inembed = {1, 7}, istride = 1, idist = 3
  reads input[b*3 + (y*7 + x)*1] for b < 2, y < 2, x < 3
  needs 13 cufftComplex (104 bytes)

     0  1  2  3  4  5  6
  0 A0 A1 A2 B0 B1 B2  .
  7 A3 A4 A5 B3 B4 B5

)"));
}

TEST_CASE("overlapping signals get a line each, and are marked where that does harm") {
  const std::string drawing = draw_text({{3}, {{3}, 1, 2}, {{3}, 1, 2}, Type::c2c, 2});
  CHECK(sys::contains(drawing, "  A A0 A1 A2  .  .\n  B  .  . B0 B1 B2\n"));
  CHECK(sys::contains(drawing, "  A  A0  A1 A2*   .   .\n  B   .   . B0*  B1  B2\n"));
  check_says(drawing, "OVERLAP: output[2]");
}

TEST_CASE("a large layout keeps its ends and the signal in focus in sight") {
  const Layout tiles{{7, 7}, {{1, 640}, 1, 7}, {{7, 7}, 1, 49}, Type::c2c, 91};
  const std::string drawing = draw_text(tiles, {Side::input, 0, 0, 20});
  for (const char* part : {" A0 ", " U0 ", " M48 ", " 639 ", "signal 90 is M"}) {
    check_says(drawing, part);
  }
}

TEST_CASE("colour adds nothing but escape sequences") {
  const Layout layout = RandomLayouts::sound(7);
  std::string coloured = draw_text(layout, {}, true);
  CHECK(coloured != draw_text(layout));
  for (std::size_t at = 0; (at = coloured.find('\x1b')) != std::string::npos;) {
    coloured.erase(at, coloured.find('m', at) - at + 1);
  }
  CHECK(coloured == draw_text(layout));
}

TEST_CASE("an SVG has a cell for every point, an arrow for each step, and escaped text") {
  const std::string svg =
      draw_svg({{2, 3}, {{1, 4}, 2, 1}, {{2, 3}, 1, 6}, Type::c2c, 2}, {Side::input});
  for (int i = 0; i < 12; ++i) check_says(svg, fmt::format(">{}{}</text>", "AB"[i / 6], i % 6));
  check_says(svg, ">idist = 1<");
  check_says(svg, ">istride = 2<");
  check_says(svg, ">inembed[1] * istride = 4 * 2 = 8<");
  check_says(svg, "b &lt; 2");
  CHECK(!sys::contains(svg, "odist = "));
  check_says(draw_svg({{0}, {}, {}}), "REFUSED by cuFFT: n[0] is 0");
}
