// selftest's proof that a page shows what the command draws.
#include <fft_layout/drawing.hpp>
#include <sys/files.hpp>

#include "layout_figures.hpp"
#include "says.hpp"

namespace {

std::string faults_of(const std::string& markdown, const std::string& svg = "<svg/>") {
  const sys::TempDir folder;
  sys::write_file(folder.path() / "page.md", markdown);
  sys::write_file(folder.path() / "figures" / "rows.svg", svg);
  const auto figures = runner::layout_figures(folder.path() / "page.md");
  REQUIRE(figures.size() == 1);
  return sys::join(runner::layout_faults(figures, LAYOUT_PROGRAM), "\n");
}

}  // namespace

TEST_CASE("a figure must be what its own command draws") {
  const std::string page = "![Rows](figures/rows.svg) and [more](other.md)\n";
  const std::string svg = fft_layout::draw_svg({{4}, {}, {}, fft_layout::Type::c2c, 2});
  CHECK(faults_of(page, svg).empty());
  check_says(faults_of(page, sys::replace_all(svg, ">B1<", ">B2<")),
             "rows.svg is not what the command draws");
}

TEST_CASE("a listing must be runs of the command's lines, in order") {
  const auto block = [](const std::string& lines) {
    return "![Other](figures/rows.svg)\n```text\n$ ./workbook layout --n 2 \\\n    --batch 3\n" +
           lines + "```\n";
  };
  CHECK(faults_of(block("  0 A0 A1\n  2 B0 B1\n")).empty());
  CHECK(faults_of(block("...\n  0 A0 A1\n...\n  4 C0 C1\n...\n")).empty());
  check_says(faults_of(block("  0 A0 A1\n  4 C0 C1\n")), "the lines from \"  0 A0 A1\" on");
  check_says(faults_of(block("  4 C0 C1\n...\n  needs 7 cufftComplex\n")), "needs 7");
  check_says(faults_of("```text\n$ ./workbook layout --m 2\n```\n"), "fails");
}
