#include "tiff/tag_writer.hpp"

#include "io/bytes.hpp"

#include <algorithm>
#include <cmath>

namespace img {
namespace {

void append_number(std::string& out, std::uint64_t value, int count) {
  for (int i = 0; i < count; ++i) {
    out += static_cast<char>(value >> 8 * (machine_is_little_endian ? i : count - 1 - i));
  }
}

// A tag, and where its values are once they have been stored.
struct PlacedTag {
  const TiffTag* tag;
  std::uint64_t offset = 0;
};

}  // namespace

TiffTag short_tag(std::uint16_t id, const std::vector<std::uint16_t>& values) {
  return {id, TIFF_SHORT, raw_bytes(values)};
}

TiffTag long_tag(std::uint16_t id, const std::vector<std::uint32_t>& values) {
  return {id, TIFF_LONG, raw_bytes(values)};
}

TiffTag double_tag(std::uint16_t id, const std::vector<double>& values) {
  return {id, TIFF_DOUBLE, raw_bytes(values)};
}

TiffTag text_tag(std::uint16_t id, const std::string& text) {
  return {id, TIFF_ASCII, text.empty() ? text : text + '\0'};
}

// By continued fractions. Both numbers stay below 2^31, because some readers give them a sign.
TiffTag rational_tag(std::uint16_t id, double value) {
  constexpr double most = INT32_MAX;
  double rest = std::clamp(value, 1 / most, most);
  double numerators[] = {0, 1};
  double denominators[] = {1, 0};
  while (true) {
    const double whole = std::floor(rest);
    const double numerator = whole * numerators[1] + numerators[0];
    const double denominator = whole * denominators[1] + denominators[0];
    if (numerator > most || denominator > most) break;
    numerators[0] = numerators[1];
    denominators[0] = denominators[1];
    numerators[1] = numerator;
    denominators[1] = denominator;
    if (rest == whole) break;
    rest = 1 / (rest - whole);
  }
  const std::vector<std::uint32_t> fraction{static_cast<std::uint32_t>(numerators[1]),
                                            static_cast<std::uint32_t>(denominators[1])};
  return {id, TIFF_RATIONAL, raw_bytes(fraction)};
}

std::string TiffPages::serialise() const {
  const std::size_t offset_bytes = big_tiff ? 8 : 4;
  const int count_bytes = big_tiff ? 8 : 2;
  const std::uint16_t offset_type = big_tiff ? TIFF_LONG8 : TIFF_LONG;
  TiffTags of_strips{{TIFFTAG_STRIPOFFSETS, offset_type, ""},
                     {TIFFTAG_STRIPBYTECOUNTS, offset_type, ""}};
  std::vector<PlacedTag> placed{{&of_strips[0]}, {&of_strips[1]}};
  for (const TiffTags* tags : {&of_first, &of_each}) {
    for (const TiffTag& tag : *tags) {
      if (!tag.values.empty()) placed.push_back({&tag});
    }
  }
  std::stable_sort(placed.begin(), placed.end(),
                   [](const PlacedTag& a, const PlacedTag& b) { return a.tag->id < b.tag->id; });
  const auto is_in = [](const TiffTags& tags, const PlacedTag& one) {
    return std::any_of(tags.begin(), tags.end(),
                       [&](const TiffTag& tag) { return &tag == one.tag; });
  };

  std::string out = machine_is_little_endian ? "II" : "MM";
  append_number(out, big_tiff ? TIFF_VERSION_BIG : TIFF_VERSION_CLASSIC, 2);
  if (big_tiff) append_number(out, offset_bytes, 2);
  if (big_tiff) append_number(out, 0, 2);
  append_number(out, out.size() + offset_bytes, offset_bytes);
  for (std::size_t page = 0; page < count; ++page) {
    for (TiffTag& tag : of_strips) tag.values.clear();
    for (std::size_t strip = page * strips_each; strip < (page + 1) * strips_each; ++strip) {
      append_number(of_strips[0].values, strip_offsets[strip], offset_bytes);
      append_number(of_strips[1].values, strip_bytes[strip], offset_bytes);
    }
    const std::uint64_t values_offset =
        out.size() + count_bytes + placed.size() * (4 + 2 * offset_bytes) + offset_bytes;
    std::string values;
    append_number(out, placed.size(), count_bytes);
    for (PlacedTag& one : placed) {
      const TiffTag& tag = *one.tag;
      append_number(out, tag.id, 2);
      append_number(out, tag.type, 2);
      append_number(out, tag.values.size() / TIFFDataWidth(static_cast<TIFFDataType>(tag.type)),
                    offset_bytes);
      if (tag.values.size() <= offset_bytes) {
        out.append(tag.values).append(offset_bytes - tag.values.size(), '\0');
        continue;
      }
      if (one.offset == 0 || is_in(of_strips, one)) {
        one.offset = values_offset + values.size();
        values.append(tag.values).append(tag.values.size() % 2, '\0');
      }
      append_number(out, one.offset, offset_bytes);
    }
    append_number(out, page + 1 < count ? values_offset + values.size() : 0, offset_bytes);
    out += values;
    if (page > 0) continue;
    placed.erase(std::remove_if(placed.begin(), placed.end(),
                                [&](const PlacedTag& one) { return is_in(of_first, one); }),
                 placed.end());
  }
  return out;
}

}  // namespace img
