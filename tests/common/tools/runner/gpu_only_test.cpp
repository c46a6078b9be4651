// Exercises that are declared GPU_ONLY, where they cannot run.
#include "terminal_session.hpp"

TEST_CASE("a GPU-only exercise is skipped with the reason, and its solution earns no pass") {
  const Book book("gpu_fixture", "gpu_book");
  book.write("exercises/94-cards/fixture_version.cu",
             book.read("solutions/94-cards/fixture_version.cu"));
  const Result alone = book.run({"check", "fixture_version"});
  CHECK(alone.status == 2);
  CHECK_SAYS(alone.out, "SKIPPED  94-cards/fixture_version");
  CHECK_SAYS(alone.out, "it runs only on an NVIDIA GPU, and --device cpu was given");

  const Result all = book.run({"check", "--all"});
  CHECK(all.status == 0);
  CHECK_SAYS(all.out, "1 passed, 0 failed, 2 skipped");
  CHECK(book.statuses() == "skipped skipped passed");
  CHECK_SAYS(book.run({"list"}).out, "Ask NVRTC (GPU only)\n");
}

TEST_CASE("GPU-only exercises do not block the way on") {
  const Book book("gpu_fixture", "gpu_book");
  const Result once = book.run({});
  CHECK(once.status == 0);
  CHECK_SAYS(once.out, "PASSED  94-cards/fixture_anywhere");

  TerminalSession session(book, {"watch", "fixture_version"});
  CHECK_SAYS(session.screen(), "runs only on an NVIDIA GPU");
  session.press('n');
  CHECK_SAYS(session.screen(), "Wait for CUDA 99");
  session.press('n');
  session.read_until("The rest cannot run on this machine");
  CHECK(session.exit_status() == 0);
}

TEST_CASE("a chapter's target leaves GPU-only files alone in the CPU device's tree") {
  const Result result = Book("gpu_fixture", "gpu_book").run({"compile", "94"});
  CHECK_SAYS(result.out,
             "fixture_version.cu: not compiled, because this build tree is for the CPU");
  CHECK_SAYS(result.out, "fixture_anywhere.cu: compiled");
}

// A CTest test of its own, so that it is counted as skipped where there is no nvcc.
TEST_CASE("selftest has nvcc build all of a GPU-only exercise", "[.nvcc]") {
  const Book book("gpu_fixture", "gpu_book");
  Words words = book.command({"selftest", "fixture_version", "fixture_future"});
  words.erase(words.begin() + 1);  // --this-tree
  const std::string out = sys::run(sys::Command(words)).output;
  CHECK_SAYS(out, "SKIPPED  solutions pass: 94-cards/fixture_version");
  if (sys::contains(out, "no nvcc 12 or newer")) {
    CHECK_SILENT_ON(out, "PASSED  nvcc");
    FAIL("skipped: it needs nvcc");
  }
  for (const char* line : {
           "PASSED  nvcc compiles and links: 94-cards/fixture_version tests",
           "PASSED  nvcc compiles and links: chapters/94-cards/starters/fixture_version.cu",
           "PASSED  nvcc compiles and links: solutions/94-cards/fixture_version.cu",
           "FAILED  nvcc compiles and links: 94-cards/fixture_version does-not-compile",
           "fixture_version renamed\n    The tests call this function",
           "SKIPPED  nvcc compiles and links: 94-cards/fixture_future tests",
           "it needs CUDA 99.0 or newer, and the toolkit is ",
       }) {
    CHECK_SAYS(out, line);
  }
}
