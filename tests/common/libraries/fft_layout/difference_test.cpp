#include <fft_layout/difference.hpp>

#include "random_layouts.hpp"
#include "says.hpp"

namespace {

using namespace fft_layout;
using Names = std::vector<std::string>;

const Layout wanted_tiles{{7, 7}, {{1, 640}, 1, 7}, {{7, 7}, 1, 49}, Type::c2c, 91};

}  // namespace

TEST_CASE("each argument that moves an element is named with both values") {
  Layout yours = wanted_tiles;
  yours.input = {{7, 7}, 1, 49};
  yours.output.stride = 2;
  yours.batch = 90;
  CHECK(differences(yours, wanted_tiles) == Names{"batch", "inembed[1]", "idist", "ostride"});
  const std::string report = draw_difference(yours, wanted_tiles);
  check_says(report, "idist is 49, and should be 7.");
  check_says(report, "inembed[1] is 7, and should be 640.");
  check_says(draw_difference({{49}, {}, {}}, wanted_tiles), "n is {49}, and should be {7, 7}.");
}

TEST_CASE("what cuFFT ignores is no difference") {
  Layout yours = wanted_tiles;
  yours.input.embed[0] = 300;
  CHECK(draw_difference(yours, wanted_tiles).empty());
  CHECK(differences({{8}, {{8}, 1, 99}, {{3}, 1, 5}}, {{8}, {}, {}}).empty());
  const Layout basic{{4, 6}, {}, {}, Type::c2r, 3, true};
  CHECK(differences(basic, spelled_out(basic)).empty());
}

TEST_CASE("NULL embeds and placement are named as the cause") {
  Layout yours = wanted_tiles;
  yours.input.embed = yours.output.embed = {};
  CHECK(differences(yours, wanted_tiles) == Names{"inembed"});
  check_says(draw_difference(yours, wanted_tiles), "inembed is NULL, and should be {1, 640}.");
  CHECK(differences({{4, 6}, {}, {}, Type::r2c, 1, true}, {{4, 6}, {}, {}, Type::r2c}) ==
        Names{"placement"});
}

TEST_CASE("small layouts stand side by side, and any two fit in 76 columns") {
  const Layout columns{{2}, {{2}, 3, 1}, {{2}, 1, 2}, Type::c2c, 3};
  CHECK(sys::contains(draw_difference({{2}, {}, {}, Type::c2c, 3}, columns), R"(
your input      the wanted input
     0  1  2         0  1  2
  0 A0 A1 B0      0 A0 B0 C0
  3 B1 C0 C1      3 A1 B1 C1
)"));
  for (unsigned seed = 0; seed < 40; ++seed) {
    const std::string report = draw_difference(RandomLayouts::sound(seed), wanted_tiles);
    INFO(report);
    for (const std::string& line : sys::split(report, '\n')) CHECK(line.size() <= 76);
  }
}
