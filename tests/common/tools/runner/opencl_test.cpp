// OpenCL exercises.
#include "book.hpp"

namespace {

constexpr const char* count_file = "exercises/93-kernels/fixture_count.cpp";

struct OpenClBook : Book {
  OpenClBook() : Book("opencl_fixture", "opencl_book") {}
};

}  // namespace

TEST_CASE("a stray read fails at the learner's line, whatever the environment says") {
  OpenClBook book;
  book.environment["CPU_DEVICE_UNCHECKED"] = "1";
  book.environment["LD_LIBRARY_PATH"] = REAL_OPENCL_FOLDER;
  book.edit(count_file, "(0);", "(0); numbers[i] = i + 0 * numbers[i + 8];");
  const Result result = book.run({"check", "fixture_count"});
  CHECK(result.status == 1);
  CHECK_SAYS(result.out, "fixture_count.cpp:6: read past the end of a buffer");
}

TEST_CASE("a kernel that cannot be checked is named with the pass") {
  const OpenClBook book;
  book.edit(count_file, "(0);",
            "(0);\n#if __has_builtin(__nvvm_bar_sync)\n#error no\n#endif\n numbers[i] = i;");
  const Result result = book.run({"check", "fixture_count"});
  CHECK(result.status == 0);
  CHECK_SAYS(result.out, "The kernel count was not checked");
}

TEST_CASE("a checker that cannot run is trouble with the machine") {
  OpenClBook book;
  book.environment["WORKBOOK_CLANG"] = "/nonexistent";
  book.edit(count_file, "(0);", "(0); numbers[i] = i;");
  const Result result = book.run({"check", "fixture_count"});
  CHECK(result.status == 2);
  CHECK_SAYS(result.err, "the checks of OpenCL cannot run: cannot start /nonexistent");
}

TEST_CASE("a kernel that never ends is stopped") {
  OpenClBook book;
  book.environment["WORKBOOK_TIME_LIMIT"] = "2";
  book.edit(count_file, "(0);", "(0); while (i < 99) numbers[i] = i;");
  CHECK_SAYS(book.run({"check", "fixture_count"}).out, "Is there a loop that never ends?");
}

TEST_CASE("a kernel's error is told once, with its line") {
  const OpenClBook book;
  book.edit(count_file, "(0);", "(0); numbers[i] = nowhere;");
  const std::string report = book.run({"check", "fixture_count"}).out;
  CHECK_SAYS(report, "numbers[i] = nowhere;");
  CHECK(report.find("undeclared") == report.rfind("undeclared"));
  CHECK_SILENT_ON(report, "generated");
}

TEST_CASE("a crash in an OpenCL exercise is not blamed on a device pointer") {
  const OpenClBook book;
  book.edit(count_file, "  return R", "  *static_cast<volatile int*>(nullptr) = 1;\n  return R");
  const std::string report = book.run({"check", "fixture_count"}).out;
  CHECK_SAYS(report, "fixture_count.cpp:4: It crashed");
  CHECK_SILENT_ON(report, "device pointer");
}
