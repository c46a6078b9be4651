// `check`: verdicts, and every way that an answer can go wrong.
#include <img/files.hpp>

#include "book.hpp"

namespace {

// The message for an answer to fixture_add that must fail.
std::string failure_of(const Book& book, const std::string& source) {
  book.write(add_file, source);
  const Result result = book.run({"check", "fixture_add", "--json"});
  INFO(result.out << result.err);
  REQUIRE(result.status == 1);
  const Json verdict = result.json().at("results").at(0);
  CHECK(verdict.at("status") == "failed");
  return verdict.at("message");
}

}  // namespace

TEST_CASE("check gives every exercise a verdict, in the book's order, whatever the others do") {
  const Book book;
  book.write(add_file, add_with("return *static_cast<volatile int*>(nullptr);"));
  book.write(invert_file, book.read(invert_solution));
  const Result result = book.run({"check", "--all", "--json", "--seed", "7"});
  CHECK(result.status == 1);
  const Json json = result.json();
  CHECK(json.at("device") == "cpu");
  CHECK(json.at("seed") == 7);
  const Json& results = json.at("results");
  REQUIRE(results.size() == 3);
  CHECK(results[0].at("id") == "91-sums/fixture_add");
  CHECK(results[0].at("status") == "failed");
  CHECK_SAYS(results[0].at("message"),
             "test: adding, 2 and 3\n\nexercises/91-sums/fixture_add.cu:5: It crashed");
  CHECK(results[1] == Json{{"id", "92-pictures/fixture_invert"},
                           {"status", "passed"},
                           {"message", ""},
                           {"devices", {"cpu"}},
                           {"page", "build/report/fixture_invert.html"}});
  CHECK(results[2].at("status") == "skipped");
  CHECK_SAYS(results[2].at("message"), "it needs a newer card");
  CHECK(book.statuses() == "pending passed skipped");
}

TEST_CASE("check with no ID takes the next exercise, and names its device and seed") {
  const Result result = Book().run({"check", "--seed", "4711"});
  CHECK(result.status == 1);
  CHECK(result.out ==
        "FAILED  91-sums/fixture_add  (cpu device, seed 4711)\n\n"
        "  test: adding, 2 and 3\n\n"
        "  The sum is 0, and should be 5.\n\n"
        "  stuck? ./workbook hint fixture_add\n");
}

TEST_CASE("an exercise that cannot run is not a pass") {
  Book book;
  const Result result = book.run({"check", "fixture_too_new"});
  CHECK(result.status == 2);
  CHECK_SAYS(result.out, "SKIPPED  92-pictures/fixture_too_new");

  book.environment["FIXTURE_TESTS"] = "absent";
  const Result untested = book.run({"check", "fixture_too_new"});
  CHECK(untested.status == 2);
  CHECK_SAYS(untested.out, "none of its tests is meant for this device");

  book.environment["FIXTURE_TESTS"] = "broken";
  const Result broken = book.run({"check", "fixture_too_new"});
  CHECK(broken.status == 1);
  CHECK_SAYS(broken.out, "REQUIRE_FALSE");
}

TEST_CASE("a finding fails a right result, whatever the shell has switched off") {
  Book book;
  book.environment = {{"CPU_DEVICE_UNCHECKED", "1"}, {"CPU_DEVICE_ALLOW", "leak"}};
  CHECK_SAYS(failure_of(book, add_with("void* p; cudaMalloc(&p, 4); return a + b;")),
             "fixture_add.cu:5: ");
}

TEST_CASE("checking the solutions earns nothing") {
  const Book book;
  const Result result = book.run({"check", "--solutions"});
  CHECK(result.status == 0);
  CHECK_SAYS(result.out, "2 passed, 0 failed, 1 skipped");
  CHECK(book.statuses() == "pending pending pending");
}

TEST_CASE("an endless loop is stopped, even one that prints") {
  Book book;
  book.environment["WORKBOOK_TIME_LIMIT"] = "1";
  const std::string message = failure_of(book, add_with("for (;;) std::puts(\"again\");"));
  CHECK_SAYS(message, "stopped after 1 s of work. Is there a loop that never ends?");
  CHECK_SAYS(message, "It printed:\n  again\n");
  CHECK(message.size() < 500);
}

TEST_CASE("what a kernel prints is cut short, and the message names a file with all of it") {
  const Book book;
  book.write(add_file, R"(#include <cstdio>
    __global__ void count() { printf("thread %d\n", blockIdx.x * 100 + threadIdx.x); }
    namespace exercise { int add(int, int) { count<<<100, 100>>>(); return cudaDeviceSynchronize(); } })");
  const std::string message =
      book.run({"check", "fixture_add", "--json"}).json()["results"][0]["message"];
  CHECK_SAYS(message, "thread 11\n  (9988 more lines)\nAll of it is in ");
  const Words lines = sys::split(book.read(sys::between(message, "All of it is in ", "\n")), '\n');
  REQUIRE(lines.size() == 10000);
  CHECK(lines.back() == "thread 9999");
}

// A CTest test of its own, which is skipped without gdb.
TEST_CASE("gdb shows the variables of host code", "[.gdb]") {
  if (!sys::run(sys::Command({"gdb", "--version"})).ok()) FAIL("skipped: it needs gdb");
  const auto locals_at = [](const std::string& line, const Words& program) {
    Words command = {"gdb", "-nx", "-batch", "-iex", "set debuginfod enabled off"};
    for (const std::string& step :
         Words{"set breakpoint pending on", "break " + line, "run", "info locals"})
      command.insert(command.end(), {"-ex", step});
    command.emplace_back("--args");
    command.insert(command.end(), program.begin(), program.end());
    return sys::run(sys::Command(command)).output;
  };
  const Book book;
  const fs::path tree = fs::path(RUNNER_PROGRAM).parent_path().parent_path();
  book.write(add_file, add_with("const int product = a * b;\nreturn product - 1;"));
  REQUIRE(book.run({"check", "fixture_add"}).status == 0);
  CHECK_SAYS(locals_at("fixture_add.cu:6",
                       {tree / "bin/exercise-host", tree / "answers/fixture_add/yours/answer.so",
                        tree / "lib/tests-fixture_add.so"}),
             "product = 6");

  book.write("debugged.cu",
             "__global__ void k() {}\nint main(int count, char**) {\n"
             "  int twice = 2 * count;\n  k<<<1, twice>>>();\n}\n");
  const std::string kept = sys::between(book.run({"run", "-g", "debugged.cu"}).err, "gdb ", "\n");
  CHECK_SAYS(locals_at("debugged.cu:4", {book.root / kept}), "twice = 2");

  REQUIRE(sys::run(sys::Command({tree / "bin/cpu-nvcc", "-g", "-O2", book.root / "debugged.cu",
                                 "-o", book.root / "debugged"}))
              .ok());
  CHECK_SAYS(locals_at("debugged.cu:4", {book.root / "debugged"}), "twice = 2");
}

TEST_CASE("leaving early is a failure, however it is done") {
  const Book book;
  CHECK_SAYS(failure_of(book, add_with("std::exit(0);")),
             "fixture_add.cu:5: It ended the program with exit(0)");
  CHECK_SAYS(failure_of(book, add_with("std::_Exit(0);")), "It ended the program with exit(0)");
  CHECK_SAYS(failure_of(book, add_with("std::abort();")), "fixture_add.cu:5: It aborted");
  CHECK_SAYS(failure_of(book, add_with("throw 42;")), "not a std::exception");
}

TEST_CASE("endless recursion is a crash with a place") {
  const char* body = "volatile int depth = a; return depth < 0 ? 0 : add(a, b) + depth;";
  CHECK_SAYS(failure_of(Book(), add_with(body)), "or endless recursion");
}

TEST_CASE("an answer that does not build is told why") {
  const Book book;
  const std::string message = failure_of(book, add_with("return a + c;"));
  CHECK_SAYS(message, "It does not compile.\nexercises/91-sums/fixture_add.cu:5:12: error");
  CHECK_SAYS(failure_of(book, add_with("int helper(int); return helper(a);")),
             "exercise::helper(int)");
  CHECK_SAYS(failure_of(book, "namespace exercise { long add(long a, long b) { return a + b; } }"),
             "your file does not define it:\n  exercise::add(int, int)");
  CHECK_SAYS(failure_of(book, std::string("\xFF\xFEi\0n\0t\0", 8)), "Save it as UTF-8");

  fs::remove(book.root / add_file);
  const Result missing = book.run({"check", "fixture_add"});
  CHECK(missing.status == 1);
  CHECK_SAYS(missing.out, "is missing. `./workbook reset fixture_add`");
}

TEST_CASE("an answer may include only what its exercise offers") {
  CHECK(failure_of(Book(), "#include \"../../solutions/91-sums/fixture_add.cu\"\n") ==
        "It includes solutions/91-sums/fixture_add.cu, which this exercise may not use.");
}

TEST_CASE("a file saved on Windows passes") {
  const Book book;
  book.write(invert_file,
             "\xEF\xBB\xBF" + sys::replace_all(book.read(invert_solution), "\n", "\r\n"));
  const Result result = book.run({"check", "fixture_invert"});
  CHECK_SAYS(result.out, "PASSED");
  CHECK(result.status == 0);
}

TEST_CASE("a wrong picture gets its line, its first wrong pixel, its cause and a page") {
  const Book book;
  book.write(invert_file, "#include <cstdio>\n" + book.read(invert_solution));
  book.edit(invert_file, "src[blockIdx.y * pitch_bytes", "src[blockIdx.y * gridDim.x");
  book.edit(invert_file, "  CUDA_CHECK", R"(std::puts("<script>&\033[2J\xFF"); CUDA_CHECK)");
  const Words check = {"check", "fixture_invert.cu", "--seed", "3"};
  const Result result = book.run(check, "exercises/92-pictures");
  CHECK(result.status == 1);
  CHECK_SAYS(result.out, "\n  fixture_invert.cu:9: read of row padding");
  CHECK_SAYS(result.out, "first wrong pixel: x=0 y=1 channel 0");
  CHECK_SAYS(result.out, "Row 0 is right and later rows slide sideways");
  CHECK_SAYS(result.out, "pictures: ../../build/report/fixture_invert.html");
  CHECK_SILENT_ON(result.out, "\033");

  const std::string page = book.read("build/report/fixture_invert.html");
  CHECK_SAYS(page, "&lt;script&gt;&amp;");
  CHECK_SAYS(page, "Invert &lt;b&gt;grey&lt;/b&gt; &amp; &quot;white&quot;");
  CHECK_SAYS(page, "check fixture_invert --seed 3");
  CHECK_SILENT_ON(page, "<script");
  for (const char* name : {"input", "expected", "actual", "difference"}) {
    const std::string picture = std::string("fixture_invert/") + name + ".png";
    CHECK_SAYS(page, "src=\"" + picture + "\"");
    CHECK(img::read_rgb(book.root / "build/report" / picture).width == 61);
  }

  // Row 1 was read from the padding of row 0, and its own bytes by nobody.
  CHECK_SAYS(page, "src=\"fixture_invert/bytes-read-1.png\"");
  const auto touches = img::read_rgb(book.root / "build/report/fixture_invert/bytes-read-1.png");
  const auto is_red = [&](int x) { return touches.at(x, 0, 0) > 200 && touches.at(x, 0, 1) < 128; };
  CHECK(touches.width == 512);
  CHECK_FALSE(is_red(60));
  CHECK(is_red(61));
  CHECK(touches.at(0, touches.height - 1, 1) == 255);

  // The seed decides the inputs, and bytes that are not UTF-8 do not spoil the JSON.
  const std::string input = book.read("build/report/fixture_invert/input.png");
  CHECK(book.run(check, "exercises/92-pictures").out == result.out);
  const Json json = book.run({"check", "fixture_invert", "--seed", "4", "--json"}).json();
  CHECK_SAYS(json.at("results").at(0).at("message"), "<script>");
  CHECK(book.read("build/report/fixture_invert/input.png") != input);

  book.write(invert_file, book.read(invert_solution));
  CHECK(book.run({"check", "fixture_invert"}).status == 0);
  CHECK_SILENT_ON(book.read("build/report/fixture_invert.html"), "failed");
  CHECK_FALSE(book.has("build/report/fixture_invert/input.png"));
}
