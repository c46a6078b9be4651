// Where a TIFF's pages are, and the other files that an OME-TIFF names.
#pragma once

#include "tiff/directory.hpp"
#include "tiff/handle.hpp"

#include <map>
#include <memory>

namespace img {

class TiffFile {
 public:
  // A broken chain of directories is refused, unless it reaches `wanted_page`.
  explicit TiffFile(const Input& input, std::optional<int> wanted_page = {});

  const Input& input() const { return first_.file(); }
  TiffDirectory directory(std::uint64_t offset) const { return first_.at(offset); }
  TiffHandle& handle();  // opened on the first call

  // The offsets of every directory, and of the pictures, which leaves out thumbnails, overviews and
  // masks.
  std::vector<std::uint64_t> directories;
  std::vector<std::uint64_t> pages;
  bool has_previews = false;
  bool has_mask = false;
  bool is_in_one_piece = false;  // each page's samples are known to follow those of the one before

 private:
  bool find_imagej_pages();
  void classify(const TiffDirectory& found);

  TiffDirectory first_;
  std::unique_ptr<TiffHandle> handle_;
};

// Opens files that a description names, in the folder of the file that has it or below.
class TiffNeighbours {
 public:
  explicit TiffNeighbours(std::string own_path) : own_path_(std::move(own_path)) {}

  // Refuses a file that states another UUID. The result is valid until the next call.
  TiffFile& open(const std::string& name, const std::string& uuid);

  // Of a companion file, or of another TIFF.
  std::string ome_xml(const std::string& name) const;

 private:
  struct Neighbour {
    explicit Neighbour(const std::string& path) : input(path), file(input) {}
    Input input;
    TiffFile file;
  };
  std::string path_of(const std::string& name) const;

  std::string own_path_;
  std::map<std::string, std::unique_ptr<Neighbour>> open_;
};

}  // namespace img
