// The part of OME-XML that says where the first image's planes are:
//
//   <OME UUID="..."><Image><Pixels DimensionOrder="XYCZT" SizeC="24" SizeZ="5" SizeT="1">
//     <TiffData IFD="0" FirstC="0" PlaneCount="120"><UUID FileName="...">...</UUID></TiffData>
#include "tiff/stack.hpp"

#include "io/decoder.hpp"

#include <pugixml.hpp>

#include <algorithm>
#include <charconv>

namespace img {
namespace {

// Whatever the prefix of its namespace.
bool is_element(pugi::xml_node node, std::string_view local_name) {
  const std::string_view name = node.name();
  return name.substr(name.find(':') + 1) == local_name;
}

pugi::xml_node child_element(pugi::xml_node parent, std::string_view local_name) {
  return parent.find_child([&](pugi::xml_node node) { return is_element(node, local_name); });
}

int count_attribute(pugi::xml_node node, const char* key, int otherwise) {
  return node.attribute(key).empty() ? otherwise : parse_count(key, node.attribute(key).value());
}

double pixels_per_centimetre(pugi::xml_node pixels, const std::string& key) {
  const std::string_view text = pixels.attribute(key.c_str()).value();
  double size = 0;
  std::from_chars(text.data(), text.data() + text.size(), size);
  size *= centimetres_in(pixels.attribute((key + "Unit").c_str()).as_string("um")).value_or(0);
  return size > 0 ? 1 / size : 0;
}

Stack stack_of(pugi::xml_node pixels, int samples_per_pixel) {
  // SizeC counts samples, of which a page may hold several.
  const int samples = count_attribute(pixels, "SizeC", 0);
  Stack stack{samples % samples_per_pixel == 0 ? samples / samples_per_pixel : samples,
              count_attribute(pixels, "SizeZ", 0), count_attribute(pixels, "SizeT", 0)};
  stack.planes();
  const std::string_view order = pixels.attribute("DimensionOrder").value();
  stack.order = order.substr(order.rfind("XY", 0) == 0 ? 2 : 0);
  stack.resolution =
      resolution_of(pixels_per_centimetre(pixels, "PhysicalSizeX"),
                    pixels_per_centimetre(pixels, "PhysicalSizeY"), Resolution::Unit::centimetre);
  return stack;
}

Stack::Span span_of(pugi::xml_node data, const Stack& stack, int pages) {
  const auto first = [&](const char* key, int size) {
    const int index = count_attribute(data, key, 0);
    if (index >= size) refuse_description("gives " + std::string(key) + " past the last");
    return index;
  };
  const int unstated_count = data.attribute("IFD").empty() ? pages : 1;
  return {stack.plane(first("FirstC", stack.channels), first("FirstZ", stack.slices),
                      first("FirstT", stack.frames)),
          count_attribute(data, "PlaneCount", count_attribute(data, "NumPlanes", unstated_count)),
          count_attribute(data, "IFD", 0)};
}

}  // namespace

std::optional<Stack> parse_ome(std::string_view xml, int samples_per_pixel, int pages) {
  pugi::xml_document document;
  const bool well_formed = document.load_buffer(xml.data(), xml.size());
  const pugi::xml_node root = document.document_element();
  if (!is_element(root, "OME") && xml.find("<OME ") == std::string_view::npos) return std::nullopt;
  if (!well_formed) refuse_description("is OME-XML that is damaged");
  if (!child_element(root, "BinaryOnly").empty()) refuse_description("is kept in another file");
  const pugi::xml_node pixels = child_element(child_element(root, "Image"), "Pixels");
  if (pixels.empty()) refuse_description("is OME-XML with no Pixels");

  Stack stack = stack_of(pixels, samples_per_pixel);
  std::string_view own_uuid = root.attribute("UUID").value();
  const bool own_uuid_stated = !own_uuid.empty();
  for (const pugi::xml_node data : pixels) {
    if (!is_element(data, "TiffData")) continue;
    stack.spans.push_back(span_of(data, stack, pages));
    const pugi::xml_node uuid = child_element(data, "UUID");
    if (own_uuid.empty()) own_uuid = uuid.child_value();
    if (uuid.empty() || uuid.child_value() == own_uuid) continue;
    if (!own_uuid_stated) refuse_description("spreads the image over several files");
    stack.spans.back().other_file = uuid.attribute("FileName").as_string("unnamed");
  }
  std::stable_sort(stack.spans.begin(), stack.spans.end(),
                   [](const Stack::Span& a, const Stack::Span& b) { return a.plane < b.plane; });
  return stack;
}

}  // namespace img
