// What is kept of each compiler's output.
#include "tool_output.hpp"

#include <harness/catch.hpp>

using runner::explain_compile_error;

TEST_CASE("g++: warnings and the function's name give way to the error") {
  CHECK(explain_compile_error("a.cu: In lambda function:\n"
                              "a.cu:3:5: warning: comparison of signedness\n"
                              "    3 |   if (error < size) log(\": error\");\n"
                              "a.cu: In instantiation of 'void f(T)':\n"
                              "a.cu:9:4:   required from here\n"
                              "a.cu:4:1: error: expected ';'\n"
                              "    4 | }\n"
                              "a.cu:2:1: note: to match this\n") ==
        "It does not compile.\n"
        "a.cu: In instantiation of 'void f(T)':\n"
        "a.cu:9:4:   required from here\n"
        "a.cu:4:1: error: expected ';'\n"
        "    4 | }\n"
        "a.cu:2:1: note: to match this");
}

TEST_CASE("nvcc: the same") {
  CHECK(explain_compile_error("a.cu(3): warning #68-D: integer conversion\n"
                              "    unsigned u = -1;\n\n"
                              "a.cu(4): error: identifier \"y\" is undefined\n"
                              "    y = 1;\n\n") ==
        "It does not compile.\na.cu(4): error: identifier \"y\" is undefined\n    y = 1;");
}

TEST_CASE("a flood of errors leaves the first on the screen, and the CPU device's advice") {
  std::string output;
  for (int line = 1; line <= 30; ++line) {
    output += "a.cu:" + std::to_string(line) + ":1: error: no\n 1 | x\n   | ^\n   | y\n";
  }
  CHECK(explain_compile_error(output + "a.cu:31:1: error: that needs a GPU\n") ==
        "It does not compile.\n"
        "a.cu:31:1: error: that needs a GPU\n"
        "a.cu:1:1: error: no\n 1 | x\n   | ^\n   | y\n"
        "a.cu:2:1: error: no\n 1 | x\n   | ^\n   | y\n"
        "(28 more errors; mend the first one first)");
}

TEST_CASE("output in no known form is shown as it is") {
  CHECK(explain_compile_error("cannot start c++\n") == "It does not compile.\ncannot start c++");
  CHECK(runner::explain_link_error("ld: no space\n") == "It does not link.\nld: no space");
}

TEST_CASE("first_lines cuts long texts and long lines") {
  CHECK(runner::first_lines("a\nb\nc\n", 2) == "a\nb\nc");
  CHECK(runner::first_lines("a\nb\nc\nd\n", 2) == "a\nb\n(2 more lines)");
  CHECK(runner::first_lines(std::string(5000, 'x'), 2) == std::string(400, 'x') + "...");
}

TEST_CASE("a driver's count of errors is dropped, and an answer's own words are not") {
  CHECK(runner::without_error_counts("6 errors generated.\n3 tiles generated.\n1 warning and 1 "
                                     "error generated.\nno errors generated.\n") ==
        "3 tiles generated.\nno errors generated.\n");
}
