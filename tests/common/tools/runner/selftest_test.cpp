// `selftest` must fail when the book is wrong, or its passing means nothing.
#include <img/files.hpp>
#include <img/samples.hpp>

#include "book.hpp"

namespace {

constexpr const char* lesson = "chapters/91-sums/README.md";
constexpr const char* figure = "chapters/91-sums/figures/copy.png";
constexpr const char* mistakes_file = "tests/91-sums/mistakes/fixture_add.txt";

void finish_chapter(const Book& book) {
  book.write(lesson, book.read(lesson) + sys::join(Words(1000, "word"), " "));
  img::write_png(book.root / figure, img::sample_picture(img::Scene::balloons));
}

}  // namespace

TEST_CASE("selftest passes a sound chapter, whatever the learner has done") {
  const Book book;
  finish_chapter(book);
  for (const char* file : {lesson, mistakes_file, add_starter}) book.edit(file, "\n", "\r\n");
  book.write(add_file, "not even C++");
  book.write(progress_file, "damaged");
  const Result result = book.run({"selftest", "91", "--verbose"});
  CHECK_SAYS(result.out, "6 passed, 0 failed, 0 skipped");
  CHECK_SAYS(result.out, "The sum is 6, and should be 5.");
  CHECK(result.status == 0);
  CHECK(book.read(add_file) == "not even C++");
  CHECK(book.read(progress_file) == "damaged");
}

TEST_CASE("selftest finds each fault in a chapter") {
  const Book book;
  book.edit(lesson, "int main(int argc", "int main(long argc");
  book.edit(lesson, "(#adding)", "(#subtracting) or [away](absent.md)");
  book.write(lesson, book.read(lesson) + "```cpp\nint unsourced;\n```\n");
  img::write_png(book.root / figure, img::sample_picture(img::Scene::marbles));
  book.edit(add_starter, "return 0", "return a + b");
  book.edit(add_starter, "#adding", "#other");
  book.edit(mistakes_file, "The sum is -1", "The sum is 99");
  book.edit(mistakes_file, "+ a * b", "+ b + a\n\n== stale\nsays: x\n- a / b\n+ 0");
  const Result result = book.run({"selftest", "91"});
  CHECK(result.status == 1);
  for (const char* fault : {
           "FAILED  starters fail on the cpu device: 91-sums/fixture_add\n    It passes",
           "subtracts\n    Its failure should say \"The sum is 99\"",
           "multiplies\n    It passes, and should fail.",
           "stale\n    this must be in the solution once, and is there 0 times",
           "FAILED  lessons match the files",
           "this listing is not in demo.cu: int main(long argc",
           "no <!-- listing: FILE --> stands before: int unsourced;",
           "the link absent.md leads nowhere",
           "the link #subtracting names a heading that is not there",
           "words outside its listings, and should have 1000 to 2000",
           "does not say \"Lesson: chapters/91-sums#adding\"",
           "FAILED  demos make their pictures",
           "1 passed, 6 failed, 0 skipped",
       }) {
    CHECK_SAYS(result.out, fault);
  }
}

TEST_CASE("selftest wants a starter that compiles, a solution that passes, and two mistakes") {
  const Book book;
  finish_chapter(book);
  book.edit(add_starter, "return 0", "return nothing");
  book.edit(add_solution, "a + b", "a + b + 1");
  fs::remove(book.root / mistakes_file);
  const Result result = book.run({"selftest", "fixture_add"});
  CHECK(result.status == 1);
  CHECK_SAYS(result.out, "It fails before any test has run");
  CHECK_SAYS(result.out, "FAILED  solutions pass on the cpu device");
  CHECK_SAYS(result.out, "at least two are needed");
}

TEST_CASE("selftest fails a layout listing that the command does not print") {
  const Book book;
  finish_chapter(book);
  book.write(lesson, book.read(lesson) + "\n```text\n$ ./workbook layout --n 2\n  0 A1 A0\n```\n");
  const Result result = book.run({"selftest", "fixture_add"});
  CHECK(result.status == 1);
  CHECK_SAYS(result.out, "FAILED  layout figures are what the command draws");
  CHECK_SAYS(result.out, "are not what `./workbook layout --n 2` prints");
}
