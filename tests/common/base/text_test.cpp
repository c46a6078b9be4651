#include <harness/catch.hpp>
#include <sys/text.hpp>

using Pieces = std::vector<std::string>;

TEST_CASE("split keeps empty pieces, except after the last separator") {
  CHECK(sys::split("a\n\nb\n", '\n') == Pieces{"a", "", "b"});
  CHECK(sys::split(",a", ',') == Pieces{"", "a"});
  CHECK(sys::split("", ',').empty());
}

TEST_CASE("join separates empty pieces too") {
  CHECK(sys::join({"", "a", ""}, ", ") == ", a, ");
  CHECK(sys::join({}, ", ").empty());
}

TEST_CASE("replace_all never looks again at what it has put in") {
  CHECK(sys::replace_all("a&b&", "&", "&&") == "a&&b&&");
  CHECK(sys::replace_all("aab", "ab", "") == "a");
  CHECK(sys::replace_all("ab", "", "x") == "ab");
}

TEST_CASE("trim, starts_with and contains at their edges") {
  CHECK(sys::trim(" \t a b\r\n") == "a b");
  CHECK(sys::trim(" \n").empty());
  CHECK(sys::starts_with("ab", "ab"));
  CHECK_FALSE(sys::starts_with("a", "ab"));
  CHECK(sys::contains({"a\0b", 3}, {"\0", 1}));
}

TEST_CASE("escaped text cannot end an element or an attribute, or begin an entity") {
  CHECK(sys::escape_markup("<a b=\"c\">&lt;") == "&lt;a b=&quot;c&quot;&gt;&amp;lt;");
}

TEST_CASE("between() gives what two marks enclose") {
  CHECK(sys::between("call 'f' or 'g'", "'", "'") == "f");
  CHECK(sys::between("of size 4", "size ", " ") == "4");
  CHECK(sys::between("of size 4", "address ", " ").empty());
}

TEST_CASE("wrap() fills lines, indents the later ones, and never cuts a word") {
  using Lines = std::vector<std::string>;
  CHECK(sys::wrap("one two three", 7) == Lines{"one two", "three"});
  CHECK(sys::wrap("  one two three", 7, 1) == Lines{"  one", " two", " three"});
  CHECK(sys::wrap("  unbreakable a b", 5, 2) == Lines{"  unbreakable", "  a b"});
  CHECK(sys::wrap("unbreakable", 5) == Lines{"unbreakable"});
}
