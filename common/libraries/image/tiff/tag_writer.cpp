#include "tiff/tag_writer.hpp"

#include "io/bytes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace img {
namespace {

void store_number(std::string& out, std::size_t at, std::uint64_t value, int count) {
  const auto* bytes = reinterpret_cast<const char*>(&value);
  std::copy_n(machine_is_little_endian ? bytes : bytes + sizeof value - count, count, &out[at]);
}

void append_number(std::string& out, std::uint64_t value, int count) {
  out.append(count, '\0');
  store_number(out, out.size() - count, value, count);
}

// Lays out directories with room for their strips, which differ from page to page.
class DirectoryWriter {
 public:
  explicit DirectoryWriter(const TiffPages& pages)
      : pages_(pages), offset_bytes_(pages.big_tiff ? 8 : 4) {
    const std::uint16_t type = pages.big_tiff ? TIFF_LONG8 : TIFF_LONG;
    const std::string room(pages.strips_each * offset_bytes_, '\0');
    of_strips_ = {{TIFFTAG_STRIPOFFSETS, type, room}, {TIFFTAG_STRIPBYTECOUNTS, type, room}};

    out = machine_is_little_endian ? "II" : "MM";
    append_number(out, pages.big_tiff ? TIFF_VERSION_BIG : TIFF_VERSION_CLASSIC, 2);
    if (pages.big_tiff) append_number(out, offset_bytes_, 2);
    if (pages.big_tiff) append_number(out, 0, 2);
    link_ = out.size();
    append_number(out, 0, offset_bytes_);
  }

  // From the third page on, a directory is a copy of the one before.
  void add_page(std::size_t page) {
    const std::size_t start = out.size();
    const std::size_t previous_link = link_;
    if (page < 2) {
      lay_out(page == 0);
    } else {
      const std::size_t length = start - start_;
      out.append(out, start_, length);
      link_ += length;
      for (Slot& slot : strip_slots_) slot = {slot.field + length, slot.values + length};
    }
    start_ = start;
    store_number(out, previous_link, start, offset_bytes_);
    fill_slot(strip_slots_[0], &pages_.strip_offsets[page * pages_.strips_each]);
    fill_slot(strip_slots_[1], &pages_.strip_bytes[page * pages_.strips_each]);
  }

  std::string out;

 private:
  // Where a tag's entry has its last field, and where its values are, which may be the same.
  struct Slot {
    std::size_t field = 0;
    std::size_t values = 0;
  };

  void lay_out(bool is_first) {
    std::vector<const TiffTag*> tags;
    for (const TiffTags* group : {&pages_.of_first, &pages_.of_each, &std::as_const(of_strips_)}) {
      for (const TiffTag& tag : *group) {
        if (!tag.values.empty() && (is_first || group != &pages_.of_first)) tags.push_back(&tag);
      }
    }
    std::stable_sort(tags.begin(), tags.end(),
                     [](const TiffTag* a, const TiffTag* b) { return a->id < b->id; });
    append_number(out, tags.size(), pages_.big_tiff ? 8 : 2);
    link_ = out.size() + tags.size() * (4 + 2 * offset_bytes_);
    std::string values;
    for (const TiffTag* tag : tags) {
      append_number(out, tag->id, 2);
      append_number(out, tag->type, 2);
      append_number(out, tag->values.size() / TIFFDataWidth(static_cast<TIFFDataType>(tag->type)),
                    offset_bytes_);
      const bool of_strips = tag == &of_strips_[0] || tag == &of_strips_[1];
      Slot slot{out.size(), out.size()};
      if (tag->values.size() <= offset_bytes_) {
        out.append(tag->values).append(offset_bytes_ - tag->values.size(), '\0');
      } else {
        if (is_first || of_strips) {
          stored_at_[tag] = link_ + offset_bytes_ + values.size();
          values.append(tag->values).append(tag->values.size() % 2, '\0');
        }
        slot.values = stored_at_[tag];
        append_number(out, slot.values, offset_bytes_);
      }
      if (of_strips) strip_slots_[tag - of_strips_.data()] = slot;
    }
    append_number(out, 0, offset_bytes_);
    out += values;
  }

  void fill_slot(const Slot& slot, const std::uint64_t* numbers) {
    store_number(out, slot.field, slot.values, offset_bytes_);
    for (std::size_t i = 0; i < pages_.strips_each; ++i) {
      store_number(out, slot.values + i * offset_bytes_, numbers[i], offset_bytes_);
    }
  }

  const TiffPages& pages_;
  std::size_t offset_bytes_;
  TiffTags of_strips_;
  std::map<const TiffTag*, std::size_t> stored_at_;
  // These are of the last directory. Its link is the offset of the next.
  std::size_t start_ = 0;
  std::size_t link_ = 0;
  Slot strip_slots_[2];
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
  DirectoryWriter writer(*this);
  writer.out.reserve(size_bytes());
  for (std::size_t page = 0; page < count; ++page) writer.add_page(page);
  return std::move(writer.out);
}

std::size_t TiffPages::size_bytes() const {
  DirectoryWriter writer(*this);
  writer.add_page(0);
  const std::size_t first_bytes = writer.out.size();
  if (count > 1) writer.add_page(1);
  return first_bytes + (count - 1) * (writer.out.size() - first_bytes);
}

}  // namespace img
