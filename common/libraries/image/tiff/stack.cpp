#include "tiff/stack.hpp"

#include "io/decoder.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

namespace img {
namespace {

constexpr auto not_found = std::string_view::npos;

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

}  // namespace

std::optional<std::string_view> text_after(std::string_view text, std::string_view start,
                                           const char* ends) {
  const std::size_t found = text.find(start);
  if (found == not_found) return std::nullopt;
  text.remove_prefix(found + start.size());
  return text.substr(0, text.find_first_of(ends));
}

int StackContext::samples_per_pixel() const {
  return std::clamp<std::uint64_t>(first_page.integer(TIFFTAG_SAMPLESPERPIXEL, 1), 1, 65535);
}

int imagej_image_count(const TiffDirectory& first_page) {
  for (const int occurrence : {0, 1}) {
    const std::string text = first_page.text(TIFFTAG_IMAGEDESCRIPTION, occurrence);
    if (is_imagej(text))
      return parse_count("images", text_after(text, "\nimages=", "\r\n").value_or("0"));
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
  note_unread_tifffile_metadata(text, context, found);
  return found;
}

}  // namespace img
