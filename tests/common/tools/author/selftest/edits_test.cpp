// The format of known-wrong and alternative answers.
#include "edits.hpp"

#include <harness/catch.hpp>

using runner::apply_edits;
using runner::parse_variants;

TEST_CASE("edits match whatever the white space, and apply in order") {
  const auto variants = parse_variants(
      "== one\n# why\nsays: first\nsays: second\n- f(a,\n-   b)\n+ g(a)\n- return;\n\n"
      "== two\n- x\n+ y\n");
  REQUIRE(variants.size() == 2);
  CHECK(variants[0].name == "one");
  CHECK(variants[0].says == runner::Words{"first", "second"});
  CHECK(apply_edits("{ f( a, b ); return; }", variants[0]) == "{ g(a);  }");
}

TEST_CASE("an edit must match exactly once") {
  const auto variant = parse_variants("== one\n- x\n+ y\n").at(0);
  CHECK_THROWS_AS(apply_edits("z", variant), std::runtime_error);
  CHECK_THROWS_AS(apply_edits("x + x", variant), std::runtime_error);
}

TEST_CASE("malformed variants are refused") {
  for (const char* text :
       {"- x\n", "== one\n+ y\n", "== one\nsays: x\n", "== one\nsay: x\n- x\n"}) {
    INFO(text);
    CHECK_THROWS_AS(parse_variants(text), std::runtime_error);
  }
}
