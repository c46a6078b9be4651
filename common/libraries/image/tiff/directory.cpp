#include "tiff/directory.hpp"

#include <tiffio.h>

#include <algorithm>
#include <cstring>

namespace img {
namespace {

// 0 for a type that TIFF does not define.
int type_bytes(int type) {
  return type < 1 || type > TIFF_IFD8 ? 0 : TIFFDataWidth(static_cast<TIFFDataType>(type));
}

}  // namespace

TiffDirectory::TiffDirectory(const Input& file) : file_(&file) {
  const std::string header = file.text_up_to(0, 16);
  little_ = Bytes(header).has(0, "II");
  if (number_in(header, 2, 2) == TIFF_VERSION_BIG) offset_bytes_ = 8;
  const std::uint64_t first = number_in(header, offset_bytes_, offset_bytes_);
  if (first == 0) throw std::runtime_error("the TIFF has no pages");
  load(first);
}

TiffDirectory TiffDirectory::at(std::uint64_t offset) const {
  TiffDirectory other(*file_, little_, offset_bytes_);
  other.load(offset);
  return other;
}

void TiffDirectory::load(std::uint64_t offset) {
  const int count_bytes = offset_bytes_ == 8 ? 8 : 2;
  const std::uint64_t entry_bytes = 4 + 2 * offset_bytes_;
  const std::uint64_t entries = number_in(file_->text(offset, count_bytes), 0, count_bytes);
  if (entries > 65535) throw std::runtime_error("a page of the TIFF has more tags than exist");
  offset_ = offset;
  table_ = file_->text(offset + count_bytes, entries * entry_bytes + offset_bytes_);
  entries_.resize(entries);
  for (std::size_t i = 0; i < entries; ++i) {
    Entry& entry = entries_[i];
    entry.tag = number_in(table_, i * entry_bytes, 2);
    entry.type = number_in(table_, i * entry_bytes + 2, 2);
    const int width = type_bytes(entry.type);
    entry.count = width == 0 ? 0 : number_in(table_, i * entry_bytes + 4, offset_bytes_);
    // Limited, so that the product cannot overflow and is still too large for the file.
    entry.size_bytes = std::min(entry.count, file_->size() + 1) * width;
    entry.field = i * entry_bytes + 4 + offset_bytes_;
  }
}

std::uint64_t TiffDirectory::next_offset() const {
  return number_in(table_, table_.size() - offset_bytes_, offset_bytes_);
}

void TiffDirectory::require_complete() const {
  constexpr int first_private_tag = 32768;
  for (const Entry& entry : entries_) {
    if (entry.tag >= first_private_tag || entry.size_bytes <= std::uint64_t(offset_bytes_))
      continue;
    file_->require(number_in(table_, entry.field, offset_bytes_), entry.size_bytes);
  }
}

TiffDirectory::Entry TiffDirectory::find(int tag, int occurrence) const {
  for (const Entry& entry : entries_) {
    if (entry.tag == tag && occurrence-- == 0) return entry;
  }
  return {};
}

std::string TiffDirectory::values_of(const Entry& entry, std::uint64_t most_bytes) const {
  const std::uint64_t size_bytes = std::min(entry.size_bytes, most_bytes);
  if (entry.size_bytes <= std::uint64_t(offset_bytes_))
    return table_.substr(entry.field, size_bytes);
  return file_->text(number_in(table_, entry.field, offset_bytes_), size_bytes);
}

std::uint64_t TiffDirectory::count(int tag) const { return find(tag).count; }

std::uint64_t TiffDirectory::integer(int tag, std::uint64_t otherwise) const {
  const Entry entry = find(tag);
  const int width = type_bytes(entry.type);
  return entry.count == 0 ? otherwise : number_in(values_of(entry, width), 0, width);
}

std::vector<std::uint64_t> TiffDirectory::integers(int tag) const {
  const Entry entry = find(tag);
  const int width = type_bytes(entry.type);
  const std::string values = values_of(entry);
  std::vector<std::uint64_t> found(entry.count);
  for (std::size_t i = 0; i < found.size(); ++i) found[i] = number_in(values, i * width, width);
  return found;
}

std::vector<double> TiffDirectory::numbers(int tag) const {
  const int type = find(tag).type;
  std::vector<double> found;
  for (const std::uint64_t bits : integers(tag)) {
    double& value = found.emplace_back(bits);
    const auto low = static_cast<std::uint32_t>(bits);
    const auto high = static_cast<std::uint32_t>(bits >> 32);
    float single = 0;
    std::memcpy(&single, &low, sizeof single);
    if (type == TIFF_FLOAT) value = single;
    if (type == TIFF_DOUBLE) std::memcpy(&value, &bits, sizeof value);
    if (type == TIFF_RATIONAL || type == TIFF_SRATIONAL) {
      const auto [numerator, denominator] = little_ ? std::pair(low, high) : std::pair(high, low);
      value = denominator == 0 ? 0 : static_cast<double>(numerator) / denominator;
    }
  }
  return found;
}

std::string TiffDirectory::bytes(int tag) const { return values_of(find(tag)); }

std::string TiffDirectory::text(int tag, int occurrence) const {
  std::string values = values_of(find(tag, occurrence));
  values.resize(std::min(values.find('\0'), values.size()));
  return values;
}

int exif_orientation(std::string_view exif) {
  try {
    const Input input{Bytes(exif)};
    const std::uint64_t value = TiffDirectory(input).integer(TIFFTAG_ORIENTATION, 1);
    return value >= 1 && value <= 8 ? value : 1;
  } catch (const std::runtime_error&) {
    return 1;
  }
}

}  // namespace img
