// The little of OME-XML that says where the first image's planes are:
//
//   <OME UUID="..."><Image><Pixels DimensionOrder="XYCZT" SizeC="24" SizeZ="5" SizeT="1">
//     <TiffData IFD="0" FirstC="0" PlaneCount="120"><UUID FileName="...">...</UUID></TiffData>
#include "tiff/stack.hpp"

#include "io/decoder.hpp"

#include <algorithm>
#include <charconv>

namespace img {
namespace {

constexpr const char* xml_space = " \t\r\n";

// Steps through a text's opening and closing tags.
class Tags {
 public:
  explicit Tags(std::string_view xml) : rest_(xml) {}

  bool next() {
    attributes_.clear();
    do {
      if (!skip_past("<")) return false;
    } while (skip_unparsed("!--", "-->") || skip_unparsed("![CDATA[", "]]>") ||
             skip_unparsed("?", "?>"));
    closing = take("/");
    name = until(" \t\r\n/>");
    name.remove_prefix(name.find(':') + 1);  // the namespace's prefix, or npos + 1
    while (skip_space(), take("/"), !take(">")) {
      const std::string_view key = until("= \t\r\n>");
      skip_space();
      if (!take("=")) return false;
      skip_space();
      const char* quote = take("'") ? "'" : take("\"") ? "\"" : nullptr;
      if (quote == nullptr) return false;
      attributes_.emplace_back(key, until(quote));
      take(quote);
    }
    return true;
  }

  bool opens(std::string_view element) const { return !closing && name == element; }
  std::string_view text() const { return rest_.substr(0, rest_.find('<')); }

  std::optional<std::string_view> attribute(std::string_view key) const {
    for (const auto& [found, value] : attributes_) {
      if (found == key) return value;
    }
    return std::nullopt;
  }

  int count(std::string_view key, int otherwise) const {
    return attribute(key) ? parse_count(key, *attribute(key)) : otherwise;
  }

  std::string_view name;
  bool closing = false;

 private:
  bool take(std::string_view start) {
    if (rest_.substr(0, start.size()) != start) return false;
    rest_.remove_prefix(start.size());
    return true;
  }

  std::string_view until(const char* ends) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_of(ends));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void skip_space() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(xml_space), rest_.size()));
  }

  bool skip_past(std::string_view end) {
    rest_.remove_prefix(std::min(rest_.find(end), rest_.size()));
    return take(end);
  }

  bool skip_unparsed(std::string_view start, std::string_view end) {
    if (!take(start)) return false;
    skip_past(end);
    return true;
  }

  std::string_view rest_;
  std::vector<std::pair<std::string_view, std::string_view>> attributes_;
};

double pixels_per_centimetre(const Tags& pixels, const std::string& key) {
  const std::string_view text = pixels.attribute(key).value_or("");
  double size = 0;
  std::from_chars(text.data(), text.data() + text.size(), size);
  size *= centimetres_in(pixels.attribute(key + "Unit").value_or("um")).value_or(0);
  return size > 0 ? 1 / size : 0;
}

Stack stack_of(const Tags& pixels, int samples_per_pixel) {
  // SizeC counts samples, of which a page may hold several.
  const int samples = pixels.count("SizeC", 0);
  Stack stack{samples % samples_per_pixel == 0 ? samples / samples_per_pixel : samples,
              pixels.count("SizeZ", 0), pixels.count("SizeT", 0)};
  stack.planes();
  const std::string_view order = pixels.attribute("DimensionOrder").value_or("");
  stack.order = order.substr(order.rfind("XY", 0) == 0 ? 2 : 0);
  stack.resolution =
      resolution_of(pixels_per_centimetre(pixels, "PhysicalSizeX"),
                    pixels_per_centimetre(pixels, "PhysicalSizeY"), Resolution::Unit::centimetre);
  return stack;
}

Stack::Span span_of(const Tags& data, const Stack& stack, int pages) {
  const auto first = [&](const char* key, int size) {
    const int index = data.count(key, 0);
    if (index >= size) refuse_description("gives " + std::string(key) + " past the last");
    return index;
  };
  return {stack.plane(first("FirstC", stack.channels), first("FirstZ", stack.slices),
                      first("FirstT", stack.frames)),
          data.count("PlaneCount", data.count("NumPlanes", data.attribute("IFD") ? 1 : pages)),
          data.count("IFD", 0)};
}

}  // namespace

std::optional<Stack> parse_ome(std::string_view xml, int samples_per_pixel, int pages) {
  Tags tags(xml);
  if (!tags.next() || !tags.opens("OME")) {
    if (xml.find("<OME ") == std::string_view::npos) return std::nullopt;
    refuse_description("is OME-XML that is damaged");
  }
  std::optional<std::string_view> own_uuid = tags.attribute("UUID");
  while (!tags.opens("Pixels")) {
    if (tags.opens("BinaryOnly")) refuse_description("is kept in another file");
    if (!tags.next()) refuse_description("is OME-XML with no Pixels");
  }

  Stack stack = stack_of(tags, samples_per_pixel);
  const bool own_uuid_stated = own_uuid.has_value();
  while (!tags.closing || (tags.name != "Pixels" && tags.name != "Image")) {
    if (!tags.next()) refuse_description("is OME-XML that is damaged");
    if (tags.opens("TiffData")) stack.spans.push_back(span_of(tags, stack, pages));
    if (!tags.opens("UUID") || stack.spans.empty()) continue;
    if (!own_uuid) own_uuid = tags.text();
    if (tags.text() == *own_uuid) continue;
    if (!own_uuid_stated) refuse_description("spreads the image over several files");
    const std::string_view file = tags.attribute("FileName").value_or("");
    stack.spans.back().other_file = file.empty() ? "unnamed" : file;
  }
  std::stable_sort(stack.spans.begin(), stack.spans.end(),
                   [](const Stack::Span& a, const Stack::Span& b) { return a.plane < b.plane; });
  return stack;
}

}  // namespace img
