// Usage, `list`, `skip`, `hint`, `solution`, `reset`, `demo` and `run`.
#include <img/files.hpp>

#include "book.hpp"
#include "terminal_session.hpp"

TEST_CASE("wrong usage is status 2, with the reason on standard error alone") {
  Book book;
  const std::pair<Words, const char*> mistakes[] = {
      {{"chekc"}, "'chekc' was not expected"},
      {{"list", "--all"}, "`./workbook list --help`"},
      {{"check", "nothing", "--json"}, "there is no exercise or chapter 'nothing'"},
      {{"check", "92-pictures/fixture_add"}, "there is no exercise or chapter"},
      {{"reset", ""}, "there is no exercise or chapter ''"},
      {{"check", "--seed", "-1"}, "--seed"},
      {{"--device", "tpu"}, "--device"},
      {{"--device", "gpu", "check"}, "--device gpu needs a GPU"},
      {{"list", "--", "x"}, "only `run`, `profile` and `trace` take arguments after --"},
      {{"demo", "7"}, "there is no chapter '7'"},
      {{"run", "absent.cu"}, "absent.cu"},
      {{"run", "chapters/91-sums/README.md"}, "is not a .cu or .cpp file"},
      {{"run", add_file, "--allow", "everything"}, "--allow"},
      {{"solution", "fixture_too_new"}, "has no solution"},
  };
  for (const auto& [arguments, reason] : mistakes) {
    INFO(sys::join(arguments, " "));
    const Result result = book.run(arguments);
    CHECK(result.status == 2);
    CHECK(result.out.empty());
    CHECK_SAYS(result.err, reason);
  }
  for (const char* limit : {"soon", "0", "1.5", ""}) {
    book.environment["WORKBOOK_TIME_LIMIT"] = limit;
    const Result result = book.run({"check"});
    CHECK(result.status == 2);
    CHECK_SAYS(result.err, "must be whole seconds");
  }
}

TEST_CASE("--help names every command") {
  const Result result = Book().run({"--help"});
  CHECK(result.status == 0);
  for (const char* name : {"watch", "skip", "list", "check", "hint", "solution", "reset", "doctor",
                           "demo", "run", "selftest"}) {
    CHECK_SAYS(result.out, std::string("  ") + name + " ");
  }
}

TEST_CASE("list shows the book, and changes nothing") {
  const Book book;
  const Json rows = book.run({"list", "--json"}).json();
  REQUIRE(rows.size() == 3);
  CHECK(rows[0] == Json{{"id", "91-sums/fixture_add"},
                        {"chapter", "91-sums"},
                        {"title", "Add two numbers"},
                        {"files", {add_file}},
                        {"points", 1},
                        {"status", "pending"}});
  const Result result = book.run({"list"});
  CHECK(result.status == 0);
  CHECK_SAYS(result.out, "91-sums  Sums\n> pending   fixture_add  Add two numbers\n");
  CHECK_SAYS(result.out, "0 of 3 passed");
  CHECK_FALSE(book.has(".workbook"));
}

TEST_CASE("an exercise has several names") {
  const Book book;
  for (const char* id : {"fixture_invert", "92-pictures/fixture_invert", "92/fixture_invert",
                         invert_file, "92", "92-pictures", "chapters/92-pictures/"}) {
    CHECK_SAYS(book.run({"hint", id}).out, "for 92-pictures/fixture_invert");
  }
}

TEST_CASE("skip moves on, and what was skipped comes round again") {
  const Book book;
  CHECK(book.run({"skip"}).out ==
        "Left for later: 91-sums/fixture_add\nNext: 92-pictures/fixture_invert\n");
  CHECK(book.statuses() == "postponed pending pending");
  CHECK_SAYS(book.run({"skip", "fixture_too_new"}).out, "Next: 92-pictures/fixture_invert");
  CHECK_SAYS(book.run({"skip"}).out, "Next: 92-pictures/fixture_too_new");
  CHECK_SAYS(book.run({"skip"}).out, "Next: 91-sums/fixture_add");
}

TEST_CASE("hints come one at a time") {
  const Book book;
  book.edit("chapters/91-sums/hints/fixture_add.md", "\n", "\r\n");
  CHECK(book.run({"hint"}).out ==
        "Hint 1 of 2 for 91-sums/fixture_add\n  The first hint runs over\n  two lines.\n\n");
  const Result second = book.run({"hint"});
  CHECK_SAYS(second.out, "The second hint has code:\n\n      return a + b;\n");
  CHECK_SAYS(second.out, "./workbook solution fixture_add");
  CHECK(book.run({"hint"}).out == second.out);
}

TEST_CASE("solution marks the lines that differ, and leaves the answer alone") {
  const Book book;
  const std::string yours =
      "\xEF\xBB\xBF" + sys::trim(sys::replace_all(book.read(add_file), "\n", "\r\n"));
  book.write(add_file, yours);
  const Result result = book.run({"solution"});
  CHECK(result.status == 0);
  CHECK_SAYS(result.out, "\n  // Lesson:");
  CHECK_SAYS(
      result.out,
      "\n- int add(int a, int b) { return 0; }\n+ int add(int a, int b) { return a + b; }\n");
  CHECK(book.read(add_file) == yours);
}

TEST_CASE("reset keeps every version, byte for byte") {
  const Book book;
  book.write(add_file, "first\r\n");
  const Result result = book.run({"reset"});
  CHECK(result.status == 0);
  CHECK_SAYS(result.out, "Your version is in .workbook/backups/fixture_add-001.cu");
  CHECK(book.read(add_file) == book.read(add_starter));

  CHECK_SILENT_ON(book.run({"reset"}).out, "Your version");
  book.write(add_file, "second");
  book.write(invert_file, "third");
  CHECK(book.run({"reset", "91", "92"}).status == 0);
  CHECK(book.read(".workbook/backups/fixture_add-001.cu") == "first\r\n");
  CHECK(book.read(".workbook/backups/fixture_add-002.cu") == "second");
  CHECK(book.read(".workbook/backups/fixture_invert-001.cu") == "third");

  fs::remove_all(book.root / "exercises");
  CHECK(book.run({"reset", "fixture_add"}).status == 0);
  CHECK(book.read(add_file) == book.read(add_starter));
}

TEST_CASE("reset changes nothing when it cannot make the backup") {
  const Book book;
  book.write(add_file, "mine");
  book.write(".workbook/backups", "a file where the folder should be");
  CHECK(book.run({"reset"}).status == 2);
  CHECK(book.read(add_file) == "mine");
}

TEST_CASE("demo works on a generated picture or on the caller's") {
  const Book book;
  CHECK(book.run({"demo", "91"}).status == 0);
  CHECK(img::read_rgb(book.root / "build/demo/91-sums/copy.png").width == 601);

  const img::Image8 mine(5, 3, 3, 77);
  img::write_bmp(book.root / "photos/mine.bmp", mine);
  const Result result = book.run({"demo", "91-sums", "mine.bmp"}, "photos");
  CHECK_SAYS(result.out, "wrote ../build/demo/91-sums/copy.png (5x3)");
  CHECK(img::read_rgb(book.root / "build/demo/91-sums/copy.png") == mine);

  const Result refused = book.run({"demo", "91", add_file});
  CHECK(refused.status == 2);
  CHECK_SAYS(refused.err, "fixture_add.cu");
}

TEST_CASE("convert gets every argument, in the caller's folder") {
  const Book book;
  book.write("mine/in.csv", "1,2,3\n4,5,6\n");
  const Result result =
      book.run({"convert", "--skip-rows", "1", "in.csv", "out.png", "--device", "cpu"}, "mine");
  CHECK(result.out == "wrote out.png (3x1, 1 channel of uint8)\n");
  CHECK(img::read<std::uint8_t>(book.root / "mine/out.png").at(2, 0) == 6);
  CHECK_SAYS(book.run({"convert", "--help"}).out, "--decimal-mark");
  CHECK(book.run({"convert", "absent.tif", "out.png"}).status == 2);
}

TEST_CASE("layout passes its verdict on, and has colours only where they are welcome") {
  const Book book;
  CHECK(book.run({"layout", "--n", "4", "--svg", "four.svg"}).status == 0);
  CHECK_SAYS(sys::read_file(book.root / "four.svg"), "<desc>./workbook layout --n 4");
  CHECK(book.run({"layout", "--n", "4", "--batch", "-1"}).status == 1);
  CHECK(book.run({"layout", "--n", "four"}).status == 2);
  for (const std::string setting : {"NO_COLOR=", "NO_COLOR=1", "TERM=dumb"}) {
    TerminalSession session(book, {"layout", "--n", "4"}, {setting});
    const std::string drawing = session.read_until("cuFFT accepts");
    CHECK(sys::contains(drawing, "\x1b[36mA0") == (setting == "NO_COLOR="));
  }
}

TEST_CASE(
    "run builds several files, with their headers, macros and libraries, and shows warnings") {
  const Book book;
  book.write("headers/parts.hpp", "int on_device();\nint on_host();\n");
  book.write("kernel.cu", R"(#include <parts.hpp>
__managed__ int value;
__global__ void set(int n) { if (threadIdx.x < n) value = VALUE; }
int on_device() { set<<<1, 1>>>(1); cudaDeviceSynchronize(); return value; }
int forgetful(int x) { if (x > 0) return 1; })");
  book.write("main.cpp", R"(#include <cuda_runtime.h>
#include <zlib.h>
#include <cstdio>
 #include <parts.hpp>
int main() { std::printf("%d %d", on_device(), int(crc32(0, nullptr, 0))); })");
  const Result result = book.run(
      {"run", "-I", "headers", "main.cpp", "-DVALUE=7", "kernel.cu", "-L.", "-lz", "-lcudart"});
  INFO(result.err);
  CHECK(result.status == 0);
  CHECK(result.out == "7 0");
  CHECK_SAYS(result.err, "kernel.cu:5:");
  CHECK(!sys::contains(result.err, "kernel.cu:3:"));
}

TEST_CASE("run passes arguments on, and keeps findings apart from the program's output") {
  const Book book;
  book.write("mine/leak.cu", R"(#include <cstdio>
int main(int argc, char** argv) {
  void* memory = nullptr;
  cudaMalloc(&memory, 16);
  for (int i = 1; i < argc; ++i) std::printf("[%s]", argv[i]);
})");
  const Result found = book.run({"run", "leak.cu", "--", "a b", "--json"}, "mine");
  CHECK(found.status == 1);
  CHECK(found.out == "[a b][--json]");
  CHECK_SAYS(found.err, "leak.cu:4: ");
  CHECK(book.run({"run", "--allow", "leak", "mine/leak.cu"}).status == 0);
  CHECK(book.run({"run", "mine/leak.cu", "--unchecked"}).status == 0);

  book.write("broken.cu", "int main() { return x; }");
  const Result broken = book.run({"run", "broken.cu"});
  CHECK(broken.status == 1);
  CHECK(broken.out.empty());
  CHECK_SAYS(broken.err, "broken.cu:1:");

  book.write("crash.cu", "int main() { __builtin_abort(); }");
  const Result crashed = book.run({"run", "crash.cu"});
  CHECK(crashed.status == 1);
  CHECK_SAYS(crashed.err, "The program crashed");
}
