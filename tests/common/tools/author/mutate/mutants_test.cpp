#include "mutants.hpp"

#include <harness/catch.hpp>

#include "pardons.hpp"

namespace {

using Names = std::vector<std::string>;

Names names_of(const std::string& source) {
  Names names;
  for (const mutate::Mutant& mutant : mutate::mutants_of(source)) names.push_back(mutant.name);
  return names;
}

}  // namespace

TEST_CASE("a mutant is the whole file with one change") {
  const auto mutants = mutate::mutants_of("// a < b\nint c = a < b;  // why\n");
  REQUIRE(mutants.size() == 1);
  CHECK(mutants[0].source == "// a < b\nint c = a <= b;  // why\n");
  CHECK(mutants[0].name == "int c = a [< => <=] b;");
  CHECK(mutants[0].line == 2);
}

TEST_CASE("comments, directives, literals, templates, pointers and parameters are left alone") {
  CHECK(names_of("#define F(a, b) \\\n  a + b\n/* a - b */\nauto s = \"\\\" a * b\";\n"
                 "auto r = R\"(a / b)\";\nstd::map<int, int>* f(const A& a, int* b, C<D, E> c);\n")
            .empty());
}

TEST_CASE("a kernel in a raw string is mutated") {
  CHECK(names_of("auto s = R\"(\n__kernel void f() {  // a - b\n  x = a * b;\n}\n)\";") ==
        Names{"x = a [* => +] b;"});
}

TEST_CASE("neighbouring arguments are swapped, unless that changes nothing") {
  CHECK(names_of("x = f(g<A, B>(), c[1], c[1]);") ==
        Names{"x = f([g<A, B>(), c[1] => c[1], g<A, B>()], c[1]);"});
  CHECK(names_of("x = min(a, b);") == Names{"x = [min => max](a, b);"});
}

TEST_CASE("calls, launches and guards are dropped, and repeated names are numbered") {
  CHECK(names_of("int f() {\n  if (a) return 0;\n  int b(1);\n  k<<<g, t>>>();\n  go();\n  go();\n"
                 "  return b;\n}\n") == Names{"if (a) [return 0; => ;]", "[k<<<g, t>>>(); => ;]",
                                              "k<<<[g, t => t, g]>>>();", "[go(); => ;]",
                                              "[go(); => ;] (2)"});
}

TEST_CASE("a pardon needs an exercise and a reason") {
  CHECK(mutate::parse_pardons("== a\n# Why.\nx\ny\n\n== b\n# Why.\nz\n") ==
        mutate::Pardons{{"a", {"x", "y"}}, {"b", {"z"}}});
  CHECK_THROWS(mutate::parse_pardons("# Why.\nx\n"));
  CHECK_THROWS(mutate::parse_pardons("== a\n# Why.\nx\n\ny\n"));
}
