// OME-XML of the 2016-06 schema, for one image whose pages are in the order of its planes.
#include "io/bytes.hpp"
#include "io/text.hpp"
#include "tiff/tags_write.hpp"
#include "tiff/units.hpp"

#include <pugixml.hpp>

#include <sstream>

namespace img {
namespace {

// Returns false for a unit that OME does not have.
bool add_quantity(pugi::xml_node pixels, const std::string& key, const Quantity& quantity) {
  const UnitNames* unit = find_unit(quantity.unit);
  const bool is_time = key == "TimeIncrement";
  if (unit == nullptr || is_time != (unit->centimetres == 0) || !(quantity.value > 0)) return false;
  // 15 digits undo the rounding of a pixel's size on its way through a resolution.
  pixels.append_attribute(key.c_str()) = number_text(quantity.value, 15).c_str();
  pixels.append_attribute((key + "Unit").c_str()) = std::string(unit->ome).c_str();
  return true;
}

Features add_sizes(const Description& picture, pugi::xml_node pixels) {
  const Metadata& metadata = picture.metadata;
  Features kept = 0;
  if (picture.resolution) {
    const std::string unit = centimetres_in(metadata.length_unit) > 0 ? metadata.length_unit : "um";
    const Resolution resolution = resolution_per(picture, unit);
    if (picture.resolution->unit != Resolution::Unit::none || unit == metadata.length_unit) {
      add_quantity(pixels, "PhysicalSizeX", {1 / resolution.x_pixels_per_unit, unit});
      add_quantity(pixels, "PhysicalSizeY", {1 / resolution.y_pixels_per_unit, unit});
    }
  }
  if (metadata.slice_spacing && add_quantity(pixels, "PhysicalSizeZ", *metadata.slice_spacing)) {
    kept |= feature::slice_spacing;
  }
  if (metadata.time_step && add_quantity(pixels, "TimeIncrement", *metadata.time_step)) {
    kept |= feature::time_step;
  }
  return kept;
}

void add_channels(const Description& picture, const TiffPlan& plan, pugi::xml_node pixels) {
  const Metadata& metadata = picture.metadata;
  for (int c = 0; c < picture.channels_per_slice() / plan.samples_per_page; ++c) {
    pugi::xml_node channel = pixels.append_child("Channel");
    channel.append_attribute("ID") = ("Channel:0:" + std::to_string(c)).c_str();
    channel.append_attribute("SamplesPerPixel") = plan.samples_per_page;
    if (plan.samples_per_page > 1) continue;
    if (!metadata.channel_names.empty()) {
      channel.append_attribute("Name") = metadata.channel_names[c].c_str();
    }
    if (metadata.colour_tables.empty() || picture.photometric == Photometric::palette) continue;
    const TableColour top = metadata.colour_tables[c].back();
    const std::uint32_t rgba =
        (top.red & 0xff00U) << 16 | (top.green & 0xff00U) << 8 | (top.blue & 0xff00U) | 255;
    if (rgba != 255) channel.append_attribute("Color") = static_cast<std::int32_t>(rgba);
  }
}

}  // namespace

Features add_ome_description(const Description& picture, const TiffPlan& plan, TiffTags& tags) {
  pugi::xml_document document;
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  pugi::xml_node root = document.append_child("OME");
  const std::string schema = "http://www.openmicroscopy.org/Schemas/OME/2016-06";
  root.append_attribute("xmlns") = schema.c_str();
  root.append_attribute("xmlns:xsi") = "http://www.w3.org/2001/XMLSchema-instance";
  root.append_attribute("xsi:schemaLocation") = (schema + " " + schema + "/ome.xsd").c_str();
  pugi::xml_node image = root.append_child("Image");
  image.append_attribute("ID") = "Image:0";
  const std::string& comment = picture.metadata.comment;
  if (!comment.empty()) image.append_child("Description").text() = comment.c_str();

  pugi::xml_node pixels = image.append_child("Pixels");
  const SampleType type = picture.sample_type;
  pixels.append_attribute("ID") = "Pixels:0";
  pixels.append_attribute("DimensionOrder") = "XYCZT";
  pixels.append_attribute("Type") = type == SampleType::float32   ? "float"
                                    : type == SampleType::float64 ? "double"
                                                                  : name_of(type);
  pixels.append_attribute("BigEndian") = !machine_is_little_endian;
  pixels.append_attribute("Interleaved") = plan.interleaved;
  pixels.append_attribute("SizeX") = picture.width;
  pixels.append_attribute("SizeY") = picture.height;
  pixels.append_attribute("SizeC") = picture.channels_per_slice();
  pixels.append_attribute("SizeZ") = picture.depth;
  pixels.append_attribute("SizeT") = picture.time_points;
  const Features sizes = add_sizes(picture, pixels);
  add_channels(picture, plan, pixels);
  pugi::xml_node data = pixels.append_child("TiffData");
  data.append_attribute("IFD") = 0;
  data.append_attribute("PlaneCount") = plan.pages;

  std::ostringstream text;
  document.save(text, "", pugi::format_raw);
  tags.push_back(text_tag(TIFFTAG_IMAGEDESCRIPTION, text.str()));
  return sizes | feature::comment |
         (plan.samples_per_page == 1 ? feature::channel_names : Features{});
}

}  // namespace img
