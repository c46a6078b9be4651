#include "tiff/stack.hpp"

#include "io/decoder.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

namespace img {
namespace {

constexpr auto not_found = std::string_view::npos;

// What follows `start`, up to any of `ends`.
std::optional<std::string_view> after(std::string_view text, std::string_view start,
                                      const char* ends) {
  const std::size_t found = text.find(start);
  if (found == not_found) return std::nullopt;
  text.remove_prefix(found + start.size());
  return text.substr(0, text.find_first_of(ends));
}

std::vector<int> tifffile_shape(std::string_view text) {
  std::vector<int> sizes;
  for (std::string_view rest = after(text, "\"shape\": [", "]").value_or(""); !rest.empty();) {
    const std::size_t end = std::min(rest.find(", "), rest.size());
    sizes.push_back(parse_count("shape", rest.substr(0, end)));
    rest.remove_prefix(std::min(end + 2, rest.size()));
  }
  return sizes;
}

// {"shape": [5, 24, 480, 640], "axes": "ZCYX"}. Any axis but C and T counts among the slices.
std::optional<Stack> parse_tifffile(std::string_view text, const StackContext& context) {
  const std::string_view axes = after(text, "\"axes\": \"", "\"").value_or("");
  if (axes.empty() && text.find("\"truncated\": true") == not_found) return std::nullopt;
  // The last sizes are those within a page.
  std::vector<int> sizes = tifffile_shape(text);
  const double page_samples = 1.0 * context.first_page.integer(TIFFTAG_IMAGEWIDTH, 0) *
                              context.first_page.integer(TIFFTAG_IMAGELENGTH, 0) *
                              context.samples_per_pixel();
  double inside = 1;
  for (; inside < page_samples && !sizes.empty(); sizes.pop_back()) inside *= sizes.back();
  if (inside != page_samples) return std::nullopt;

  Stack stack;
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
    if (stack.order.find(axis) == not_found) stack.order += axis;
  }
  stack.may_lack_directories = true;
  // A program that appends one page at a time describes only that page.
  return stack.planes() > 1 ? std::optional(stack) : std::nullopt;
}

bool is_imagej(std::string_view text) {
  return text.rfind("ImageJ=", 0) == 0 || text.rfind("SCIFIO=", 0) == 0;
}

// OME-XML may be followed by a description for ImageJ. Only the first says what the pages are.
Metadata metadata_of_second_description(const StackContext& context) {
  const std::string text = context.first_page.text(TIFFTAG_IMAGEDESCRIPTION, 1);
  try {
    return is_imagej(text) ? parse_imagej(text, context).metadata : Metadata{};
  } catch (const std::runtime_error&) {
    return {};
  }
}

Stack plain_stack(const std::string& text, const StackContext& context) {
  Stack plain{1, context.pages, 1};
  const std::uint64_t planes = context.first_page.count(tiff_tag::metamorph_planes);
  if (context.pages == 1 && planes > 1) {
    plain.slices = std::min<std::uint64_t>(planes, std::numeric_limits<int>::max());
    plain.may_lack_directories = true;
  }
  if (!is_structured_description(text)) plain.metadata.comment = text;
  return plain;
}

bool has_own_tifffile_keys(std::string_view text) {
  if (text.find("\"shape\": [") == not_found) return false;
  const int known =
      1 + (text.find("\"axes\":") != not_found) + (text.find("\"truncated\":") != not_found);
  return std::count(text.begin(), text.end(), ':') > known;
}

}  // namespace

int StackContext::samples_per_pixel() const {
  return std::clamp<std::uint64_t>(first_page.integer(TIFFTAG_SAMPLESPERPIXEL, 1), 1, 65535);
}

int imagej_image_count(const TiffDirectory& first_page) {
  for (const int occurrence : {0, 1}) {
    const std::string text = first_page.text(TIFFTAG_IMAGEDESCRIPTION, occurrence);
    if (is_imagej(text))
      return parse_count("images", after(text, "\nimages=", "\r\n").value_or("0"));
  }
  return 0;
}

bool is_structured_description(std::string_view text) {
  return is_imagej(text) || text.find("\"shape\": [") != not_found ||
         text.find("<OME") != not_found || text.find(":OME") != not_found;
}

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

std::pair<std::int64_t, const Stack::Span*> Stack::locate(int channel, int slice, int frame) const {
  const std::int64_t wanted = plane(channel, slice, frame);
  if (spans.empty()) return {wanted, nullptr};
  auto span = std::upper_bound(spans.begin(), spans.end(), wanted,
                               [](std::int64_t n, const Span& later) { return n < later.plane; });
  if (span == spans.begin() || wanted >= span[-1].plane + span[-1].count) {
    refuse_description("has no page for channel " + std::to_string(channel) + " of slice " +
                       std::to_string(slice) + ", frame " + std::to_string(frame));
  }
  --span;
  return {span->page + wanted - span->plane, span->other_file.empty() ? nullptr : &*span};
}

Stack parse_stack(const StackContext& context) {
  const std::string text = context.first_page.text(TIFFTAG_IMAGEDESCRIPTION);
  if (is_imagej(text)) return parse_imagej(text, context);
  std::optional<Stack> stack =
      text.rfind('{', 0) == 0 ? parse_tifffile(text, context)
                              : parse_ome(text, context, metadata_of_second_description(context));
  Stack found = stack ? *std::move(stack) : plain_stack(text, context);
  if (has_own_tifffile_keys(text)) {
    found.notes.emplace_back("tifffile's metadata other than the shape and the axes is not read");
  }
  return found;
}

}  // namespace img
