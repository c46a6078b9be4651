// tifffile's description, such as {"shape": [5, 24, 480, 640], "axes": "ZCYX"}. The pages hold that
// array in C's order, and its last dimensions are those of a page, whatever the axes call them.
#include "tiff/stack.hpp"

#include <algorithm>

namespace img {
namespace {

bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string_view tifffile_axes(std::string_view text) {
  return text_after(text, "\"axes\": \"", "\"").value_or("");
}

std::vector<int> tifffile_shape(std::string_view text) {
  std::vector<int> sizes;
  for (std::string_view rest = text_after(text, "\"shape\": [", "]").value_or(""); !rest.empty();) {
    const std::size_t end = std::min(rest.find(", "), rest.size());
    sizes.push_back(parse_count("shape", rest.substr(0, end)));
    rest.remove_prefix(std::min(end + 2, rest.size()));
  }
  return sizes;
}

// The sizes before those within a page. Nothing if the shape does not end in a page.
std::optional<std::vector<int>> sizes_outside_page(std::string_view text,
                                                   const StackContext& context) {
  std::vector<int> sizes = tifffile_shape(text);
  const double page_samples = 1.0 * context.first_page.integer(TIFFTAG_IMAGEWIDTH, 0) *
                              context.first_page.integer(TIFFTAG_IMAGELENGTH, 0) *
                              context.samples_per_pixel();
  double inside = 1;
  for (; inside < page_samples && !sizes.empty(); sizes.pop_back()) inside *= sizes.back();
  return inside == page_samples ? std::optional(sizes) : std::nullopt;
}

// For axes such as YXC or XYZ, whose Y and X are not the rows and columns of a page.
std::optional<ArrayOrder> transposed_array(std::string_view text, const StackContext& context) {
  const std::string_view named = tifffile_axes(text);
  const std::vector<int> sizes = tifffile_shape(text);
  if (named.size() != sizes.size() || !mentions(named, "Y") || !mentions(named, "X")) {
    return std::nullopt;
  }
  std::string axes;
  std::vector<std::int64_t> sides;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    if (sizes[i] == 1 && named[i] != 'Y' && named[i] != 'X') continue;
    const char axis = named[i] == 'S' ? 'C' : named[i];
    axes += mentions(ArrayOrder::letters, {&axis, 1}) ? axis : 'Z';
    sides.push_back(sizes[i]);
  }
  if (const std::size_t y = axes.find("YX"); y != std::string::npos) {
    const auto is = [&](std::uint16_t tag, std::uint64_t side) {
      return context.first_page.integer(tag, 0) == side;
    };
    const bool ends_page = y + 2 == axes.size() ||
                           (y + 3 == axes.size() && sides.back() == context.samples_per_pixel());
    if (ends_page && is(TIFFTAG_IMAGELENGTH, sides[y]) && is(TIFFTAG_IMAGEWIDTH, sides[y + 1])) {
      return std::nullopt;
    }
  }
  if (!ArrayOrder::are_valid(axes) || context.samples_per_pixel() > 1) {
    refuse_description("has the axes " + quoted_excerpt(named) + ", which do not fit its pages");
  }
  return ArrayOrder(axes, sides);
}

int count_unnamed_dimensions(std::string_view text, const StackContext& context) {
  const std::string_view axes = tifffile_axes(text);
  const std::vector<int> sizes = sizes_outside_page(text, context).value_or(std::vector<int>{});
  int count = 0;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    count += sizes[i] > 1 && (i >= axes.size() || (axes[i] != 'C' && axes[i] != 'T'));
  }
  return count;
}

}  // namespace

// Any axis but C and T counts among the slices.
std::optional<Stack> parse_tifffile(std::string_view text, const StackContext& context) {
  const std::string_view axes = tifffile_axes(text);
  if (axes.empty() && !mentions(text, "\"truncated\": true")) return std::nullopt;
  const std::optional<std::vector<int>> outside = sizes_outside_page(text, context);
  if (!outside) return std::nullopt;
  const std::vector<int>& sizes = *outside;

  Stack stack;
  stack.array = transposed_array(text, context);
  if (stack.array) {
    stack.slices = context.pages;
    return stack;
  }
  stack.order.clear();
  for (std::size_t i = sizes.size(); i-- > 0;) {
    if (sizes[i] == 1) continue;
    const char axis = i < axes.size() && (axes[i] == 'C' || axes[i] == 'T') ? axes[i] : 'Z';
    int& size = axis == 'C' ? stack.channels : axis == 'T' ? stack.frames : stack.slices;
    if (size == 1) stack.order += axis;
    if (stack.order.back() != axis || __builtin_mul_overflow(size, sizes[i], &size)) {
      return std::nullopt;
    }
  }
  for (const char axis : {'C', 'Z', 'T'}) {
    if (stack.order.find(axis) == std::string::npos) stack.order += axis;
  }
  stack.may_lack_directories = true;
  // A program that appends one page at a time describes only that page.
  return stack.planes() > 1 ? std::optional(stack) : std::nullopt;
}

void note_unread_tifffile_metadata(std::string_view text, const StackContext& context,
                                   Stack& stack) {
  if (!mentions(text, "\"shape\": [")) return;
  const int known = 1 + mentions(text, "\"axes\":") + mentions(text, "\"truncated\":");
  if (std::count(text.begin(), text.end(), ':') > known) {
    stack.notes.emplace_back("tifffile's metadata other than the shape and the axes is not read");
  }
  try {
    const int unnamed = count_unnamed_dimensions(text, context);
    if (stack.array || unnamed < 2) return;
    stack.notes.push_back(
        std::to_string(unnamed) + " dimensions of tifffile's array are read as one axis of " +
        std::to_string(stack.slices) + " slices, because its axes do not call them C or T");
  } catch (const std::runtime_error&) {
    return;  // another program's JSON, which says nothing about the pages
  }
}

}  // namespace img
