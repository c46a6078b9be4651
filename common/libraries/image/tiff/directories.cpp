#include "tiff/directories.hpp"

#include <tiffio.h>

#include <unordered_set>

namespace img {
namespace {

constexpr std::uint64_t first_private_tag = 32768;

class DirectoryChain {
 public:
  explicit DirectoryChain(Bytes file)
      : file_(file),
        little_(file.has(0, "II")),
        big_(number(2, 2) == TIFF_VERSION_BIG),
        offset_bytes_(big_ ? 8 : 4),
        unclaimed_bytes_(file.size()) {}

  std::uint64_t first() const { return number(offset_bytes_, offset_bytes_); }

  // Checks the directory, and returns the offset of the one after it, or 0.
  std::uint64_t next(std::uint64_t directory) {
    const int count_bytes = big_ ? 8 : 2;
    const std::uint64_t entry_bytes = 4 + 2 * offset_bytes_;
    const std::uint64_t entries = number(directory, count_bytes);
    require(directory + count_bytes, entries, entry_bytes);
    const std::uint64_t size_bytes = count_bytes + entries * entry_bytes;
    if (!seen_.insert(directory).second || size_bytes > unclaimed_bytes_) {
      throw std::runtime_error("the TIFF's pages overlap, or form a loop");
    }
    unclaimed_bytes_ -= size_bytes;
    for (std::uint64_t i = 0; i < entries; ++i) {
      check_entry(directory + count_bytes + i * entry_bytes);
    }
    return number(directory + size_bytes, offset_bytes_);
  }

 private:
  std::uint64_t number(std::uint64_t offset, int count) const {
    return file_.number(offset, count, little_);
  }

  void require(std::uint64_t offset, std::uint64_t count, std::uint64_t bytes_each) const {
    file_.require(0, count);  // so that the product cannot overflow
    file_.require(offset, count * bytes_each);
  }

  void check_entry(std::uint64_t entry) const {
    const std::uint64_t type = number(entry + 2, 2);
    if (number(entry, 2) >= first_private_tag || type > TIFF_IFD8) return;
    const std::uint64_t width = TIFFDataWidth(static_cast<TIFFDataType>(type));
    const std::uint64_t count = number(entry + 4, offset_bytes_);
    if (width == 0 || count <= offset_bytes_ / width) return;  // the values are in the entry
    require(number(entry + 4 + offset_bytes_, offset_bytes_), count, width);
  }

  Bytes file_;
  bool little_;
  bool big_;
  int offset_bytes_;
  std::uint64_t unclaimed_bytes_;
  std::unordered_set<std::uint64_t> seen_;
};

}  // namespace

std::vector<std::uint64_t> tiff_directories(Bytes file, std::optional<int> wanted_page) {
  DirectoryChain chain(file);
  std::vector<std::uint64_t> offsets;
  try {
    for (std::uint64_t offset = chain.first(); offset != 0;) {
      const std::uint64_t next = chain.next(offset);
      offsets.push_back(offset);
      offset = next;
    }
  } catch (const std::runtime_error&) {
    if (!wanted_page || static_cast<std::size_t>(*wanted_page) >= offsets.size()) throw;
  }
  if (offsets.empty()) throw std::runtime_error("the TIFF has no pages");
  return offsets;
}

}  // namespace img
