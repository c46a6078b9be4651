// Messages in the form that Oclgrind 21.10 writes them.
#include "oclgrind_log.hpp"

#include <harness/catch.hpp>
#include <sys/text.hpp>

namespace {

constexpr const char* two_kernels = R"cpp(auto first = R"(
kernel void a(global int* p) {
  p[i] = 1;
})";
                                          auto second = R"(
kernel void b(global int* p) {
  int v = p[0];
  p[i] = 1;
})";)cpp";

std::string access_at(const std::string& work_item, int line, const std::string& text) {
  return "\tEntity: Global" + work_item + " Local(0,0,0) Group(1,0,0)\n\t  store i32 1\n" +
         "\tAt line " + std::to_string(line) + " (column 8) of input.cl:\n\t  " + text + "\n\t\n";
}

std::string log_entry(const std::string& headline) {
  return "\n" + headline + "\n\tKernel: b\n" + access_at("(4,2,0)", 4, "p[i] = 1;");
}

std::string told_of(const std::string& log) {
  return runner::explain_oclgrind_log(log, "a.cpp", two_kernels);
}

}  // namespace

TEST_CASE("a bad access is told once, at its line of the answer") {
  const std::string entry =
      log_entry("Invalid write of size 4 at global memory address 0x2000000000048");
  CHECK(
      told_of(entry + entry) ==
      "a.cpp:8: write out of bounds\n    p[i] = 1;\n  work-item (4,2) wrote 4 bytes at byte 72 of "
      "a buffer or image, and so went past its end; check the index, and that the guard comes "
      "first");
}

TEST_CASE("each kind of mistake has its own words") {
  const std::pair<const char*, const char*> cases[] = {
      {"Invalid read of size 1 at global memory address 0x1ffffffffffff", "read before the start"},
      {"Invalid write of size 4 at local memory address 0x1000000000014", "array in local memory"},
      {"Index (5) exceeds static array size (4)", "the index 5 in an array of 4"},
      {"Invalid memory load - source pointer is not aligned to the pointed type", "misaligned"},
      {"Work-group divergence detected (barrier)", "must reach the same barrier"},
  };
  for (const auto& [headline, words] : cases) {
    INFO(headline);
    CHECK(sys::contains(told_of(log_entry(headline)), words));
  }
}

TEST_CASE("a race quotes both lines and names both work-items") {
  const std::string told =
      told_of(log_entry("Read-write data race at global memory address 0x1000000000001") +
              access_at("(0,0,0)", 3, "int v = p[0];"));
  CHECK(sys::starts_with(told,
                         "a.cpp:8: data race\n    p[i] = 1;\n    int v = p[0];\n  work-item (4,2) "
                         "and work-item (0,0) use the same global memory, and one of them writes"));
}

TEST_CASE("Oclgrind's own troubles are no mistake, and a log may end anywhere") {
  CHECK(told_of(log_entry("OCLGRIND FATAL ERROR (./src/core/WorkItem.cpp:1)")).empty());
  CHECK(told_of("").empty());
  CHECK(sys::starts_with(told_of("\nWrite-write data race at local memory address 0x1\n\tAt line "),
                         "a.cpp: data race"));
}
