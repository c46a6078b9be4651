// `./workbook` and `watch`, with a terminal and without.
#include <fstream>
#include <thread>

#include "terminal_session.hpp"

namespace {

std::string without_escapes(std::string text) {
  for (auto at = text.find('\033'); at != std::string::npos; at = text.find('\033', at)) {
    text.erase(at, text.find_first_of("mHJKA", at) - at + 1);
  }
  return text;
}

}  // namespace

TEST_CASE("with no terminal, the next exercise is checked once") {
  const Book book;
  const Result failed = book.run({});
  CHECK(failed.status == 1);
  CHECK_SAYS(failed.out,
             "Add two numbers\n  read  chapters/91-sums/README.md#adding\n"
             "  edit  exercises/91-sums/fixture_add.cu\n\nFAILED  91-sums/fixture_add");
  CHECK_SILENT_ON(failed.out + failed.err, "\033");

  book.write(add_file, book.read(add_solution));
  const Result passed = book.run({});
  CHECK(passed.status == 0);
  CHECK_SAYS(passed.out, "Next: 92-pictures/fixture_invert");
  // Not the next one's, which would spoil it.
  CHECK_SAYS(book.run({"solution"}).out, "fixture_add.cu is the same as");
}

TEST_CASE("a learner works through the book in watch mode") {
  const Book book;
  TerminalSession session(book, {});
  const std::string first = session.screen();
  CHECK_SAYS(first, "\033[31mFAILED\033[0m");
  CHECK_SAYS(first, "0 of 3 passed");
  CHECK_FALSE(session.echoes());

  session.press('n');  // not offered until it passes
  std::this_thread::sleep_for(std::chrono::milliseconds(200));
  std::ofstream(book.root / add_file) << add_with("return 1;");  // saved in place
  CHECK_SAYS(session.screen(), "The sum is 1,");
  session.press('H');
  CHECK_SAYS(session.screen(), "The first hint runs over two lines.");

  // Saved by moving the old file away, and a moment later renaming a new one.
  fs::rename(book.root / add_file, book.root / "old~");
  std::this_thread::sleep_for(std::chrono::milliseconds(150));
  book.write(add_file, add_with("return b + a;"));
  const std::string passed = session.screen();
  CHECK_SAYS(passed, "PASSED");
  CHECK_SAYS(passed, "1 of 3 passed");
  session.press('d');
  CHECK_SAYS(session.screen(), "- return b + a;");
  session.press('l');
  CHECK_SAYS(without_escapes(session.screen()), "passed    fixture_add");

  session.press('n');
  const std::string second = without_escapes(session.screen());
  CHECK_SAYS(second, "Nothing was written to the output.");
  for (const std::string& line : sys::split(sys::replace_all(second, "checking...", ""), '\n')) {
    CHECK(line.size() <= 80);
  }
  session.press('s');
  const std::string third = session.screen();
  CHECK_SAYS(third, "Left for later: 92-pictures/fixture_invert");
  CHECK_SAYS(third, "SKIPPED");

  book.write(invert_file, book.read(invert_solution));
  session.press('\n');
  CHECK_SAYS(session.screen(), "2 of 3 passed");
  session.press('n');
  CHECK_SILENT_ON(session.read_until("The rest cannot run on this machine"), "Well done");
  CHECK(session.exit_status() == 0);
  CHECK(session.echoes());
}

TEST_CASE("reset in watch mode asks first, and says where the backup is") {
  const Book book;
  book.write(invert_file, "mine");
  TerminalSession session(book, {"watch", "92"}, {"NO_COLOR=1"});
  const std::string first = session.screen();
  CHECK_SAYS(first, "FAILED  92-pictures/fixture_invert");
  CHECK_SILENT_ON(first, "\033[0m");

  session.press('r');
  session.read_until("(y/n)");
  session.press('n');
  session.screen();
  CHECK(book.read(invert_file) == "mine");

  session.press('r');
  session.read_until("(y/n)");
  session.press('y');
  session.read_until("\033[2J");
  CHECK_SAYS(session.screen(), "Your version is in .workbook/backups/fixture_invert-001.cu");
  CHECK(book.read(".workbook/backups/fixture_invert-001.cu") == "mine");
  session.press('q');
  CHECK(session.exit_status() == 0);
  CHECK_SAYS(book.run({"list"}).out, "> pending   fixture_invert");
}

TEST_CASE("Ctrl-C gives the terminal back") {
  const Book book;
  TerminalSession session(book, {}, {"TERM=dumb"});
  CHECK_SILENT_ON(session.screen(), "\033");
  session.press('\003');
  CHECK(session.exit_status() == 128 + SIGINT);
  CHECK(session.echoes());
}
