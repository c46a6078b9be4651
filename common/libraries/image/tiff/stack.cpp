#include "tiff/stack.hpp"

#include "io/decoder.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

namespace img {
namespace {

constexpr auto nowhere = std::string_view::npos;

// What follows `start`, up to any of `ends`.
std::optional<std::string_view> after(std::string_view text, std::string_view start,
                                      const char* ends) {
  const std::size_t found = text.find(start);
  if (found == nowhere) return std::nullopt;
  text.remove_prefix(found + start.size());
  return text.substr(0, text.find_first_of(ends));
}

// Lines of key=value.
Stack parse_imagej(std::string_view text, int samples_per_pixel, int pages) {
  const auto value = [&](const std::string& key) { return after(text, "\n" + key + "=", "\r\n"); };
  const auto count = [&](const char* key, int otherwise) {
    return value(key) ? parse_count(key, *value(key)) : otherwise;
  };
  Stack stack{count("channels", 1), count("slices", 1), count("frames", 1)};
  const int images = count("images", std::max(stack.planes(), pages));
  if (stack.planes() == 1) stack.slices = images;
  // Some programs count the three samples of an RGB page as channels.
  if (stack.channels == samples_per_pixel && stack.slices * stack.frames == images) {
    stack.channels = 1;
  }
  if (stack.planes() != images) {
    refuse_description("counts " + std::to_string(images) + " images, but " +
                       std::to_string(stack.planes()) + " in its channels, slices and frames");
  }
  if (const auto order = value("order")) {
    stack.order.clear();
    for (const char c : *order) {
      if (c == 'c' || c == 'z' || c == 't') stack.order += c - 'a' + 'A';
    }
  }
  stack.may_lack_directories = true;
  stack.unit_centimetres = centimetres_in(value("unit").value_or(""));
  return stack;
}

// {"shape": [5, 24, 480, 640], "axes": "ZCYX"}. Without a C among the pages, it says nothing new.
std::optional<Stack> parse_tifffile(std::string_view text, int samples_per_pixel) {
  std::string_view shape = after(text, "\"shape\": [", "]").value_or("");
  std::string_view axes = after(text, "\"axes\": \"", "\"").value_or("");
  axes = axes.substr(0, axes.find('Y'));
  if (axes.find('C') == nowhere) return std::nullopt;
  // Separate planes are the axis just before the rows.
  if (samples_per_pixel > 1 && (axes.back() == 'S' || text.find("YX\"") != nowhere)) {
    axes.remove_suffix(1);
  }
  Stack stack;
  stack.order.clear();
  for (const char axis : axes) {
    const std::size_t end = std::min(shape.find(", "), shape.size());
    const int size = parse_count("shape", shape.substr(0, end));
    shape.remove_prefix(std::min(end + 2, shape.size()));
    (axis == 'C' ? stack.channels : axis == 'T' ? stack.frames : stack.slices) = size;
    stack.order.insert(0, 1, axis == 'C' || axis == 'T' ? axis : 'Z');
  }
  for (const char axis : {'C', 'Z', 'T'}) {
    if (stack.order.find(axis) == nowhere) stack.order += axis;
  }
  stack.may_lack_directories = true;
  return stack;
}

}  // namespace

void refuse_description(const std::string& fault) {
  throw std::runtime_error("the TIFF's description " + fault + "; `page=N` reads one page alone");
}

int parse_count(std::string_view name, std::string_view digits) {
  int value = -1;
  const char* const end = digits.data() + digits.size();
  if (std::from_chars(digits.data(), end, value).ptr != end || value < 0) {
    refuse_description("gives " + std::string(name) + " as " + quoted_excerpt(digits));
  }
  return value;
}

std::optional<double> centimetres_in(std::string_view unit) {
  constexpr std::pair<std::string_view, double> units[] = {
      {"nm", 1e-7},      {"um", 1e-4},    {"micron", 1e-4},   {"microns", 1e-4},
      {"\u00b5m", 1e-4}, {"\xb5m", 1e-4}, {"\\u00B5m", 1e-4}, {"mm", 0.1},
      {"cm", 1},         {"inch", 2.54},  {"m", 100}};
  for (const auto& [name, length] : units) {
    if (unit == name) return length;
  }
  return std::nullopt;
}

int Stack::planes() const {
  if (channels < 1 || slices < 1 || frames < 1 ||
      channels > std::numeric_limits<int>::max() / slices / frames) {
    refuse_description("counts " + std::to_string(channels) + " channels, " +
                       std::to_string(slices) + " slices and " + std::to_string(frames) +
                       " frames");
  }
  return channels * slices * frames;
}

std::int64_t Stack::plane(std::int64_t channel, std::int64_t slice, std::int64_t frame) const {
  if (order.size() != 3 || !std::is_permutation(order.begin(), order.end(), "CZT")) {
    refuse_description("orders its pages as " + quoted_excerpt(order));
  }
  std::int64_t number = 0;
  for (auto axis = order.rbegin(); axis != order.rend(); ++axis) {
    if (*axis == 'C') number = number * channels + channel;
    if (*axis == 'Z') number = number * slices + slice;
    if (*axis == 'T') number = number * frames + frame;
  }
  return number;
}

std::int64_t Stack::page(int channel, int slice, int frame) const {
  const std::int64_t wanted = plane(channel, slice, frame);
  if (spans.empty()) return wanted;
  auto span = std::upper_bound(spans.begin(), spans.end(), wanted,
                               [](std::int64_t n, const Span& later) { return n < later.plane; });
  const std::string name = "channel " + std::to_string(channel) + " of slice " +
                           std::to_string(slice) + ", frame " + std::to_string(frame);
  if (span == spans.begin()) refuse_description("has no page for " + name);
  --span;
  if (wanted >= span->plane + span->count) refuse_description("has no page for " + name);
  if (!span->other_file.empty()) {
    refuse_description("puts " + name + " in another file, " + quoted_excerpt(span->other_file));
  }
  return span->page + wanted - span->plane;
}

std::optional<Stack> parse_stack(std::string_view description, int samples_per_pixel, int pages) {
  if (description.rfind("ImageJ=", 0) == 0 || description.rfind("SCIFIO=", 0) == 0) {
    return parse_imagej(description, samples_per_pixel, pages);
  }
  if (description.rfind('{', 0) == 0) return parse_tifffile(description, samples_per_pixel);
  return parse_ome(description, samples_per_pixel, pages);
}

}  // namespace img
