#include "tiff/file.hpp"

#include "tiff/raw_page.hpp"
#include "tiff/stack.hpp"

#include <algorithm>
#include <filesystem>
#include <unordered_set>

namespace img {
namespace {

bool is_mask(const TiffDirectory& directory) {
  return (directory.integer(TIFFTAG_SUBFILETYPE, 0) & FILETYPE_MASK) != 0 ||
         directory.integer(TIFFTAG_PHOTOMETRIC, 0) == PHOTOMETRIC_MASK;
}

bool is_preview(const TiffDirectory& directory) {
  return (directory.integer(TIFFTAG_SUBFILETYPE, 0) & FILETYPE_REDUCEDIMAGE) != 0 ||
         directory.integer(TIFFTAG_OSUBFILETYPE, 0) == OFILETYPE_REDUCEDIMAGE;
}

std::uint64_t uncompressed_bytes(const TiffDirectory& page) {
  return page.integer(TIFFTAG_IMAGEWIDTH, 0) * page.integer(TIFFTAG_IMAGELENGTH, 0) *
         page.integer(TIFFTAG_SAMPLESPERPIXEL, 1) * page.integer(TIFFTAG_BITSPERSAMPLE, 1) / 8;
}

}  // namespace

TiffFile::TiffFile(const Input& input, std::optional<int> wanted_page) : first_(input) {
  if (!wanted_page && find_imagej_pages()) return;
  std::unordered_set<std::uint64_t> seen;
  std::uint64_t unclaimed_bytes = input.size();
  const auto claim = [&](std::uint64_t offset) {
    TiffDirectory found = directory(offset);
    if (!seen.insert(offset).second || found.size_bytes() > unclaimed_bytes) {
      throw std::runtime_error("the TIFF's pages overlap, or form a loop");
    }
    unclaimed_bytes -= found.size_bytes();
    found.require_complete();
    classify(found);
    return found;
  };
  try {
    for (std::uint64_t offset = first_.offset(); offset != 0;) {
      const TiffDirectory found = claim(offset);
      directories.push_back(offset);
      // Cameras and scanners put a thumbnail in the chain, and the picture below it.
      if (is_preview(found)) {
        for (const std::uint64_t below : found.integers(TIFFTAG_SUBIFD)) claim(below);
      } else if (found.count(TIFFTAG_SUBIFD) > 0) {
        has_previews = true;
      }
      offset = found.next_offset();
    }
  } catch (const std::runtime_error&) {
    if (!wanted_page || static_cast<std::size_t>(*wanted_page) >= pages.size()) throw;
  }
  // GDAL keeps overviews and masks in files of their own too, and there they are the pictures.
  if (pages.empty()) {
    pages = directories;
    has_previews = has_mask = false;
  }
}

// ImageJ's files have their directories at even steps, and their samples in one piece. Checking
// that at both ends takes the same time for any number of pages. Returns false for any other file.
bool TiffFile::find_imagej_pages() {
  try {
    const std::uint64_t count = imagej_image_count(first_);
    if (count < 3 || first_.next_offset() == 0) return false;
    const TiffDirectory second = directory(first_.next_offset());
    const std::uint64_t step_bytes = second.next_offset() - second.offset();
    if (step_bytes < second.size_bytes() || step_bytes > input().size() / count) return false;
    const TiffDirectory last = directory(second.offset() + (count - 2) * step_bytes);
    const auto is_page = [&](const TiffDirectory& found, std::uint64_t number) {
      found.require_complete();
      return found.count(TIFFTAG_STRIPOFFSETS) == 1 && !is_preview(found) && !is_mask(found) &&
             RawPageFormat::signature_of(found) == RawPageFormat::signature_of(first_) &&
             found.integer(TIFFTAG_STRIPOFFSETS, 0) ==
                 first_.integer(TIFFTAG_STRIPOFFSETS, 0) + number * uncompressed_bytes(first_);
    };
    if (last.next_offset() != 0 || !is_page(first_, 0) || !is_page(second, 1) ||
        !is_page(last, count - 1)) {
      return false;
    }
    pages.assign(count, first_.offset());
    for (std::uint64_t i = 1; i < count; ++i) pages[i] = second.offset() + (i - 1) * step_bytes;
    directories = pages;
    return is_in_one_piece = true;
  } catch (const std::runtime_error&) {
    return false;
  }
}

void TiffFile::classify(const TiffDirectory& found) {
  if (is_preview(found)) {
    has_previews = true;
  } else if (is_mask(found)) {
    has_mask = true;
  } else {
    pages.push_back(found.offset());
  }
}

// Neither mapped nor with its strips cut up, since both take memory in proportion to the file.
TiffHandle& TiffFile::handle() {
  if (!handle_) handle_ = std::make_unique<TiffHandle>(input().descriptor(), "rmc");
  return *handle_;
}

std::string TiffNeighbours::path_of(const std::string& name) const {
  const std::filesystem::path relative(name);
  if (relative.is_absolute() || std::count(relative.begin(), relative.end(), "..") > 0) {
    throw std::runtime_error("it lies outside this file's folder");
  }
  return std::filesystem::path(own_path_).parent_path() / relative;
}

TiffFile& TiffNeighbours::open(const std::string& name, const std::string& uuid) {
  if (const auto found = open_.find(name); found != open_.end()) return found->second->file;
  constexpr std::size_t most_open_files = 32;
  if (open_.size() == most_open_files) open_.clear();
  auto neighbour = std::make_unique<Neighbour>(path_of(name));
  const TiffDirectory first(neighbour->input);
  const std::string stated = ome_uuid(first.text(TIFFTAG_IMAGEDESCRIPTION));
  if (!stated.empty() && !uuid.empty() && stated != uuid) {
    throw std::runtime_error("it belongs to another image, for its UUID differs");
  }
  return (open_[name] = std::move(neighbour))->file;
}

std::string TiffNeighbours::ome_xml(const std::string& name) const {
  const Input input(path_of(name));
  const std::string order = input.text_up_to(0, 2);
  if (order == "II" || order == "MM") return TiffDirectory(input).text(TIFFTAG_IMAGEDESCRIPTION);
  constexpr std::uint64_t most_bytes = 1 << 30;
  if (input.size() > most_bytes) throw std::runtime_error("it is larger than 1 GiB");
  return input.text(0, input.size());
}

}  // namespace img
