// Reads from OME-XML where an image's planes are, and what they measure:
//
//   <OME UUID="..."><Image><Pixels DimensionOrder="XYCZT" SizeC="24" SizeZ="5" SizeT="1">
//     <Channel Name="DAPI" Color="65535"/>
//     <TiffData IFD="0" FirstC="0" PlaneCount="120"><UUID FileName="...">...</UUID></TiffData>
#include "tiff/stack.hpp"

#include "io/decoder.hpp"
#include "tiff/units.hpp"

#include <pugixml.hpp>

#include <algorithm>
#include <cmath>
#include <filesystem>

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

std::vector<pugi::xml_node> child_elements(pugi::xml_node parent, std::string_view local_name) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node child : parent) {
    if (is_element(child, local_name)) found.push_back(child);
  }
  return found;
}

std::optional<Quantity> quantity_of(pugi::xml_node pixels, const std::string& key,
                                    const char* default_unit) {
  const double value = parse_number(pixels.attribute(key.c_str()).value()).value_or(0);
  if (!(value > 0) || !std::isfinite(value)) return std::nullopt;
  return Quantity{value,
                  our_unit_name(pixels.attribute((key + "Unit").c_str()).as_string(default_unit))};
}

void read_sizes(pugi::xml_node pixels, Stack& stack) {
  const std::optional<Quantity> width = quantity_of(pixels, "PhysicalSizeX", "um");
  if (width) {
    const Quantity height = quantity_of(pixels, "PhysicalSizeY", "um").value_or(*width);
    const double x_unit = centimetres_in(width->unit);
    stack.resolution =
        x_unit > 0 ? resolution_of(1 / (width->value * x_unit),
                                   1 / (height.value * centimetres_in(height.unit)),
                                   Resolution::Unit::centimetre)
                   : resolution_of(1 / width->value, 1 / height.value, Resolution::Unit::none);
    stack.metadata.length_unit = stack.resolution ? width->unit : "";
  }
  if (auto spacing = quantity_of(pixels, "PhysicalSizeZ", "um"))
    stack.metadata.slice_spacing = spacing;
  if (auto step = quantity_of(pixels, "TimeIncrement", "s")) stack.metadata.time_step = step;
}

// From black to a channel's Color, whose bytes are red, green, blue and alpha.
ColourTable ramp_to(std::uint32_t colour) {
  ColourTable table;
  for (std::uint32_t i = 0; i < 256; ++i) {
    const auto part = [&](int shift) { return ((colour >> shift & 255) * i + 127) / 255; };
    table.push_back(colour_of(part(24), part(16), part(8)));
  }
  return table;
}

void read_channels(pugi::xml_node pixels, Stack& stack) {
  const std::vector<pugi::xml_node> channels = child_elements(pixels, "Channel");
  if (channels.size() != static_cast<std::size_t>(stack.channels)) return;
  const auto colour = [](pugi::xml_node channel) {
    return static_cast<std::uint32_t>(channel.attribute("Color").as_llong(-1));
  };
  const auto is_named = [](pugi::xml_node channel) {
    return *channel.attribute("Name").value() != 0;
  };
  const auto is_tinted = [&](pugi::xml_node channel) { return colour(channel) >> 8 != 0xffffff; };
  Metadata& metadata = stack.metadata;
  if (std::any_of(channels.begin(), channels.end(), is_named)) {
    metadata.channel_names.clear();
    for (const pugi::xml_node channel : channels) {
      metadata.channel_names.emplace_back(channel.attribute("Name").value());
    }
  }
  if (metadata.colour_tables.empty() && std::any_of(channels.begin(), channels.end(), is_tinted)) {
    for (const pugi::xml_node channel : channels) {
      metadata.colour_tables.push_back(ramp_to(colour(channel)));
    }
  }
}

bool holds_unread_metadata(pugi::xml_node node) {
  if (node.type() != pugi::node_element) return false;
  if (is_element(node, "Channel")) {
    return !node.attribute("EmissionWavelength").empty() ||
           !node.attribute("ExcitationWavelength").empty();
  }
  constexpr const char* read[] = {"Image",     "Description", "Pixels",
                                  "LightPath", "TiffData",    "UUID"};
  return std::none_of(std::begin(read), std::end(read),
                      [&](const char* name) { return is_element(node, name); }) &&
         (!node.first_child().empty() || !node.first_attribute().empty());
}

Stack stack_of(pugi::xml_node pixels, int samples_per_pixel) {
  // SizeC counts samples, of which a page may hold several.
  const int samples = count_attribute(pixels, "SizeC", 0);
  Stack stack{samples % samples_per_pixel == 0 ? samples / samples_per_pixel : samples,
              count_attribute(pixels, "SizeZ", 0), count_attribute(pixels, "SizeT", 0)};
  stack.planes();
  const std::string_view order = pixels.attribute("DimensionOrder").value();
  stack.order = order.substr(order.rfind("XY", 0) == 0 ? 2 : 0);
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

// A file knows its own planes by its UUID, so it may be renamed. One that states none goes by its
// name, unless the description speaks of a single file.
void read_spans(pugi::xml_node pixels, std::string_view own_uuid, const StackContext& context,
                Stack& stack) {
  const std::vector<pugi::xml_node> entries = child_elements(pixels, "TiffData");
  const auto uuid_of = [](pugi::xml_node data) -> std::string_view {
    return child_element(data, "UUID").child_value();
  };
  const bool single_file = std::all_of(entries.begin(), entries.end(), [&](pugi::xml_node data) {
    return uuid_of(data) == uuid_of(entries[0]);
  });
  const std::string own_name = std::filesystem::path(context.first_page.file().path()).filename();
  for (const pugi::xml_node data : entries) {
    const pugi::xml_node uuid = child_element(data, "UUID");
    const std::string name = uuid.attribute("FileName").value();
    const bool own = uuid.empty() || (own_uuid.empty() ? single_file || name == own_name
                                                       : uuid_of(data) == own_uuid);
    Stack::Span& span =
        stack.spans.emplace_back(span_of(data, stack, own ? context.pages : INT32_MAX));
    if (own) continue;
    if (name.empty()) refuse_description("puts planes in another file, and does not name it");
    span.other_file = name;
    span.other_uuid = uuid_of(data);
  }
  std::stable_sort(stack.spans.begin(), stack.spans.end(),
                   [](const Stack::Span& a, const Stack::Span& b) { return a.plane < b.plane; });
}

}  // namespace

std::string ome_uuid(std::string_view xml) {
  // The first tag is enough, and pugixml keeps what it has parsed before an error.
  const std::string_view start = xml.substr(0, 4096);
  pugi::xml_document document;
  document.load_buffer(start.data(), start.size(), pugi::parse_default, pugi::encoding_utf8);
  const std::string uuid = document.document_element().attribute("UUID").value();
  return xml.find(uuid + '"') == std::string_view::npos ? "" : uuid;
}

std::optional<Stack> parse_ome(std::string_view xml, const StackContext& context, Metadata base) {
  pugi::xml_document document;
  bool well_formed = document.load_buffer(xml.data(), xml.size());
  if (!is_element(document.document_element(), "OME") &&
      xml.find("<OME ") == std::string_view::npos) {
    return std::nullopt;
  }
  const std::string own_uuid = document.document_element().attribute("UUID").value();
  if (const pugi::xml_node link = child_element(document.document_element(), "BinaryOnly")) {
    const std::string name = link.attribute("MetadataFile").value();
    try {
      const std::string whole = context.neighbours.ome_xml(name);
      well_formed = document.load_buffer(whole.data(), whole.size());
    } catch (const std::runtime_error& error) {
      refuse_description("is kept in another file, " + quoted_excerpt(name) + ": " + error.what());
    }
  }
  if (!well_formed) refuse_description("is OME-XML that is damaged");
  const std::vector<pugi::xml_node> images = child_elements(document.document_element(), "Image");
  if (images.empty()) refuse_description("is OME-XML with no Image");
  check_choice("series", context.series, images.size());
  const pugi::xml_node pixels = child_element(images[context.series], "Pixels");
  if (pixels.empty()) refuse_description("is OME-XML with no Pixels");

  Stack stack = stack_of(pixels, context.samples_per_pixel());
  stack.series = images.size();
  if (stack.series == 1) stack.metadata = std::move(base);
  stack.metadata.tiff_style = TiffStyle::ome;
  if (const pugi::xml_node comment = child_element(images[context.series], "Description")) {
    stack.metadata.comment = comment.child_value();
  }
  read_sizes(pixels, stack);
  read_channels(pixels, stack);
  read_spans(pixels, own_uuid, context, stack);
  if (!document.document_element().find_node(holds_unread_metadata).empty()) {
    stack.notes.emplace_back(
        "the rest of the OME-XML, such as wavelengths, stage positions or the instrument, is not "
        "read");
  }
  return stack;
}

}  // namespace img
