// Trouble with the machine is status 2 and changes no progress. An answer's own excess still fails.
#include <cstdlib>

#include "book.hpp"

namespace {

Words after(const std::string& shell_command) {
  return {"sh", "-c", shell_command + " && exec \"$@\"", "sh"};
}

struct PassedBook : Book {
  PassedBook() {
    write(add_file, "#include <csignal>\n" +
                        add_with("if (std::getenv(\"KILLED\")) raise(SIGKILL); return a + b;"));
    REQUIRE(run({"check", "fixture_add"}).status == 0);
    progress = read(progress_file);
  }

  // The CPU device's compiler calls objcopy, whichever C++ compiler it uses.
  void replace_objcopy(const std::string& script) {
    write("bin/objcopy", "#!/bin/sh\n" + script + "\n");
    fs::permissions(root / "bin/objcopy", fs::perms::owner_all);
    environment["PATH"] = (root / "bin").string() + ":" + std::getenv("PATH");
  }

  void expect_trouble(const std::string& cause) {
    const Result result = run({"check", "fixture_add"});
    CHECK(result.status == 2);
    CHECK_SAYS(result.err, cause);
    CHECK_SAYS(result.err, "trouble with the machine");
    CHECK_SILENT_ON(result.out, "FAILED");
    CHECK(read(progress_file) == progress);
    environment.clear();
    wrapper.clear();
  }

  std::string progress;
};

std::string failure_of(const std::string& body, const char* seconds = "120") {
  Book book;
  book.environment["WORKBOOK_TIME_LIMIT"] = seconds;
  book.write(add_file, "#include <csignal>\n#include <cstring>\n" + add_with(body));
  const Result result = book.run({"check", "fixture_add"});
  CHECK(result.status == 1);
  return result.out + result.err;
}

}  // namespace

TEST_CASE("a machine that cannot build or test an answer is named, and the pass stays") {
  PassedBook book;
  book.wrapper = after("ulimit -v 4000000");
  book.expect_trouble("Lift `ulimit -v`");
  book.wrapper = after("ulimit -f 20");
  book.expect_trouble("`ulimit -f`");
  book.environment["TMPDIR"] = book.root / "gone";
  book.expect_trouble("gone, the folder for temporary files (TMPDIR)");
  book.environment["KILLED"] = "1";
  book.expect_trouble("something killed the program");
  book.replace_objcopy("kill -KILL $$");
  book.expect_trouble("something killed the compiler");
  book.replace_objcopy("echo 'g++: fatal error: vfork: Resource temporarily unavailable'; exit 1");
  book.expect_trouble("no more processes");
}

TEST_CASE("run tells trouble with the machine from a program's failure") {
  Book book;
  book.write("fails.cu", "int main() { return 1; }\n");
  book.environment["TMPDIR"] = book.root / "gone";
  const Result result = book.run({"run", "fails.cu"});
  CHECK(result.status == 2);
  CHECK_SAYS(result.err, "TMPDIR");
}

// A CTest test of its own, so that it is counted as skipped where no file system can be mounted.
TEST_CASE("a full TMPDIR is named, and the pass stays", "[.mount]") {
  const sys::TempDir small;
  Words wrapper = after("mount -t tmpfs -o size=4k tmpfs \"$TMPDIR\"");
  wrapper.insert(wrapper.begin(), {"env", "TMPDIR=" + small.path().string(), "unshare",
                                   "--map-root-user", "--mount"});
  if (!sys::run(sys::Command(wrapper)).ok()) FAIL("skipped: it needs to mount a file system");
  PassedBook book;
  book.wrapper = wrapper;
  book.expect_trouble("there is no space left in " + small.path().string());
}

TEST_CASE("an answer that takes memory without end fails, whoever stops it") {
  const std::string take = "std::memset(std::malloc(1 << 26), 1, 1 << 26);";
  CHECK_SAYS(failure_of("for (;;) " + take, "1"), "a loop that never ends?");
  CHECK_SAYS(failure_of("for (int i = 0; i < 17; ++i) " + take + " return raise(SIGKILL);"),
             "MiB of memory, and was killed");
}

TEST_CASE("an answer that only speaks of a full disk fails") {
  CHECK_SAYS(failure_of("#error No space left on device"), "It does not compile");
  CHECK_SAYS(failure_of("std::puts(\"No space left on device\"); return 0;"), "FAILED");
}

TEST_CASE("a reset that is killed while it writes leaves nothing among the exercises") {
  Book book;
  fs::remove(book.root / add_file);
  book.wrapper = after("ulimit -c 0 && ulimit -f 0");  // the first write is fatal
  CHECK(book.run({"reset", "fixture_add"}).status == -1);
  CHECK(fs::is_empty((book.root / add_file).parent_path()));
  CHECK_FALSE(fs::is_empty(book.root / ".workbook/tmp"));

  book.wrapper.clear();
  CHECK(book.run({"reset", "fixture_add"}).status == 0);
  CHECK(book.read(add_file) == book.read(add_starter));
  CHECK(fs::is_empty(book.root / ".workbook/tmp"));
}
