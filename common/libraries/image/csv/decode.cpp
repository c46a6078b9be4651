// A matrix of numbers as a picture. Its channels are one below another.
#include "csv/number.hpp"
#include "csv/table.hpp"
#include "io/decoder.hpp"
#include "io/encoder.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>

namespace img {
namespace {

// What a line above the numbers says, if it is "# width=3 height=2 channels=1 type=uint8".
std::optional<Shape> stated_shape(std::string_view text) {
  CsvRows lines(text, '\n');
  CsvRow line;
  std::string_view stated;
  while (stated.substr(0, 8) != "# width=") {
    if (!lines.next(line)) return std::nullopt;
    // A spreadsheet may have added quotes and empty cells.
    stated = line.cells[0].substr(line.cells[0][0] == '"' ? 1 : 0);
    stated = stated.substr(0, stated.find_first_of("\",;\t|"));
    if (could_be_number(stated)) return std::nullopt;
  }
  const auto value = [&](const std::string& key) -> std::string_view {
    const std::size_t found = stated.find(" " + key + "=");
    if (found == std::string_view::npos) return "";
    const std::string_view rest = stated.substr(found + key.size() + 2);
    return rest.substr(0, rest.find(' '));
  };
  if (value("channels").empty() || value("type").empty()) return std::nullopt;

  const auto count = [&](const std::string& key) {
    const std::string_view digits = value(key);
    std::int64_t number = 0;
    const char* const end = digits.data() + digits.size();
    if (std::from_chars(digits.data(), end, number).ptr != end || number < 1) {
      line.refuse(quoted_excerpt(digits) + " is no " + key);
    }
    return number;
  };
  const std::optional<SampleType> type = sample_type_named(value("type"));
  if (!type) line.refuse(quoted_excerpt(value("type")) + " is no sample type");
  Shape shape{count("width"), count("height"), count("channels"), *type};
  const auto factor = [&](const std::string& key, std::int64_t of) {
    const std::int64_t number = value(key).empty() ? 1 : count(key);
    if (of % number != 0 || number > std::numeric_limits<int>::max()) {
      line.refuse("the " + key + " does not divide the channels");
    }
    return static_cast<int>(number);
  };
  shape.depth = factor("depth", shape.planes);
  shape.time_points = factor("time_points", shape.planes / shape.depth);
  return shape;
}

template <typename T>
bool fits(double value) {
  return value >= std::numeric_limits<T>::lowest() && value <= std::numeric_limits<T>::max();
}

class CsvDecoder : public Decoder {
 public:
  CsvDecoder(Bytes file, const ReadOptions& options) {
    const std::optional<Shape> stated = stated_shape(file.text());
    CsvOptions csv = options.csv;
    if (stated) declare(*stated, options);
    if (stated) choose_dialect_for(description, file.text(), csv);
    table_ = find_csv_table(file.text(), csv, stated.has_value());
    notes = table_.notes;
    stated ? check_against_statement(file.text()) : declare(found_shape(options), options);
    description.layout = Layout::planar;
    description.photometric =
        usual_photometric(description.channels_per_slice(), description.sample_type);
  }

  void decode(const Raster& raster) override {
    const std::size_t sample_bytes = bytes_of(description.sample_type);
    const Buffer samples = make_buffer(sample_bytes * table_.columns);
    std::int64_t index = 0;
    table_.for_each_row([&](const CsvRow& row) {
      // Only a file that was changed meanwhile fails this.
      if (index >= table_.rows || row.cells.size() != table_.first_column + table_.columns) {
        row.refuse("the file has changed since it was opened");
      }
      with_sample_type(description.sample_type, [&](auto sample) {
        for (std::size_t x = 0; x < table_.columns; ++x) {
          sample = sample_at<decltype(sample)>(row, table_.first_column + x);
          std::memcpy(samples.get() + x * sizeof sample, &sample, sizeof sample);
        }
      });
      const int y = index % description.height;
      const int channel = index++ / description.height;
      raster.put({y, 0, description.width, channel, 1}, samples.get());
    });
  }

 private:
  // The statement leaves no doubt about how many numbers a row has.
  static void choose_dialect_for(const Description& stated, std::string_view text,
                                 CsvOptions& csv) {
    if (csv.delimiter || stated.width > 2 || text.find_first_of(";\t|") != std::string::npos)
      return;
    using Delimiter = CsvOptions::Delimiter;
    csv.delimiter = stated.width == 1 ? Delimiter::semicolon : Delimiter::comma;
    const bool has_comma = text.find(',') != std::string::npos;
    if (!csv.decimal_mark && !has_comma) csv.decimal_mark = CsvOptions::DecimalMark::point;
  }

  void check_against_statement(std::string_view text) const {
    const std::int64_t rows = std::int64_t{description.height} * description.channels;
    if (table_.rows != rows || table_.columns != static_cast<std::size_t>(description.width)) {
      throw std::runtime_error("the file's first comment calls for " + std::to_string(rows) +
                               " rows of " + std::to_string(description.width) +
                               " numbers, but there are " + std::to_string(table_.rows) + " of " +
                               std::to_string(table_.columns));
    }
    if (text.back() != '\n' && text.back() != '\r') {
      throw std::runtime_error(
          "the last line has no end, so the file may be cut short; if it is whole, add a line "
          "break");
    }
  }

  Shape found_shape(const ReadOptions& options) {
    const int channels = options.csv.channels;
    if (channels < 1 || table_.rows % channels != 0) {
      throw std::runtime_error(std::to_string(table_.rows) + " rows do not make " +
                               std::to_string(channels) + " channels");
    }
    const SampleType type = options.csv.sample_type ? *options.csv.sample_type : narrowest_type();
    return {static_cast<std::int64_t>(table_.columns), table_.rows / channels, channels, type};
  }

  SampleType narrowest_type() {
    bool whole = true;
    double low = 0;
    double high = 0;
    table_.for_each_row([&](const CsvRow& row) {
      for (std::size_t c = table_.first_column; whole && c < row.cells.size(); ++c) {
        const double value = sample_at<double>(row, c);
        whole = number_.is_written_whole();
        low = std::min(low, value);
        high = std::max(high, value);
      }
    });
    // int8 is left out, because few programs open it.
    for (const SampleType type : {SampleType::uint8, SampleType::uint16, SampleType::int16,
                                  SampleType::int32, SampleType::uint32}) {
      const auto holds_all = [&](auto zero) {
        return fits<decltype(zero)>(low) && fits<decltype(zero)>(high);
      };
      if (whole && with_sample_type(type, holds_all)) return type;
    }
    return SampleType::float64;
  }

  template <typename T>
  T sample_at(const CsvRow& row, std::size_t column) {
    if (!number_.parse(row.cells[column], table_.decimal_mark)) {
      row.refuse(column, std::string("is not a number with a decimal ") +
                             (table_.decimal_mark == '.' ? "point" : "comma"));
    }
    const double value = std::is_same_v<T, float> ? number_.as_float() : number_.as_double();
    const bool fit = std::is_integral_v<T> ? fits<T>(value) && value == std::trunc(value)
                                           : std::isfinite(value) || !number_.is_written_finite();
    if (!fit) row.refuse(column, std::string("does not fit in ") + name_of(sample_type_of<T>()));
    return static_cast<T>(value);
  }

  CsvTable table_;
  CsvNumber number_;
};

}  // namespace

std::unique_ptr<Decoder> open_csv(const Input& input, const ReadOptions& options) {
  return std::make_unique<CsvDecoder>(input.bytes(), options);
}

}  // namespace img
