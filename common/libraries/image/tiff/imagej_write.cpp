#include "io/text.hpp"
#include "tiff/directory.hpp"
#include "tiff/imagej.hpp"
#include "tiff/tags_write.hpp"
#include "tiff/units.hpp"

namespace img {
namespace {

// As a Java properties file has it, so that no name or unit can begin another line.
std::string escaped(std::string_view text) {
  std::string out;
  for (const char16_t unit : to_utf16(text).value_or(u"?")) {
    if (unit >= ' ' && unit <= '~' && unit != '\\' && unit != '=') {
      out += static_cast<char>(unit);
      continue;
    }
    out += "\\u";
    for (int shift = 12; shift >= 0; shift -= 4) out += "0123456789ABCDEF"[unit >> shift & 15];
  }
  return out;
}

class ImageJWriter {
 public:
  ImageJWriter(const Description& picture, const TiffPlan& plan)
      : picture_(picture),
        metadata_(picture.metadata),
        plan_(plan),
        channels_(picture.channels_per_slice() / plan.samples_per_page) {}

  Features add_to(TiffTags& tags) {
    describe_axes();
    describe_units();
    describe_calibration();
    for (const auto& [key, value] : metadata_.imagej_properties) {
      if (!is_interpreted_key(key) && key != "mode") line(key, value);
    }
    if (!metadata_.comment.empty()) add_blocks(imagej_info, {utf16_bytes(metadata_.comment)});
    if (plan_.samples_per_page == 1) {
      add_labels();
      add_display();
    }

    tags.push_back(text_tag(TIFFTAG_IMAGEDESCRIPTION, text_));
    if (header_.size() > 1) {
      lengths_.insert(lengths_.begin(), 4 * header_.size());
      tags.push_back(long_tag(tiff_tag::imagej_byte_counts, lengths_));
      tags.push_back({tiff_tag::imagej_metadata, TIFF_BYTE, raw_bytes(header_) + blocks_});
    }
    return kept_;
  }

 private:
  void line(std::string_view key, std::string_view value) {
    text_ += escaped(key) + "=" + escaped(value) + "\n";
  }

  void unit_line(std::string_view key, const std::string& unit) {
    const UnitNames* names = find_unit(unit);
    line(key, names != nullptr ? names->imagej : unit.empty() ? "pixel" : std::string_view(unit));
  }

  void describe_axes() {
    line("ImageJ", foreign_imagej_version);
    if (plan_.samples_per_page == 3 && picture_.sample_type == SampleType::uint16) {
      line("channels", "3");  // and no count of images, just as ImageJ saves such pages
    } else {
      line("images", std::to_string(plan_.pages));
      line("channels", std::to_string(channels_));
    }
    line("slices", std::to_string(picture_.depth));
    if (picture_.time_points > 1) line("frames", std::to_string(picture_.time_points));
    if (plan_.pages > picture_.depth) line("hyperstack", "true");
    std::string mode =
        channels_ == 3 || !metadata_.colour_tables.empty() ? "composite" : "grayscale";
    for (const auto& [key, value] : metadata_.imagej_properties) {
      if (key == "mode") mode = value;
    }
    if (channels_ > 1) line("mode", mode);
  }

  void describe_units() {
    const std::string unit = pixel_size_unit(picture_);
    if (!unit.empty()) unit_line("unit", unit);
    if (const std::optional<Quantity>& spacing = metadata_.slice_spacing) {
      // Most readers know only `unit`, so the spacing is given in that if it can be.
      const bool convertible = centimetres_in(unit) > 0 && centimetres_in(spacing->unit) > 0;
      const double scale = convertible ? centimetres_in(spacing->unit) / centimetres_in(unit) : 1;
      line("spacing", number_text(spacing->value * scale, 15));
      if (!convertible && spacing->unit != unit) unit_line("zunit", spacing->unit);
    }
    if (const std::optional<Quantity>& step = metadata_.time_step) {
      line("finterval", number_text(step->value));
      if (step->unit != "s") unit_line("tunit", step->unit);
    }
  }

  void describe_calibration() {
    const std::optional<Calibration>& calibration = metadata_.calibration;
    if (!calibration) {
      if (!metadata_.value_unit.empty()) line("vunit", metadata_.value_unit);
      return;
    }
    line("cf", std::to_string(calibration->function));
    for (std::size_t i = 0; i < calibration->coefficients.size(); ++i) {
      line("c" + std::to_string(i), number_text(calibration->coefficients[i]));
    }
    if (calibration->clip_at_zero) line("zeroclip", "true");
    // ImageJ calibrates only 8 and 16 bits, and would put `vunit` beside the raw values of any
    // other.
    line(bytes_of(picture_.sample_type) <= 2 ? "vunit" : "cfunit",
         metadata_.value_unit.empty() ? "Gray Value" : metadata_.value_unit);
  }

  static std::string utf16_bytes(const std::string& text) {
    const std::u16string units = to_utf16(text).value_or(u"");
    return raw_bytes(std::vector<char16_t>(units.begin(), units.end()));
  }

  void add_blocks(ImageJBlock type, const std::vector<std::string>& blocks) {
    header_.insert(header_.end(), {type, static_cast<std::uint32_t>(blocks.size())});
    for (const std::string& block : blocks) {
      lengths_.push_back(block.size());
      blocks_ += block;
    }
  }

  // There is one label for each plane, so a name is repeated in every slice.
  void add_labels() {
    const bool names =
        !metadata_.channel_names.empty() && (metadata_.plane_labels.empty() || !plan_.ome);
    const std::vector<std::string>& labels =
        names ? metadata_.channel_names : metadata_.plane_labels;
    if (labels.empty()) return;
    std::vector<std::string> blocks(plan_.pages);
    for (std::size_t i = 0; i < blocks.size(); ++i)
      blocks[i] = utf16_bytes(labels[i % labels.size()]);
    add_blocks(imagej_labels, blocks);
    kept_ |= names ? feature::channel_names : feature::plane_labels;
  }

  void add_display() {
    kept_ |= feature::display_ranges | feature::colour_tables;
    const double offset = picture_.sample_type == SampleType::int16 ? imagej_int16_offset : 0;
    std::vector<double> ranges;
    for (const DisplayRange& range : metadata_.display_ranges) {
      ranges.insert(ranges.end(), {range.low + offset, range.high + offset});
    }
    if (ranges.empty() && picture_.photometric == Photometric::palette &&
        picture_.sample_type != SampleType::uint8) {
      ranges = {offset, offset + metadata_.colour_tables[0].size() - 1};
    }
    if (!ranges.empty()) line("min", number_text(ranges[0]));
    if (!ranges.empty()) line("max", number_text(ranges[1]));
    if (channels_ == 1) return;  // whose table is the page's own

    if (!ranges.empty()) add_blocks(imagej_ranges, {raw_bytes(ranges)});
    std::vector<std::string> luts;
    for (const ColourTable& table : metadata_.colour_tables) {
      std::string& lut = luts.emplace_back();
      const ColourTable entries = resampled(table, 256);
      for (const auto part : {&TableColour::red, &TableColour::green, &TableColour::blue}) {
        for (const TableColour& entry : entries) lut += static_cast<char>(entry.*part >> 8);
      }
    }
    if (!luts.empty()) add_blocks(imagej_luts, luts);
  }

  const Description& picture_;
  const Metadata& metadata_;
  const TiffPlan& plan_;
  int channels_;  // as ImageJ counts them: an RGB page is one
  std::string text_;
  std::vector<std::uint32_t> header_{imagej_magic};
  std::vector<std::uint32_t> lengths_;
  std::string blocks_;
  Features kept_ = feature::slice_spacing | feature::time_step | feature::calibration |
                   feature::value_unit | feature::comment | feature::origin | feature::length_unit;
};

}  // namespace

Features add_imagej_description(const Description& picture, const TiffPlan& plan, TiffTags& tags) {
  return ImageJWriter(picture, plan).add_to(tags);
}

}  // namespace img
