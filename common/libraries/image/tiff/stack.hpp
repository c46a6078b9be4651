// What a TIFF's pages mean. ImageJ, OME and tifffile each say so in the first page's description.
#pragma once

#include <img/description.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace img {

// Channels are counted in pages here: an RGB page is one.
struct Stack {
  int channels = 1;
  int slices = 1;
  int frames = 1;
  std::string order = "CZT";  // the fastest first

  // `count` planes, from the one numbered `plane`, are the pages from `page`. Only OME has more
  // than one span, or spans in other files.
  struct Span {
    std::int64_t plane = 0;
    std::int64_t count = 0;
    std::int64_t page = 0;
    std::string other_file{};
  };
  std::vector<Span> spans{};

  bool may_lack_directories = false;  // see TiffPage::skip_pages

  // The length of the unit of the resolution's tags, or else a resolution in their place.
  std::optional<double> unit_centimetres{};
  std::optional<Resolution> resolution{};

  // Throws unless there is at least one of each, and no more than an int can count.
  int planes() const;
  std::int64_t plane(std::int64_t channel, std::int64_t slice, std::int64_t frame) const;
  std::int64_t page(int channel, int slice, int frame) const;
};

// Nothing for a description of any other kind. Throws for one that makes no sense.
std::optional<Stack> parse_stack(std::string_view description, int samples_per_pixel, int pages);

// What the three parsers share.
std::optional<Stack> parse_ome(std::string_view xml, int samples_per_pixel, int pages);
[[noreturn]] void refuse_description(const std::string& fault);
int parse_count(std::string_view name, std::string_view digits);
std::optional<double> centimetres_in(std::string_view unit);

}  // namespace img
