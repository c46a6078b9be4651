// Uncompressed rows that follow one another in a file, as TIFF, NumPy and Netpbm have them.
#pragma once

#include "io/encoder.hpp"
#include "io/input.hpp"

namespace img {

struct StoredRows {
  Run first;  // each of the others is the same run, one row further down
  int count = 0;
  bool swapped = false;  // whether their byte order is not the machine's
  std::uint64_t offset = 0;
};

// Reads only the rows and columns that the raster has selected.
void read_rows(const Input& input, const StoredRows& rows, const Raster& raster);

// Each of `planes` has all the rows of a page or plane, and they are alike but for their place.
void read_in_bands(const Input& input, const std::vector<StoredRows>& planes, const Raster& raster);

// The same for a stack whose planes follow one another in their own order. `rows` is the first.
void read_planes(const Input& input, const StoredRows& rows, const Description& whole,
                 const Raster& raster);

// Ignores the offset.
void write_rows(const Sink& sink, const StoredRows& rows, const Raster& raster);

// Every sample in the machine's byte order, with that many channels at a time interleaved.
void write_planes(const Sink& sink, const Description& picture, int interleaved,
                  const Raster& raster);

}  // namespace img
