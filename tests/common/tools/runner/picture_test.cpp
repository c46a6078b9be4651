// The picture of a pass, and its page.
#include <img/files.hpp>

#include "book.hpp"

namespace {

constexpr const char* invert_page = "build/report/fixture_invert.html";

// The solution, with `statement` run first when the image is the scene, which is wider than any of
// the tests' images.
void solve_with_on_scene(const Book& book, const std::string& statement) {
  book.write(invert_file, "#include <cstdlib>\n" + book.read(invert_solution));
  book.edit(invert_file, "  invert_pixel<<<",
            "  if (width > 100) { " + statement + " } invert_pixel<<<");
}

}  // namespace

TEST_CASE("a pass names a page that shows what the learner's own code made of the scene") {
  const Book book;
  solve_with_on_scene(book, "cudaMemset2D(dst, pitch_bytes, 7, width, height--);");
  CHECK(book.run({"check", "fixture_invert", "--seed", "1"}).out ==
        "PASSED  92-pictures/fixture_invert  (cpu device, seed 1)\n"
        "  pictures: build/report/fixture_invert.html\n\n");
  const std::string page = book.read(invert_page);
  CHECK_SAYS(page, "passed on the cpu device. This is what your code made");
  CHECK_SAYS(page, "<b>after, &lt;inverted&gt;</b>");
  CHECK_SAYS(page, "src=\"fixture_invert/figure-2.png\"");

  const auto before = img::read_rgb(book.root / "build/report/fixture_invert/figure-1.png");
  const auto after = img::read_rgb(book.root / "build/report/fixture_invert/figure-2.png");
  img::Image8 expected = before;
  for (std::uint8_t& sample : expected.samples) sample = 255 - sample;
  std::fill_n(&expected.at(0, expected.height - 1), expected.row_bytes(), 7);
  CHECK((after == expected));

  CHECK_SAYS(book.run({"check", "fixture_invert", "--solutions"}).out,
             "pictures: build/report/fixture_invert-solution.html");
  CHECK(book.read(invert_page) == page);

  CHECK(book.run({"reset", "fixture_invert"}).status == 0);
  CHECK_FALSE(book.has(invert_page));
  CHECK_FALSE(book.has("build/report/fixture_invert"));
}

TEST_CASE("a mistake on the scene fails the check, and slowness only costs the picture") {
  Book book;
  solve_with_on_scene(book, "++height;");
  const Result overrun = book.run({"check", "fixture_invert"});
  CHECK(overrun.status == 1);
  CHECK_SAYS(overrun.out,
             "test: the scene for the picture\n\n  " + std::string(invert_file) + ":9: ");
  CHECK_SILENT_ON(book.read(invert_page), "figure-1");

  solve_with_on_scene(book, "std::abort();");
  CHECK_SAYS(book.run({"check", "fixture_invert"}).out, "fixture_invert.cu:15: It aborted");
  CHECK_FALSE(book.has(invert_page));

  book.environment["WORKBOOK_TIME_LIMIT"] = "1";
  solve_with_on_scene(book, "for (volatile bool spins = true; spins;) {}");
  const Result slow = book.run({"check", "fixture_invert"});
  CHECK(slow.status == 0);
  CHECK_SAYS(slow.out, "There is no picture, because your code took too long on the scene.");
  CHECK_FALSE(book.has(invert_page));
}
