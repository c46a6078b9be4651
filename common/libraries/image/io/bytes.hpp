// A file's content. Every access is checked, so a decoder cannot read past the end.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace img {

inline constexpr bool machine_is_little_endian = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;

class Bytes {
 public:
  explicit Bytes(std::string_view content) : content_(content) {}

  std::string_view text() const { return content_; }
  std::size_t size() const { return content_.size(); }

  bool holds(std::uint64_t offset, std::uint64_t count) const {
    return offset <= size() && count <= size() - offset;
  }

  void require(std::uint64_t offset, std::uint64_t count) const {
    if (!holds(offset, count)) throw std::runtime_error("the file is cut short");
  }

  const std::uint8_t* range(std::uint64_t offset, std::uint64_t count) const {
    require(offset, count);
    return reinterpret_cast<const std::uint8_t*>(content_.data()) + offset;
  }

  bool has(std::size_t offset, std::string_view text) const {
    return offset <= size() && content_.substr(offset, text.size()) == text;
  }

  std::uint8_t at(std::size_t offset) const { return *range(offset, 1); }

  std::uint64_t number(std::uint64_t offset, int count, bool lowest_first) const {
    const std::uint8_t* bytes = range(offset, count);
    std::uint64_t value = 0;
    for (int i = 0; i < count; ++i) value = value << 8 | bytes[lowest_first ? count - 1 - i : i];
    return value;
  }

  // Of up to 4 bytes.
  std::uint32_t little_endian(std::size_t offset, int count) const {
    return number(offset, count, true);
  }
  std::uint32_t big_endian(std::size_t offset, int count) const {
    return number(offset, count, false);
  }

 private:
  std::string_view content_;
};

}  // namespace img
