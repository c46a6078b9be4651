// OpenCL exercises on a machine without Oclgrind. The book's known-wrong answers cover one with it.
#include <cstdlib>

#include "book.hpp"

namespace {

constexpr const char* count_file = "exercises/93-kernels/fixture_count.cpp";

struct BookWithoutOclgrind : Book {
  BookWithoutOclgrind() : Book("opencl_fixture", "opencl_book") {
    fs::create_directory(root / "bin");
    write("bin/oclgrind", "#!/bin/sh\nexit 127\n");
    fs::permissions(root / "bin/oclgrind", fs::perms::owner_all);
    environment["PATH"] = (root / "bin").string() + ":" + std::getenv("PATH");
  }
};

}  // namespace

TEST_CASE("without Oclgrind, what only it would catch passes, and doctor says what is missing") {
  const BookWithoutOclgrind book;
  book.edit(count_file, "(0);", "(0); numbers[i] = i + 0 * numbers[i + 8];");
  const Result result = book.run({"check", "fixture_count"});
  CHECK(result.status == 0);
  CHECK_SILENT_ON(result.out, "Oclgrind");
  const Result doctor = book.run({"doctor"});
  CHECK(doctor.status == 0);
  CHECK_SAYS(doctor.out, "missing  Oclgrind");
}

TEST_CASE("without Oclgrind, a wrong answer that needs it is skipped") {
  const std::string report = BookWithoutOclgrind().run({"selftest", "fixture_count"}).out;
  CHECK_SAYS(report, "PASSED  known-wrong answers fail as stated: 93-kernels/fixture_count one-");
  CHECK_SAYS(report, "SKIPPED  known-wrong answers fail as stated: 93-kernels/fixture_count read-");
}

TEST_CASE("a kernel's error is told once, with its line") {
  const BookWithoutOclgrind book;
  book.edit(count_file, "(0);", "(0); numbers[i] = nowhere;");
  const std::string report = book.run({"check", "fixture_count"}).out;
  CHECK_SAYS(report, "numbers[i] = nowhere;");
  CHECK(report.find("undeclared") == report.rfind("undeclared"));
  CHECK_SILENT_ON(report, "generated");
}

TEST_CASE("a crash in an OpenCL exercise is not blamed on a device pointer") {
  const BookWithoutOclgrind book;
  book.edit(count_file, "  return R", "  *static_cast<volatile int*>(nullptr) = 1;\n  return R");
  const std::string report = book.run({"check", "fixture_count"}).out;
  CHECK_SAYS(report, "fixture_count.cpp:4: It crashed");
  CHECK_SILENT_ON(report, "device pointer");
}
