// What a TIFF's pages mean. ImageJ, OME and tifffile each say so in the first page's description.
#pragma once

#include "io/array.hpp"
#include "tiff/file.hpp"

#include <img/description.hpp>

namespace img {

// Channels are counted in pages here: an RGB page is one.
struct Stack {
  int channels = 1;
  int slices = 1;
  int frames = 1;
  std::string order = "CZT";  // the fastest first

  // `count` planes, from the one numbered `plane`, are the pages from `page`. Only OME has spans,
  // and it counts thumbnails among the pages.
  struct Span {
    std::int64_t plane = 0;
    std::int64_t count = 0;
    std::int64_t page = 0;
    std::string other_file{};
    std::string other_uuid{};
  };
  std::vector<Span> spans{};

  // Past 4 GiB, ImageJ writes a single directory, and further pages straight after the first one's
  // samples. MetaMorph always does, and tifffile may.
  bool may_lack_directories = false;

  // If a page is not a plane, but a piece of this array. Each page then counts as a slice above.
  std::optional<ArrayOrder> array{};

  int series = 1;  // the images that the description has, of which this is one

  Metadata metadata{};
  std::vector<std::string> notes{};

  // ImageJ names the units of the resolution's tags, and OME has a resolution in their place.
  std::string y_unit{};
  std::optional<Resolution> resolution{};

  // Throws unless there is at least one of each, and no more than an int can count.
  int planes() const;
  std::int64_t plane(std::int64_t channel, std::int64_t slice, std::int64_t frame) const;

  // The span is null if the page is in this file.
  std::pair<std::int64_t, const Span*> locate(int channel, int slice, int frame) const;
};

// What the parsers need to know besides the description.
struct StackContext {
  const TiffDirectory& first_page;
  const TiffNeighbours& neighbours;
  int pages;
  int series;  // the one that is wanted

  int samples_per_pixel() const;
};

// Without a description that is known, each page is a slice. Throws for one that makes no sense.
Stack parse_stack(const StackContext& context);

Stack parse_imagej(std::string_view text, const StackContext& context);
int imagej_image_count(const TiffDirectory& first_page);  // 0 if it states none

// Nothing if the text does not say what the pages are.
std::optional<Stack> parse_tifffile(std::string_view text, const StackContext& context);
void note_unread_tifffile_metadata(std::string_view text, const StackContext& context,
                                   Stack& stack);

// Nothing for a text of any other kind. `base` has what a second description gave.
std::optional<Stack> parse_ome(std::string_view xml, const StackContext& context, Metadata base);
std::string ome_uuid(std::string_view xml);

// Whether a reader would take this text for more than a comment.
bool is_structured_description(std::string_view text);

[[noreturn]] void refuse_description(const std::string& fault);
int parse_count(std::string_view name, std::string_view digits);

// What follows `start`, up to any of `ends`.
std::optional<std::string_view> text_after(std::string_view text, std::string_view start,
                                           const char* ends);

}  // namespace img
