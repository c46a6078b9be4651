#include "io/decoder.hpp"
#include "tiff/imagej.hpp"
#include "tiff/stack.hpp"
#include "tiff/units.hpp"

#include <charconv>
#include <cmath>
#include <cstring>

namespace img {
namespace {

// The bytes of a properties file are Latin-1, and "\u00B5" is a UTF-16 code unit.
std::string unescaped(std::string_view text) {
  std::u16string units;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool escaped = text[i] == '\\' && i + 1 < text.size();
    if (escaped) ++i;
    unsigned unit = static_cast<unsigned char>(text[i]);
    if (escaped && unit == 'u' && i + 4 < text.size()) {
      std::from_chars(&text[i + 1], &text[i + 4] + 1, unit, 16);
      i += 4;
    }
    units += static_cast<char16_t>(unit);
  }
  return to_utf8(units).value_or("");
}

class ImageJProperties {
 public:
  explicit ImageJProperties(std::string_view text) {
    while (!text.empty()) {
      const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
      text.remove_prefix(std::min(line.size() + 1, text.size()));
      const std::size_t equals = line.find('=');
      if (equals == std::string_view::npos) continue;
      lines.emplace_back(unescaped(line.substr(0, equals)), unescaped(line.substr(equals + 1)));
    }
  }

  std::string text(std::string_view key, const std::string& otherwise = "") const {
    for (const auto& [found, value] : lines) {
      if (found == key) return value;
    }
    return otherwise;
  }

  int count(std::string_view key, int otherwise) const {
    return parse_count(key, text(key, std::to_string(otherwise)));
  }

  std::optional<double> number(std::string_view key) const {
    const std::optional<double> value = parse_number(text(key));
    return value && std::isfinite(*value) ? value : std::nullopt;
  }

  std::string unit(std::string_view key, const std::string& otherwise) const {
    const std::string name = text(key, otherwise);
    return name == "pixel" || name == "pixels" || name == " " ? "" : our_unit_name(name);
  }

  std::vector<std::pair<std::string, std::string>> lines;
};

Stack axes_of(const ImageJProperties& properties, const StackContext& context) {
  Stack stack{properties.count("channels", 1), properties.count("slices", 1),
              properties.count("frames", 1)};
  const int images = properties.count("images", std::max(stack.planes(), context.pages));
  if (stack.planes() == 1) stack.slices = images;
  // Some programs count the three samples of an RGB page as channels.
  if (stack.channels == context.samples_per_pixel() &&
      (stack.slices * stack.frames == images || stack.slices * stack.frames == context.pages)) {
    stack.channels = 1;
  } else if (stack.planes() != images) {
    refuse_description("counts " + std::to_string(images) + " images, but " +
                       std::to_string(stack.planes()) + " in its channels, slices and frames");
  }
  stack.order.clear();
  for (const char c : properties.text("order", "czt")) {
    if (c == 'c' || c == 'z' || c == 't') stack.order += c - 'a' + 'A';
  }
  stack.may_lack_directories = true;
  return stack;
}

void read_units(const ImageJProperties& properties, Stack& stack) {
  Metadata& metadata = stack.metadata;
  metadata.length_unit = properties.unit("unit", "");
  stack.y_unit = properties.unit("yunit", metadata.length_unit);
  const std::string z_unit = properties.unit("zunit", metadata.length_unit);
  std::optional<double> spacing = properties.number("spacing");
  // ImageJ leaves out a spacing of 1. Other programs leave out one that they do not know.
  if (!spacing && stack.slices > 1 && !z_unit.empty() &&
      properties.text("ImageJ") != foreign_imagej_version) {
    spacing = 1;
  }
  if (spacing.value_or(0) != 0) metadata.slice_spacing = Quantity{std::abs(*spacing), z_unit};
  if (const double step = properties.number("finterval").value_or(0); step != 0) {
    metadata.time_step = Quantity{step, properties.unit("tunit", "s")};
  }
}

void read_calibration(const ImageJProperties& properties, bool is_int16, Metadata& metadata) {
  constexpr int no_function = 20;
  const std::string unit = properties.text("vunit", properties.text("cfunit"));
  if (unit != "Gray Value") metadata.value_unit = unit;  // which is ImageJ's word for none
  const double function = properties.number("cf").value_or(no_function);
  if (function == no_function || std::abs(function) > 1000) return;
  Calibration calibration{static_cast<int>(function), {}, properties.text("zeroclip") == "true"};
  for (char digit = '0'; digit <= '9'; ++digit) {
    const std::optional<double> coefficient = properties.number(std::string{'c', digit});
    if (!coefficient) break;
    calibration.coefficients.push_back(*coefficient);
  }
  if (!is_int16 || !calibration.is_signed_16()) metadata.calibration = calibration;
}

// A label that is the same in every slice is the channel's name.
void adopt_labels(std::vector<std::string> labels, Stack& stack) {
  const std::size_t channels = stack.channels;
  const std::size_t planes = stack.planes();
  if (labels.size() == planes && stack.order != "CZT") {
    const std::vector<std::string> stored = labels;
    for (std::size_t i = 0; i < planes; ++i) {
      labels[i] = stored[stack.plane(i % channels, i / channels % stack.slices,
                                     i / channels / stack.slices)];
    }
  }
  const bool named = (labels.size() == planes || (labels.size() == channels && channels > 1)) &&
                     std::equal(labels.begin() + channels, labels.end(), labels.begin());
  if (named) {
    stack.metadata.channel_names.assign(labels.begin(), labels.begin() + channels);
  } else if (labels.size() == planes) {
    stack.metadata.plane_labels = std::move(labels);
  } else if (!labels.empty()) {
    stack.notes.emplace_back(
        "ImageJ's labels are not read, because there is not one for each plane");
  }
}

void read_blocks(const TiffDirectory& page, Stack& stack) {
  const std::string all = page.bytes(tiff_tag::imagej_metadata);
  const std::vector<std::uint64_t> lengths = page.integers(tiff_tag::imagej_byte_counts);
  if (lengths.empty()) return;
  const auto number = [&](std::string_view bytes, std::size_t at, int count) {
    return Bytes(bytes).number(at, count, page.is_little_endian());
  };
  std::size_t index = 0;
  std::uint64_t offset = 0;
  const auto next_block = [&] {
    if (index == lengths.size()) throw std::runtime_error("too few blocks");
    Bytes(all).require(offset, lengths[index]);
    offset += lengths[index];
    const std::uint64_t length = lengths[index++];
    return std::string_view(all).substr(offset - length, length);
  };
  const auto as_text = [&](std::string_view block) {
    std::u16string units(block.size() / 2, 0);
    for (std::size_t i = 0; i < units.size(); ++i) units[i] = number(block, 2 * i, 2);
    return to_utf8(units).value_or("");
  };
  const auto as_double = [&](std::string_view block, std::size_t at) {
    const std::uint64_t bits = number(block, at, 8);
    double value = 0;
    std::memcpy(&value, &bits, sizeof value);
    return value;
  };

  Metadata& metadata = stack.metadata;
  std::vector<std::string> labels;
  bool has_others = false;
  const std::string_view header = next_block();
  if (number(header, 0, 4) != imagej_magic) return;
  for (std::size_t at = 4; at + 8 <= header.size(); at += 8) {
    const std::uint64_t type = number(header, at, 4);
    for (std::uint64_t left = number(header, at + 4, 4); left > 0; --left) {
      const std::string_view block = next_block();
      if (type == imagej_info) {
        metadata.comment = as_text(block);
      } else if (type == imagej_labels) {
        labels.push_back(as_text(block));
      } else if (type == imagej_ranges) {
        metadata.display_ranges.clear();
        for (std::size_t i = 0; i < block.size(); i += 16) {
          metadata.display_ranges.push_back({as_double(block, i), as_double(block, i + 8)});
        }
      } else if (type == imagej_luts) {
        const std::uint8_t* parts = Bytes(block).range(0, 768);
        ColourTable& table = metadata.colour_tables.emplace_back();
        for (int i = 0; i < 256; ++i)
          table.push_back(colour_of(parts[i], parts[256 + i], parts[512 + i]));
      } else {
        has_others = true;
      }
    }
  }
  if (has_others)
    stack.notes.emplace_back("ImageJ's selection, overlay or properties are not read");
  adopt_labels(std::move(labels), stack);
}

}  // namespace

Stack parse_imagej(std::string_view text, const StackContext& context) {
  const ImageJProperties properties(text);
  const TiffDirectory& page = context.first_page;
  const bool is_int16 = page.integer(TIFFTAG_BITSPERSAMPLE, 1) == 16 &&
                        page.integer(TIFFTAG_SAMPLEFORMAT, 1) == SAMPLEFORMAT_INT;
  Stack stack = axes_of(properties, context);
  Metadata& metadata = stack.metadata;
  metadata.tiff_style = TiffStyle::imagej;
  read_units(properties, stack);
  read_calibration(properties, is_int16, metadata);
  for (const auto& line : properties.lines) {
    if (!is_interpreted_key(line.first)) metadata.imagej_properties.push_back(line);
  }

  const std::optional<double> low = properties.number("min");
  const std::optional<double> high = properties.number("max");
  if (low && high) metadata.display_ranges = {{*low, *high}};
  try {
    read_blocks(page, stack);
  } catch (const std::runtime_error&) {
    stack.notes.emplace_back("ImageJ's labels and colour tables are damaged, and are not all read");
  }
  for (DisplayRange& range : metadata.display_ranges) {
    if (is_int16) range = {range.low - imagej_int16_offset, range.high - imagej_int16_offset};
  }
  return stack;
}

}  // namespace img
