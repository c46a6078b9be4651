// `./workbook` and `watch`, with a terminal and without.
#include <sys/stat.h>

#include <algorithm>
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

// What a terminal still shows of `text`, which starts on an empty screen.
std::string visible_part(const std::string& text, const winsize& size) {
  Words rows;
  for (const std::string& line : sys::split(without_escapes(text), '\n')) {
    for (std::size_t at = 0; at == 0 || at < line.size(); at += size.ws_col)
      rows.push_back(line.substr(at, size.ws_col));
  }
  rows.emplace_back();  // with the cursor
  if (rows.size() > size.ws_row) rows.erase(rows.begin(), rows.end() - size.ws_row);
  return sys::join(rows, "\n");
}

template <typename Condition>
bool comes_true(Condition condition) {
  for (int polls = 0; polls < 6000 && !condition(); ++polls)
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  return condition();
}

// A process that nothing has waited for yet has no program.
bool is_running(const std::string& pid) {
  std::error_code ended;
  return !fs::read_symlink("/proc/" + pid + "/exe", ended).empty();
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

TEST_CASE("a save cancels the running check, with all its processes") {
  const Book book;
  const fs::path temporary = book.root / "temporary";
  fs::create_directory(temporary);
  book.write(add_file, "#include <unistd.h>\n" + add_with(R"(
    if (fork() == 0) {
      std::FILE* file = std::fopen(std::getenv("PIDS"), "w");
      std::fprintf(file, "%d %d;", getppid(), getpid());
      std::fclose(file);
    }
    for (;;) pause();)"));
  TerminalSession session(book, {},
                          {"PIDS=" + (book.root / "pids").string(), "WORKBOOK_TIME_LIMIT=1000",
                           "TMPDIR=" + temporary.string()});
  REQUIRE(comes_true([&] { return book.has("pids") && sys::contains(book.read("pids"), ";"); }));
  const Words pids = sys::split(sys::split(book.read("pids"), ';')[0], ' ');
  CHECK(std::count_if(pids.begin(), pids.end(), is_running) == 2);

  // The compiler waits for ever for this header.
  REQUIRE(mkfifo((book.root / "exercises/91-sums/pipe.h").c_str(), 0600) == 0);
  book.write(add_file, "int first;\n#include \"pipe.h\"\n");
  CHECK(comes_true([&] { return std::none_of(pids.begin(), pids.end(), is_running); }));
  int pipe = -1;
  REQUIRE(comes_true([&] {
    if (pipe < 0)
      pipe = open((book.root / "exercises/91-sums/pipe.h").c_str(), O_WRONLY | O_NONBLOCK);
    return pipe >= 0;
  }));

  book.write(add_file, book.read(add_solution));
  const std::string screen = session.screen();
  CHECK_SAYS(screen, "PASSED");
  CHECK_SILENT_ON(screen, "FAILED");
  pollfd end_of_pipe{pipe, POLLOUT, 0};
  CHECK((poll(&end_of_pipe, 1, 0) == 1 && (end_of_pipe.revents & POLLERR) != 0));  // no reader
  close(pipe);
  CHECK(fs::is_empty(temporary));
}

TEST_CASE("the verdict stays on the screen, whatever the compiler and the answer print") {
  const Book book;
  std::string errors = "int " + std::string(3000, 'a') + " = " + std::string(3000, 'b') + ";\n";
  for (int line = 0; line < 300; ++line) errors += "int broken = ;\n";
  const std::string chatty =
      add_with(R"(for (int i = 0; i < 40; ++i) std::printf("%0300d\n", i); return 5;)");
  for (const winsize size : {winsize{24, 80, 0, 0}, winsize{9, 40, 0, 0}}) {
    book.write(add_file, errors);
    TerminalSession session(book, {"watch", "91"}, {}, size);
    const std::string failed = visible_part(session.screen(), size);
    CHECK_SAYS(failed, "FAILED  91-sums/fixture_add");
    if (size.ws_row == 24) CHECK_SAYS(failed, "fixture_add.cu:1:");
    book.write(add_file, chatty);
    const std::string passed = visible_part(session.screen(), size);
    CHECK_SAYS(passed, "PASSED  91-sums/fixture_add");
    CHECK_SAYS(passed, "the rest: ./workbook check fixture_add");
  }
}

TEST_CASE("Ctrl-C gives the terminal back") {
  const Book book;
  TerminalSession session(book, {}, {"TERM=dumb"});
  CHECK_SILENT_ON(session.screen(), "\033");
  session.press('\003');
  CHECK(session.exit_status() == 128 + SIGINT);
  CHECK(session.echoes());
}
