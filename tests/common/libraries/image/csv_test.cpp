#include "support.hpp"

#include <fmt/core.h>

#include <cmath>

namespace {

using Delimiter = img::CsvOptions::Delimiter;
using Mark = img::CsvOptions::DecimalMark;

img::ReadOptions with(const img::CsvOptions& csv) {
  img::ReadOptions options;
  options.csv = csv;
  return options;
}

// The rows as "1 2.5 / 3 4"; or else the error's cause.
std::string matrix(const std::string& text, const img::CsvOptions& csv = {}) {
  const Scratch scratch;
  std::string rows;
  const std::string message = failure_of([&] {
    const img::Image<double> image = img::read<double>(scratch.holding(text), with(csv));
    for (std::size_t i = 0; i < image.samples.size(); ++i) {
      rows += i == 0 ? "" : i % image.width == 0 ? " / " : " ";
      rows += fmt::format("{:.12g}", image.samples[i]);
    }
  });
  return sys::replace_all(message, "cannot read " + scratch.path() + ": ", "") + rows;
}

std::string type_found(const std::string& text) {
  return img::name_of(img::Reader(Scratch().holding(text)).description().sample_type);
}

}  // namespace

TEST_CASE("a CSV states its shape, and has each channel's rows in turn with every digit") {
  const Scratch scratch;
  img::Image<float> image(2, 2, 2);
  image.samples = {0.1, NAN, 16777216, -HUGE_VALF, 1e-45, 3.4028235e38, -0.0, 1.0000001};
  img::write(scratch.path("a.csv"), image);
  CHECK(sys::read_file(scratch.path("a.csv")) ==
        "# width=2 height=2 channels=2 type=float32\n"
        "0.1,16777216\n1e-45,-0\n\nnan,-inf\n3.4028235e+38,1.0000001\n");
}

TEST_CASE("a matrix gives the same numbers however it was saved") {
  const char* const texts[] = {
      "1.5,-2,1234.25\n4,0.005,6\n",
      "1.5,-2,1234.25\r\n4,0.005,6",
      "1.5,-2,1234.25\r4,.005,6.\r",
      "\ufeff1.5,-2,1234.25\n4,5e-3,+6\n",
      "1.5;-2;1234.25\n4;0.005;6\n",
      "1,5;-2;1234,25\n4;5,0E-03;6\n",
      "1,5\t-2\t1.234,25\n4\t0,005\t6\n",
      "1,5;\u22122;1\u202f234,25\n4;0,005;6\n",
      "1.5|-2|1'234.25\n4|0.005|6\n",
      "\"1,5\",\"-2\",\"1234,25\"\n\"4\",\"0,005\",\"6\"\n",
      "1.5,-2,\"1,234.25\"\n4,0.005,6\n",
      " 1.5 , -2,\t1234.25\u00a0\n4, 0.005, \"6\" \n",
      "  1.5   -2 1234.25\n  4  0.005    6\n",
      "\n,,\n1.5,-2,1234.25,,\n\n4,0.005,6,\n,,,\n",
      ";;\n;1,5;-2;1234,25\n;4;0,005;6\n",
      "sep=;\n1,5;-2;1234,25\n4;0,005;6\n",
      "# a, b; c\n1.5,-2,1234.25\n# half way\n4,0.005,6\n",
      "BMI; \xb5m, run 3,,\nDate,2024\n\n1.5,-2,1234.25\n4,0.005,6\n",
      "x,\"y \"\"1\"\"\nor 2\",450nm\n1.5,-2,1234.25\n4,0.005,6\n",
      "2024-01-02\na,b,c\n1.5,-2,1234.25\n4,0.005,6\n",
      "sep=;\n\"# width=3 height=2 channels=1 type=float64\";;\n1,5;-2;1234,25\n4;0,005;6\n",
  };
  for (const char* text : texts) {
    CAPTURE(text);
    CHECK(matrix(text) == "1.5 -2 1234.25 / 4 0.005 6");
  }
}

TEST_CASE("what could be read in two ways is refused by its line, and an option settles it") {
  CHECK(matrix("1;2\n3;1,234\n") ==
        "line 2, column 2: \"1,234\" may have a fraction, or thousands; `decimal_mark=point` or "
        "`decimal_mark=comma` settles it");
  CHECK(matrix("3;1,234\n", {{}, Mark::point}) == "3 1234");
  CHECK(matrix("3;1,234\n", {{}, Mark::comma}) == "3 1.234");
  CHECK_MENTIONS(matrix("3;1.234\n"), "may have a fraction, or thousands");
  CHECK(matrix("3,1.234\n") == "3 1.234");
  CHECK(matrix("1.234.567;1.234\n") == "1234567 1234");

  CHECK_MENTIONS(matrix("1,5\n2,25\n"), "line 1: \"1,5\" may be two numbers, or one");
  CHECK(matrix("1,5\n2,25\n", {Delimiter::comma}) == "1 5 / 2 25");
  CHECK(matrix("1,5\n2,25\n", {Delimiter::semicolon}) == "1.5 / 2.25");
  CHECK(matrix("x,y\n1,5\n2,25\n") == "1 5 / 2 25");
  CHECK(matrix("1,5\n2,-25\n") == "1 5 / 2 -25");
  CHECK_MENTIONS(matrix("1,5\n2\n"), "for one column with decimal commas");

  CHECK_MENTIONS(matrix("0,1,2\n0.5,1,2\n"), "line 1: the row may be samples, or the columns'");
  CHECK(matrix("0,1,2\n0.5,1,2\n", {{}, {}, 0}) == "0 1 2 / 0.5 1 2");
  CHECK(matrix("0,1,2\n0.5,1,2\n", {{}, {}, 1}) == "0.5 1 2");
  CHECK_MENTIONS(matrix("0,1,2\n3,4,5\n"), "`skip_rows=0` or `skip_rows=1` settles it");
  CHECK(matrix("a,b,c\n0,1,2\n3,4,5\n") == "0 1 2 / 3 4 5");
  CHECK(matrix("0,1,2\n") == "0 1 2");

  using Empty = img::CsvOptions::EmptyRows;
  for (const char* text :
       {"1,2,3\n,,\n7,8,9\n", "1;2;3\n;;\n# a\n7;8;9\n", "1\n\n7\n", "1\n\"\"\n7\n"}) {
    CHECK_MENTIONS(matrix(text), "`empty_rows=nan` or `empty_rows=skip` settles it");
  }
  CHECK(matrix("1,2,3\n,,\n7,8,9\n", {{}, {}, {}, {}, {}, 1, Empty::skip}) == "1 2 3 / 7 8 9");
  CHECK(matrix(",,\n1,2,3\n,,\n\n,,\n7,8,9\n,,\n", {{}, {}, {}, {}, {}, 1, Empty::nan}) ==
        "1 2 3 / nan nan nan / nan nan nan / 7 8 9");

  CHECK_MENTIONS(matrix(",a,b\n0,7,8\n1,9,9\n"),
                 "line 2, column 1: \"0\" may be a sample, or the row's");
  CHECK_MENTIONS(matrix("a,b\n1,7,8\n2,9,9\n"), "or the row's label");
  CHECK(matrix(",a,b\n0,7,8\n1,9,9\n", {{}, {}, {}, 1}) == "7 8 / 9 9");
  CHECK_MENTIONS(matrix(",0,1\n0,7,8\n"), "`skip_rows=1` and `skip_columns=1`");
  CHECK(matrix(",0,1\n0,7,8\n", {{}, {}, 1, 1}) == "7 8");
  CHECK_MENTIONS(matrix("top,7,8\nend,9,9\n"), "`skip_columns=1`");
  CHECK(matrix("top,7,8\nend,9,9\n", {{}, {}, {}, 1}) == "7 8 / 9 9");
}

TEST_CASE("a fault in a matrix is refused by its place, even where it looks like a header") {
  const std::pair<const char*, const char*> cases[] = {
      {"1,2,3\n4,5\n", "line 2: the row has 2 numbers, but line 1 has 3"},
      {"1,2,3\n\n4,,6\n", "line 3, column 2: the cell is empty"},
      {",2,3\n4,5,6\n", "line 1, column 1: the cell is empty"},
      {"x,2,3\n4,5,6\n", "line 1, column 1: \"x\" is not a number; if the line is a header"},
      {"NA,NA,NA\n4,5,6\n", "line 1, column 1: \"NA\" is not a number; write nan"},
      {"#DIV/0!\n4\n", "line 1, column 1: \"#DIV/0!\" is not a number"},
      {"5%,6%,7%\n4,5,6\n", "line 1, column 1: \"5%\" is not a number"},
      {"1.2.3\n4\n", "line 1, column 1: \"1.2.3\" is not a number"},
      {"about 3\n4\n", "line 1, column 1: \"about 3\" is not a number"},
      {"\uff11\n4\n", "line 1, column 1"},
      {"1,2,3\n4,5,6\nTotal,7,9\n", "line 3, column 1: \"Total\" is not a number"},
      {"\"a\nb\"\r\n1,2,3\r\n4,0x5,6\r\n", "line 4, column 2: \"0x5\" is not a number"},
      {"1,2,3\n4,\"5,6\n", "line 2: a quote is never closed"},
      {"1,2,3\n4,\"5\"6,7\n", "line 2, column 2"},
      {"1.5;2\n3;4,5\n", "line 2, column 2: \"4,5\" has a decimal comma, but \"1.5\" on line 1"},
      {"1,2,1e999\n", "line 1, column 3: \"1e999\" does not fit in float64"},
      {"a,b,c\n", "no row of numbers"},
      {"# width=3 height=2 channels=1 type=float64\n1,2,3\n", "calls for 2 rows of 3 numbers"},
      {"# width=3 height=1 channels=1 type=float64\n1,2,3", "may be cut short"},
      {"# width=3 height=1 channels=1 type=real\n1,2,3\n", "\"real\" is no sample type"},
      {"# width=99999 height=99999 channels=9 type=float64\n1\n", "more than the limit"},
      {"# width=3 height=1 channels=1 type=int8\n1,2,3\n", "its samples are int8, not float64"},
  };
  for (const auto& [text, cause] : cases) CHECK_MENTIONS(matrix(text), cause);
}

TEST_CASE("a CSV's type is the one asked for, or the narrowest that holds it") {
  CHECK(type_found("0,1,255\n") == "uint8");
  CHECK(type_found("0,1,256\n") == "uint16");
  CHECK(type_found("-1,1,256\n") == "int16");
  CHECK(type_found("-1,1,32768\n") == "int32");
  CHECK(type_found("0,1,4294967295\n") == "uint32");
  CHECK(type_found("0,1,4294967296\n") == "float64");
  CHECK(type_found("0,1,2.0\n") == "float64");
  CHECK(type_found("0,1,NaN\n") == "float64");

  const Scratch scratch;
  const auto as_bytes = [&](const char* text) {
    return img::read<std::uint8_t>(scratch.holding(text));
  };
  CHECK(as_bytes("1,5\n2,25\n").samples == File{1, 5, 2, 25});
  CHECK(as_bytes("1.0,2e2,-0\n").samples == File{1, 200, 0});
  for (const char* text : {"1,2,256\n", "1,2,-1\n", "1,2,0.5\n", "1,2,nan\n"}) {
    CHECK_MENTIONS(failure_of([&] { as_bytes(text); }), "does not fit in uint8");
  }
  CHECK_MENTIONS(failure_of([&] { img::read<float>(scratch.holding("1e39\n")); }),
                 "fit in float32");
}

TEST_CASE("a bare CSV is split into channels on request, and tells what was passed over") {
  const Scratch scratch;
  img::CsvOptions csv;
  csv.channels = 2;
  CHECK(img::read<std::uint8_t>(scratch.holding("1,2,3\n,,\n4,5,6\n"), with(csv)).samples ==
        File{1, 4, 2, 5, 3, 6});
  CHECK(matrix("1\n2\n3\n", csv) == "3 rows do not make 2 channels");
  CHECK(img::Reader(scratch.holding("Title\n\nvalue\n1\n2\n")).notes() ==
        std::vector<std::string>{"lines 1 to 3 are taken for a title or header"});
}

TEST_CASE("empty cells around the numbers of a CSV are named, since they may be missing values") {
  const auto notes = [](const std::string& text) {
    return sys::join(img::Reader(Scratch().holding(text)).notes(), "\n");
  };
  CHECK_MENTIONS(notes(",,,,\n,1,2,3,\n,4,5,6,\n,,,,\n"),
                 "(top, bottom, left, right) are left out");
  CHECK_MENTIONS(notes("1;2;3\r\n4;5;6\r\n;;\r\n"), "(bottom)");
  CHECK(notes("\n1,2,3\n4,5,6\n\n").empty());
  CHECK(notes(" 1 2 3 \n 4 5 6 \n").empty());
}

TEST_CASE("a CSV that states its shape has no row that could be a header or a gap") {
  const auto stating = [](int width, int height, const std::string& rows) {
    return matrix(
        fmt::format("# width={} height={} channels=1 type=float64\n{}", width, height, rows));
  };
  CHECK(stating(4, 2, "0,1,2,3\n4.5,5,6,7\n") == "0 1 2 3 / 4.5 5 6 7");
  CHECK(stating(2, 3, "1,5\nnan,nan\n2,234\n") == "1 5 / nan nan / 2 234");
  CHECK(stating(1, 3, "nan\n1.234\n-inf\n") == "nan / 1.234 / -inf");
}
