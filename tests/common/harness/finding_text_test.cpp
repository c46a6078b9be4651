#include "finding_text.hpp"

#include <harness/catch.hpp>

using harness::detail::format_findings;
using Lines = std::vector<std::string>;

TEST_CASE("a finding on several lines is told once, and leaves room for the others") {
  CHECK(format_findings({{"a.cu:21", "read", "byte 1"},
                         {"a.cu:22", "read", "byte 2"},
                         {"a.cu:22", "write", "byte 3"},
                         {"a.cu:23", "read", "byte 4"},
                         {"a.cu:24", "write", "byte 5"},
                         {"a.cu:30", "leak", ""}},
                        {}) == Lines{"a.cu:21: read", "  byte 1", "  also at lines 22, 23",
                                     "a.cu:22: write", "  byte 3", "  also at line 24",
                                     "a.cu:30: leak"});
}

TEST_CASE("findings in other files, or with no place, stay apart") {
  CHECK(format_findings({{"a.cu:1", "read", ""}, {"b.cu:2", "read", ""}}, {}) ==
        Lines{"a.cu:1: read", "b.cu:2: read"});
  CHECK(format_findings({{"", "leak", "a buffer"}, {"", "leak", "a kernel"}}, {}) ==
        Lines{"leak", "  a buffer", "leak", "  a kernel"});
}

TEST_CASE("three findings are shown, and the rest counted") {
  CHECK(format_findings({{"", "a", ""}, {"", "b", ""}, {"", "c", ""}, {"", "d", ""}}, {}) ==
        Lines{"a", "b", "c", "(and 1 more)"});
}

TEST_CASE("a refusal is told unless a finding has explained it") {
  CHECK(format_findings({{"a.cu:1", "unchecked", "it failed: too wide"}},
                        {{"a.cu:1", "refused", "too wide"}, {"a.cu:2", "refused", "too tall"}}) ==
        Lines{"a.cu:1: unchecked", "  it failed: too wide", "a.cu:2: refused", "  too tall"});
}
