// TIFF files made by calling libtiff directly.
#pragma once

#include "support.hpp"

#include <tiffio.h>

#include <functional>
#include <memory>

using Tiff = std::unique_ptr<TIFF, void (*)(TIFF*)>;

inline Tiff open_with_libtiff(const std::string& path, const char* mode) {
  Tiff tiff(TIFFOpen(path.c_str(), mode), TIFFClose);
  REQUIRE(tiff);
  return tiff;
}

struct Page {
  int width, height, channels, bits;
  File stored;  // plane by plane if separate; every row starts at a whole byte
  int photometric = PHOTOMETRIC_MINISBLACK;
  int sample_format = SAMPLEFORMAT_UINT;
  int compression = COMPRESSION_NONE;
  bool separate = false;
  int strip_rows = 8;
  int tile_width = 0;  // a tile is 16 rows high
  std::string description{};
  std::function<void(TIFF*)> more_tags{};

  void set_tags(TIFF* tiff) const {
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, height);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, channels);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, bits);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, sample_format);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, photometric);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, compression);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG,
                 separate ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
    if (tile_width == 0) {
      TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, strip_rows);
    } else {
      TIFFSetField(tiff, TIFFTAG_TILEWIDTH, tile_width);
      TIFFSetField(tiff, TIFFTAG_TILELENGTH, 16);
    }
    if (!description.empty()) TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, description.c_str());
    if (more_tags) more_tags(tiff);
  }

  std::size_t bytes_in(int pixels) const {
    return (static_cast<std::size_t>(pixels) * (separate ? 1 : channels) * bits + 7) / 8;
  }

  void write_plane(TIFF* tiff, int plane) const {
    const auto row = [&](int y) { return &stored.at((plane * height + y) * bytes_in(width)); };
    for (int y = 0; tile_width == 0 && y < height; ++y) {
      File copy(row(y), row(y) + bytes_in(width));
      if (TIFFWriteScanline(tiff, copy.data(), y, plane) != 1) FAIL("libtiff refuses a row");
    }
    for (int y = 0; tile_width != 0 && y < height; y += 16) {
      for (int x = 0; x < width; x += tile_width) {
        File tile(16 * bytes_in(tile_width), 0xee);
        for (int r = 0; r < std::min(16, height - y); ++r) {
          std::memcpy(&tile[r * bytes_in(tile_width)], row(y + r) + bytes_in(x),
                      bytes_in(std::min(tile_width, width - x)));
        }
        if (TIFFWriteTile(tiff, tile.data(), x, y, 0, plane) < 0) FAIL("libtiff refuses a tile");
      }
    }
  }
};

// In `mode`, "b" is big-endian and "8" is BigTIFF.
inline std::string make_tiff(const Scratch& scratch, const std::vector<Page>& pages,
                             const char* mode = "w") {
  const Tiff tiff = open_with_libtiff(scratch.path(), mode);
  for (const Page& page : pages) {
    page.set_tags(tiff.get());
    for (int plane = 0; plane < (page.separate ? page.channels : 1); ++plane) {
      page.write_plane(tiff.get(), plane);
    }
    REQUIRE(TIFFWriteDirectory(tiff.get()) == 1);
  }
  return scratch.path();
}

// Pages of 2 x 1 pixels, where page n holds n and 100 + n.
inline std::vector<Page> numbered_pages(int count, const std::string& description) {
  std::vector<Page> pages;
  pages.reserve(count);
  for (int n = 0; n < count; ++n) {
    pages.push_back(
        {2, 1, 1, 8, {static_cast<std::uint8_t>(n), static_cast<std::uint8_t>(100 + n)}});
  }
  pages[0].description = description;
  return pages;
}

inline std::string ome_xml(const std::string& pixels_attributes, const std::string& content) {
  return "<?xml version=\"1.0\"?><!-- not <Pixels SizeC='9'> -->\n<OME UUID=\"urn:uuid:here\">"
         "<Image Name=\"a > b\"><Pixels " +
         pixels_attributes + ">" + content + "</Pixels></Image></OME>";
}
