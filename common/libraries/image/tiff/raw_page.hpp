// Pages of uncompressed strips are read without libtiff: straight into the caller's memory, and
// only in the rows and columns that are wanted, however large a strip is.
#pragma once

#include "io/stored_rows.hpp"
#include "tiff/directory.hpp"
#include "tiff/page.hpp"

namespace img {

// Recognises the pages that store their samples as one known page does.
class RawPageFormat {
 public:
  // libtiff has made `page` of that directory.
  RawPageFormat(const TiffDirectory& directory, const TiffPage& page);

  // Where the samples are. Empty for a page that needs libtiff. Throws if the file is cut short.
  std::vector<StoredRows> rows_of(const TiffDirectory& directory, int first_plane) const;

  // For the page that lies `count` pages after that of the only directory.
  std::vector<StoredRows> rows_after(const TiffDirectory& directory, std::int64_t count,
                                     int first_plane) const;

  // The tags that say how a page stores its samples.
  using Signature = std::array<std::uint64_t, 11>;
  static Signature signature_of(const TiffDirectory& directory);

 private:
  std::optional<Signature> signature_;  // none if that page itself needs libtiff
  Shape shape_;
  int planes_;
};

}  // namespace img
