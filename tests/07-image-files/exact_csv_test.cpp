#include <cmath>
#include <cstdlib>
#include <harness/cuda.hpp>
#include <harness/picture.hpp>
#include <locale>
#include <sstream>

namespace exercise {
template <typename T>
void write_csv(std::ostream& out, const T* pixels, int width, int height, int channels);
std::vector<float> read_csv_row(const std::string& line);
}  // namespace exercise

using namespace harness;

namespace {

struct GermanNumbers : std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
  char do_thousands_sep() const override { return '.'; }
  std::string do_grouping() const override { return "\3"; }
};

// Text that ends in the separator has an empty last part.
std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts(1);
  for (const char c : text) {
    if (c == separator) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  return parts;
}

// The start of an answer's text, fit for a terminal: it may hold any bytes at all.
std::string shown(const std::string& text) {
  std::string result;
  for (const unsigned char c : text.substr(0, 60)) {
    result +=
        c >= ' ' && c <= '~' ? std::string(1, static_cast<char>(c)) : fmt::format("\\x{:02x}", c);
  }
  return result;
}

template <typename T>
void require_cell(const std::string& cell, T sample, const std::string& place) {
  char* end = nullptr;
  const double value =
      std::is_same_v<T, float> ? std::strtof(cell.c_str(), &end) : std::strtod(cell.c_str(), &end);
  require(
      !cell.empty() && end == cell.data() + cell.size(),
      fmt::format("The cell for {} is '{}', which is not a number. {}", place, shown(cell),
                  sizeof(T) == 1 ? "A stream prints a std::uint8_t as a character."
                                 : "std::to_chars needs room for up to 32 characters, and adds no "
                                   "terminating zero: send only the text before its `ptr`."));
  if (value == sample) return;
  const bool rounded = std::is_floating_point_v<T> && std::abs(value - sample) < 1e-5;
  fail(fmt::format("The cell for {} is '{}', and the sample is {}. {}", place, cell, +sample,
                   rounded ? "Digits were lost: a float needs up to 9 significant digits, and a "
                             "double 17."
                           : "Is it the right sample, and written without the stream's locale?"));
}

template <typename T>
void require_text(const img::Image<T>& image, const std::locale& locale = std::locale::classic()) {
  std::ostringstream out;
  out.imbue(locale);
  exercise::write_csv(out, image.data(), image.width, image.height, image.channels);

  std::vector<std::string> lines = split(out.str(), '\n');
  require(lines.back().empty(), "The last row does not end in '\\n'.");
  lines.pop_back();
  require_equal(static_cast<int>(lines.size()), (image.height + 1) * image.channels - 1,
                "The number of lines",
                fmt::format("There are {} rows in each of {} channels, and one empty line between "
                            "a channel and the next.",
                            image.height, image.channels));
  auto line = lines.begin();
  for (int c = 0; c < image.channels; ++c) {
    if (c > 0) require((line++)->empty(), fmt::format("No empty line comes before channel {}.", c));
    for (int y = 0; y < image.height; ++y, ++line) {
      const std::vector<std::string> cells = split(*line, ',');
      require_equal(static_cast<int>(cells.size()), image.width,
                    fmt::format("The number of cells in '{}'", shown(*line)),
                    "Is there a comma at the end, or a decimal comma from the stream's locale?");
      for (int x = 0; x < image.width; ++x) {
        require_cell(cells[x], image.at(x, y, c), fmt::format("x={} y={} channel {}", x, y, c));
      }
    }
  }
}

template <typename T>
img::Image<T> row_of(const std::vector<T>& samples) {
  img::Image<T> image(static_cast<int>(samples.size()), 1, 1);
  image.samples = samples;
  return image;
}

template <typename T>
img::Image<T> awkward_row() {
  using Limits = std::numeric_limits<T>;
  std::vector<T> samples{T(1) / 3,      std::nextafter(T(1), T(2)), T(-1.5e-20),         16777215,
                         Limits::max(), Limits::lowest(),           Limits::denorm_min()};
  // Just above 0.1, neighbouring numbers are so close that only the last digit tells them apart.
  for (T sample = T(0.11); samples.size() < 50; sample = std::nextafter(sample, T(1))) {
    samples.push_back(sample);
  }
  return row_of(samples);
}

}  // namespace

TEST_CASE("every channel") {
  trial("3x2 pixels of 2 channels", [] { require_text(test_image<std::uint16_t>({3, 2}, 2)); });
  trial("24 channels", [] { require_text(test_image<std::uint16_t>({7, 5}, 24)); });
  trial("one pixel", [] { require_text(test_image<std::uint16_t>({1, 1}, 1)); });
  with_drawn_shape(
      [](Size size, int channels) { require_text(test_image<std::uint16_t>(size, channels)); });
}

TEST_CASE("every digit") {
  trial("floats", [] { require_text(awkward_row<float>()); });
  trial("doubles", [] { require_text(awkward_row<double>()); });
  trial("a picture", [] { require_text(test_image<float>({13, 7}, 3)); });
}

TEST_CASE("bytes are numbers") {
  trial("three of them", [] { require_text(row_of<std::uint8_t>({65, 66, 67})); });
  trial("a picture", [] { require_text(test_image({13, 7}, 3)); });
}

TEST_CASE("a stream with German habits") {
  const std::locale german(std::locale::classic(), new GermanNumbers);
  trial("fractions", [&] { require_text(row_of<float>({0.5f, 1.25f}), german); });
  trial("thousands", [&] { require_text(row_of<std::uint16_t>({1000, 65535}), german); });
}

TEST_CASE("reading a row") {
  trial("", [] {
    const std::vector<float> expected = awkward_row<float>().samples;
    std::string line;
    for (const float sample : expected) line += fmt::format("{:.9g},", sample);
    line.pop_back();
    std::vector<float> samples;
    try {
      samples = exercise::read_csv_row(line);
    } catch (const std::exception& error) {
      fail(
          fmt::format("A good row was refused: {}\nIt holds the largest float, and the tiniest, "
                      "{:.9g}. std::stof throws for that one, and std::from_chars reads it.",
                      error.what(), std::numeric_limits<float>::denorm_min()));
    }
    require_equal(samples.size(), expected.size(), "The number of samples");
    for (std::size_t i = 0; i < samples.size(); ++i) {
      require_equal(samples[i], expected[i], fmt::format("Sample {}", i));
    }
  });
  trial("'-12,34'", [] {
    require(exercise::read_csv_row("-12,34") == std::vector<float>{-12, 34},
            "The samples should be -12 and 34. Is each cell read from its first character?");
  });
}

TEST_CASE("bad cells are refused") {
  const auto refuse = [](const std::string& line, const std::string& why) {
    trial("'" + line + "'", [&] {
      require_throws<std::runtime_error>([&] { exercise::read_csv_row(line); },
                                         "This row needs a std::runtime_error. " + why);
    });
  };
  refuse("1,cat,3", "A word is not 0.");
  refuse("1,,3", "An empty cell is not 0.");
  refuse("1,2,", "An empty cell is not 0.");
  refuse("1,2.5mm,3", "The number must reach the end of its cell.");
  refuse("1;2;3", "The number must reach the end of its cell.");
  refuse("1,1e50", "No float is that large.");
}

PICTURE_OF_PASS {
  const auto before = scene<float>(Scene::lighthouse, 3, {135, 90});
  std::stringstream text;
  exercise::write_csv(text, before.data(), before.width, before.height, before.channels);
  img::Image<float> after(before.width, before.height, before.channels);
  std::string line;
  for (int c = 0; c < after.channels; ++c, std::getline(text, line)) {
    for (int y = 0; y < after.height && std::getline(text, line); ++y) {
      const std::vector<float> row = exercise::read_csv_row(line);
      for (int x = 0; x < after.width; ++x) after.at(x, y, c) = row.at(x);
    }
  }
  show("before", before);
  show("after the way to text and back", after);
}
