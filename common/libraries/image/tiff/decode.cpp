// Chooses the pages that make up the picture, and reads them as its channels.
#include "tiff/directories.hpp"
#include "tiff/page.hpp"
#include "tiff/stack.hpp"

namespace img {
namespace {

std::string shape_text(const Description& page) {
  return std::to_string(page.width) + " x " + std::to_string(page.height) + " pixels of " +
         std::to_string(page.channels) + " x " + name_of(page.sample_type);
}

class TiffDecoder : public Decoder {
 public:
  TiffDecoder(const Input& input, const ReadOptions& options)
      : file_(input.bytes),
        options_(options),
        directories_(tiff_directories(file_, options.page)),
        // Unmapped, because a map would count the whole file towards the process's memory.
        tiff_(input.descriptor, "rm") {
    choose_stack();
    const int depth = options.volume ? stack_.slices : 1;
    const Description first = open_page(0).description();
    page_count_ = depth * stack_.channels;
    description = first;
    description.channels =
        declared_shape(first.width, first.height, std::int64_t{first.channels} * page_count_,
                       first.sample_type, options.max_bytes)
            .channels;
    for (int i = 0; i < page_count_; ++i) {
      TiffPage page = open_page(i);
      if (shape_text(page.description()) != shape_text(first)) {
        throw std::runtime_error("page " + std::to_string(page_number(i)) + " has " +
                                 shape_text(page.description()) + ", but page " +
                                 std::to_string(page_number(0)) + " has " + shape_text(first));
      }
      page.check_complete();
    }

    if (page_count_ > 1) description.layout = Layout::planar;
    if (stack_.channels > 1) {
      description.photometric = Photometric::min_is_black;
      description.alpha = Alpha::none;
    }
    description.depth = depth;
    description.pages = lacks_directories() ? stack_.planes() : directories_.size();
    description.slices = stack_.slices;
    description.frames = stack_.frames;
    adopt_resolution();
    note_what_is_left();
  }

  void decode(const Raster& raster) override {
    for (int i = 0; i < page_count_; ++i) {
      open_page(i).decode(raster, i * (description.channels / page_count_));
    }
  }

 private:
  void choose_stack() {
    const int pages = directories_.size();
    if (options_.page) {
      if (options_.volume || options_.slice != 0 || options_.frame != 0) {
        throw std::runtime_error("a page cannot be chosen together with a slice, frame or volume");
      }
      check_choice("page", *options_.page, pages);
      return;
    }
    if (options_.volume && options_.slice != 0) {
      throw std::runtime_error("a slice cannot be chosen together with a volume");
    }
    const char* text = tiff_.field<const char*>(TIFFTAG_IMAGEDESCRIPTION).value_or("");
    const int samples = tiff_.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL).value_or(1);
    const std::optional<Stack> described = parse_stack(text, samples, pages);
    stack_ = described.value_or(Stack{1, pages, 1});
    stack_.planes();
    check_choice("slice", options_.slice, stack_.slices);
    check_choice("frame", options_.frame, stack_.frames);
  }

  bool lacks_directories() const { return stack_.may_lack_directories && directories_.size() == 1; }

  // Of the picture's i-th page.
  std::int64_t page_number(int i) const {
    if (options_.page) return *options_.page;
    return stack_.page(i % stack_.channels, options_.slice + i / stack_.channels, options_.frame);
  }

  TiffPage open_page(int i) {
    const std::int64_t number = page_number(i);
    const std::size_t directory = lacks_directories() ? 0 : number;
    if (directory >= directories_.size()) {
      refuse_description("calls for page " + std::to_string(number) + ", but the file has " +
                         std::to_string(directories_.size()));
    }
    // A channel's palette only says in which colour to show it.
    TiffPage page(tiff_, file_, directories_[directory], stack_.channels > 1, options_.max_bytes);
    if (lacks_directories() && number > 0) page.skip_pages(number);
    return page;
  }

  void adopt_resolution() {
    const std::optional<Resolution> tagged = description.resolution;
    if (tagged && tagged->unit != Resolution::Unit::none && !stack_.resolution) return;
    if (tagged && stack_.unit_centimetres) {
      description.resolution = Resolution{tagged->x_pixels_per_unit / *stack_.unit_centimetres,
                                          tagged->y_pixels_per_unit / *stack_.unit_centimetres,
                                          Resolution::Unit::centimetre};
    }
    if (stack_.resolution) description.resolution = stack_.resolution;
  }

  void note_what_is_left() {
    if (options_.page || page_count_ >= description.pages) return;
    const auto one_of = [&](const std::string& what, int chosen, int count, const char* or_else) {
      notes.push_back("only " + what + " " + std::to_string(chosen) + " of " +
                      std::to_string(count) + " is read; `" + what + "=N` chooses another" +
                      or_else);
    };
    if (stack_.slices > description.depth) {
      const bool plain = stack_.slices == description.pages && !lacks_directories();
      one_of(plain ? "page" : "slice", options_.slice, stack_.slices, ", and `volume` reads all");
    }
    if (stack_.frames > 1) one_of("frame", options_.frame, stack_.frames, "");
    if (stack_.planes() < description.pages) {
      notes.push_back(std::to_string(description.pages - stack_.planes()) +
                      " pages belong to other images; `page=N` reads one");
    }
  }

  Bytes file_;
  ReadOptions options_;
  std::vector<std::uint64_t> directories_;
  TiffHandle tiff_;
  Stack stack_;
  int page_count_ = 1;
};

}  // namespace

std::unique_ptr<Decoder> open_tiff(const Input& input, const ReadOptions& options) {
  return std::make_unique<TiffDecoder>(input, options);
}

}  // namespace img
