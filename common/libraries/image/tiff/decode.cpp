// Finds the pages that hold the selected planes, and reads them.
#include "tiff/raw_page.hpp"
#include "tiff/tags_read.hpp"

#include <algorithm>
#include <utility>

namespace img {
namespace {

std::string shape_text(const Shape& page) {
  return std::to_string(page.width) + " x " + std::to_string(page.height) + " pixels of " +
         std::to_string(page.planes) + " x " + name_of(page.type);
}

class TiffDecoder : public Decoder {
 public:
  TiffDecoder(const Input& input, const ReadOptions& options)
      : file_(input, options.page), neighbours_(input.path()) {
    options.page ? choose_page(options) : choose_stack(options);
    stack_.array ? open_array(options) : open_planes(options);

    description.pages = lacks_directories() ? stack_.planes() : file_.pages.size();
    description.series = stack_.series;
    notes.insert(notes.end(), stack_.notes.begin(), stack_.notes.end());
    if (file_.has_previews) notes.emplace_back("thumbnails and overviews are not read");
    if (file_.has_mask) notes.emplace_back("the mask of valid pixels is not read");
    has_other_pictures = has_other_pictures || file_.has_mask;
  }

  void decode(const Raster& raster) override {
    if (stack_.array) return decode_array(raster);
    if (first_of_piece_) return read_planes(file_.input(), *first_of_piece_, description, raster);
    const std::vector<StoredRows> pieces = planes_in_one_piece_each();
    if (!pieces.empty()) return read_in_bands(file_.input(), pieces, raster);
    for (const Place& place : pages_) {
      with_file_of(place, [&](TiffFile& file) {
        for (const StoredRows& rows : place.rows) read_rows(file.input(), rows, raster);
        if (place.rows.empty())
          TiffPage(file, offset_of(place, file)).decode(raster, place.first_plane);
      });
    }
  }

 private:
  struct Place {
    std::int64_t page = 0;
    const Stack::Span* elsewhere = nullptr;
    int first_plane = 0;
    std::vector<StoredRows> rows{};  // if it is read without libtiff
  };

  void open_planes(const ReadOptions& options) {
    check_choice("slice", options.slice.value_or(0), stack_.slices);
    check_choice("frame", options.frame.value_or(0), stack_.frames);
    first_ = place_of(0, options.slice.value_or(0), options.frame.value_or(0));
    std::optional<RawPageFormat> raw_format;
    with_directory_of(first_, [&](TiffFile& file, const TiffDirectory& directory) {
      const TiffPage page(file, directory.offset());
      page_shape_ = page.shape();
      declare({page_shape_.width, page_shape_.height, page_shape_.planes * stack_.planes(),
               page_shape_.type, stack_.slices, stack_.frames},
              options);
      // ImageJ and tifffile may give only the first page its tags.
      describe_from_tags(stack_.may_lack_directories ? file.directory(file.pages[0]) : directory,
                         page.pixels(), stack_, description, notes);
      raw_format.emplace(directory, page);
    });
    if (!find_planes_in_one_piece(*raw_format)) find_selected_pages(*raw_format, options.max_bytes);
    if (!options.page) check_for_unexplained_pages(options);
  }

  void open_array(const ReadOptions& options) {
    page_shape_ = TiffPage(file_, file_.pages[0]).shape();
    const std::uint64_t pages = file_.pages.size();
    std::uint64_t samples = 0;
    if (page_shape_.planes > 1 ||
        __builtin_mul_overflow(pages, page_shape_.width * page_shape_.height, &samples) ||
        samples != stack_.array->sample_count()) {
      refuse_description("has a shape that does not fit its pages");
    }
    declare(stack_.array->shape(page_shape_.type), options);
    page_shape_.require_at_most(std::max(options.max_bytes, working_bytes));
    if (std::max(page_shape_.width, page_shape_.height) > INT32_MAX) {
      page_shape_.refuse("and no side may be longer than " + std::to_string(INT32_MAX));
    }
    for (std::size_t i = 0; i < pages; ++i) {
      check_page(i, file_, file_.pages[i], options.max_bytes);
    }
    Stack axes = stack_;
    axes.channels = description.channels_per_slice();
    describe_from_tags(file_.directory(file_.pages[0]), TiffPage(file_, file_.pages[0]).pixels(),
                       axes, description, notes);
  }

  void decode_array(const Raster& raster) {
    const Description page{static_cast<int>(page_shape_.width),
                           static_cast<int>(page_shape_.height), 1, page_shape_.type};
    const Buffer samples = make_buffer(page.size_bytes());
    stack_.array->read(raster, [&](std::uint64_t index) {
      const std::uint64_t number = index / page.sample_count();
      TiffPage(file_, file_.pages[number]).decode(Raster(page, samples.get()), 0);
      return ArrayOrder::Window{number * page.sample_count(), page.sample_count(), samples.get()};
    });
  }

  // Empty unless every selected plane is uncompressed, in one piece, and in this file.
  std::vector<StoredRows> planes_in_one_piece_each() const {
    std::vector<StoredRows> found;
    for (const Place& place : pages_) {
      if (place.elsewhere != nullptr || place.rows.empty()) return {};
      for (const StoredRows& rows : place.rows) {
        if (rows.count != page_shape_.height) return {};
        found.push_back(rows);
      }
    }
    return found;
  }

  Stack described_stack(int series) const {
    const TiffDirectory first = file_.directory(file_.pages[0]);
    return parse_stack({first, neighbours_, static_cast<int>(file_.pages.size()), series});
  }

  // The page keeps what the description says of all pages alike, if that can be read.
  void choose_page(const ReadOptions& options) {
    if (options.volume || options.slice.value_or(0) != 0 || options.frame.value_or(0) != 0 ||
        options.series) {
      throw std::runtime_error(
          "a page cannot be chosen together with a slice, frame, series or volume");
    }
    check_choice("page", *options.page, file_.pages.size());
    chosen_page_ = options.page;
    Stack described;
    try {
      described = described_stack(0);
    } catch (const std::runtime_error&) {
      described.series = 0;  // so that nothing of it is kept, and the file counts as partly read
    }
    has_other_pictures = file_.pages.size() > 1 || described.series != 1 || described.planes() > 1;
    if (described.series != 1) return;
    stack_.metadata = described.metadata;
    stack_.resolution = described.resolution;
    stack_.y_unit = described.y_unit;
    if (described.channels > 1) stack_.metadata.channel_names.clear();
  }

  void choose_stack(const ReadOptions& options) {
    stack_ = described_stack(options.series.value_or(0));
    check_choice("series", options.series.value_or(0), stack_.series);
    has_other_pictures = stack_.series > 1;
    if (has_other_pictures && !options.series) {
      throw std::runtime_error("the file holds " + std::to_string(stack_.series) +
                               " separate images; `series=N` chooses one, counted from 0");
    }
  }

  void check_for_unexplained_pages(const ReadOptions& options) {
    std::int64_t described = stack_.spans.empty() ? stack_.planes() : 0;
    for (const Stack::Span& span : stack_.spans) {
      if (span.other_file.empty()) described += std::min<std::int64_t>(span.count, stack_.planes());
    }
    if (static_cast<std::int64_t>(file_.pages.size()) <= described) return;
    has_other_pictures = true;
    if (options.series) return;
    throw std::runtime_error("the file has " + std::to_string(file_.pages.size()) +
                             " pages, and its description explains only " +
                             std::to_string(described) +
                             "; `series=0` reads those, and `page=N` any one");
  }

  bool lacks_directories() const { return stack_.may_lack_directories && file_.pages.size() == 1; }

  Place place_of(int channel, int slice, int frame) const {
    if (chosen_page_) return {*chosen_page_};
    const auto [page, elsewhere] = stack_.locate(channel, slice, frame);
    return {page, elsewhere};
  }

  std::uint64_t offset_of(const Place& place, const TiffFile& file) const {
    if (lacks_directories()) return file.pages[0];
    const std::vector<std::uint64_t>& offsets =
        stack_.spans.empty() ? file.pages : file.directories;
    if (static_cast<std::uint64_t>(place.page) >= offsets.size()) {
      refuse_description("calls for page " + std::to_string(place.page) + ", but the file has " +
                         std::to_string(offsets.size()));
    }
    return offsets[place.page];
  }

  void with_file_of(const Place& place, const std::function<void(TiffFile&)>& action) {
    if (place.elsewhere == nullptr) return action(file_);
    try {
      action(neighbours_.open(place.elsewhere->other_file, place.elsewhere->other_uuid));
    } catch (const std::runtime_error& error) {
      refuse_description("puts planes in another file, " +
                         quoted_excerpt(place.elsewhere->other_file) + ": " + error.what());
    }
  }

  void with_directory_of(const Place& place,
                         const std::function<void(TiffFile&, const TiffDirectory&)>& action) {
    with_file_of(place,
                 [&](TiffFile& file) { action(file, file.directory(offset_of(place, file))); });
  }

  // Such a stack needs no look at each page, and is read in a single call.
  bool find_planes_in_one_piece(const RawPageFormat& raw_format) {
    const std::size_t planes = stack_.planes();
    const bool in_order =
        stack_.order == "CZT" && stack_.spans.size() <= 1 && first_.elsewhere == nullptr &&
        (stack_.spans.empty() || (stack_.spans[0].plane == 0 && stack_.spans[0].page == 0 &&
                                  stack_.spans[0].count == stack_.planes()));
    if (!in_order || page_shape_.planes > 1 || !file_.is_in_one_piece ||
        file_.pages.size() != planes)
      return false;
    const TiffDirectory first = file_.directory(file_.pages[0]);
    const std::vector<StoredRows> rows = raw_format.rows_of(first, 0);
    if (rows.empty() || (stack_.channels > 1 && first.count(TIFFTAG_COLORMAP) > 0)) return false;
    file_.input().require(rows[0].offset, description.size_bytes());
    first_of_piece_ = rows[0];
    return true;
  }

  // Channel by channel, because an image of several files often has a file for each.
  void find_selected_pages(const RawPageFormat& raw_format, std::uint64_t max_bytes) {
    const int samples = page_shape_.planes;
    std::vector<ColourTable> tables;
    for (int c = selection.channels.first / samples; c <= (selection.channels.end() - 1) / samples;
         ++c) {
      bool first_of_channel = true;
      for (int t = selection.frames.first; t < selection.frames.end(); ++t) {
        for (int z = selection.slices.first; z < selection.slices.end(); ++z) {
          Place& place = pages_.emplace_back(place_of(c, z, t));
          place.first_plane = ((t * stack_.slices + z) * stack_.channels + c) * samples;
          with_directory_of(place, [&](TiffFile& file, const TiffDirectory& directory) {
            find_rows(place, directory, raw_format);
            if (place.rows.empty()) check_page(place.page, file, directory.offset(), max_bytes);
            if (std::exchange(first_of_channel, false)) tables.push_back(colour_map_of(directory));
          });
        }
      }
    }
    adopt_tables_of_pages(std::move(tables));
    const auto file_order = [](const Place& place) {
      const std::string_view name =
          place.elsewhere == nullptr ? std::string_view() : place.elsewhere->other_file;
      return std::pair(name, place.page);
    };
    std::sort(pages_.begin(), pages_.end(),
              [&](const Place& a, const Place& b) { return file_order(a) < file_order(b); });
  }

  void find_rows(Place& place, const TiffDirectory& directory,
                 const RawPageFormat& raw_format) const {
    place.rows = lacks_directories() && place.page > 0
                     ? raw_format.rows_after(directory, place.page, place.first_plane)
                     : raw_format.rows_of(directory, place.first_plane);
  }

  void check_page(std::int64_t number, TiffFile& file, std::uint64_t offset,
                  std::uint64_t max_bytes) const {
    TiffPage page(file, offset);
    if (shape_text(page.shape()) != shape_text(page_shape_)) {
      throw std::runtime_error("page " + std::to_string(number) + " has " +
                               shape_text(page.shape()) + ", but page " +
                               std::to_string(first_.page) + " has " + shape_text(page_shape_) +
                               "; `page=N` reads one page alone");
    }
    page.check_complete(file.input(), max_bytes);
  }

  // Where each channel's pages have a colour table. `tables` are those of the selected channels.
  void adopt_tables_of_pages(std::vector<ColourTable> tables) {
    constexpr int most_channels = 1 << 16;
    std::vector<ColourTable>& adopted = description.metadata.colour_tables;
    if (stack_.channels == 1 || stack_.channels > most_channels || page_shape_.planes > 1 ||
        !adopted.empty() || std::any_of(tables.begin(), tables.end(), [](const ColourTable& table) {
          return table.empty();
        })) {
      return;
    }
    adopted.resize(stack_.channels);
    std::move(tables.begin(), tables.end(), adopted.begin() + selection.channels.first);
  }

  TiffFile file_;
  TiffNeighbours neighbours_;
  Stack stack_;
  std::optional<int> chosen_page_;
  Place first_;
  Shape page_shape_;
  std::optional<StoredRows> first_of_piece_;
  std::vector<Place> pages_;  // if there is no such piece
};

}  // namespace

std::unique_ptr<Decoder> open_tiff(const Input& input, const ReadOptions& options) {
  return std::make_unique<TiffDecoder>(input, options);
}

}  // namespace img
