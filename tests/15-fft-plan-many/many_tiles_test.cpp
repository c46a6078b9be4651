#include <harness/device_array.hpp>
#include <harness/fft_layout.hpp>

#include "method.hpp"
#include "placed_signals.hpp"

using Image = dmem::D_data<cufftComplex>;

namespace exercise {
void transform_tiles_to_stack(Image image, cufftComplex* stack, int tile_width, int tile_height);
void transform_tiles(Image image, Image spectra, int tile_width, int tile_height);
}  // namespace exercise

using namespace harness;
using namespace many;
using fft_layout::Index;

namespace {

class Tiling {
 public:
  Tiling(Size size, Size tile)
      : size_(size),
        tile_(tile),
        across_(size.width / tile.width),
        down_(size.height / tile.height),
        tiles_(complex_signals({tile.height, tile.width}, across_ * down_)),
        image_(size, tiles_, place()) {}

  Work to_stack() const {
    const auto stack = DeviceArray<cufftComplex>::poisoned(tiles_.values.size());
    const Index area = Index{tile_.width} * tile_.height;
    Work work;
    explain_layouts(layouts({tile_.height, tile_.width}, area, across_ * area), [&] {
      work = work_of([&] {
        exercise::transform_tiles_to_stack(image_.view(), stack.data(), tile_.width, tile_.height);
      });
      require_signals(stack.download(), forward_dft(tiles_), stack_options());
    });
    return work;
  }

  Work to_tiles() const {
    const auto spectra = PitchedImage<cufftComplex>::poisoned(size_);
    const Index row = spectra.pitch_elements();
    Work work;
    explain_layouts(layouts({size_.height, row}, tile_.width, tile_.height * row), [&] {
      work = work_of([&] {
        exercise::transform_tiles(image_.view(), spectra.view(), tile_.width, tile_.height);
      });
      spectra.require_holds(forward_dft(tiles_), place(), options());
    });
    return work;
  }

 private:
  Place place() const {
    return [this](int tile, int index) {
      return Pixel{tile % across_ * tile_.width + index % tile_.width,
                   tile / across_ * tile_.height + index / tile_.width};
    };
  }

  static SignalOptions options() {
    SignalOptions options;
    options.advice =
        "Each signal is a tile. Besides the layout, check where each execution starts: the next "
        "row of tiles is tile_height stored rows further down.";
    return options;
  }

  static SignalOptions stack_options() {
    SignalOptions for_stack = options();
    for_stack.picked_out = true;  // a misplaced execution would pass for a wrong distance or batch
    for_stack.advice += " In the stack, it starts after all the tiles of the rows above.";
    return for_stack;
  }

  // An execution may take a row of tiles, or a column of them.
  std::vector<fft_layout::Layout> layouts(const fft_layout::Indices& onembed, Index to_next_across,
                                          Index to_next_down) const {
    const fft_layout::Indices n{tile_.height, tile_.width};
    const Index row = image_.pitch_elements();
    const fft_layout::Indices inembed{size_.height, row};
    const auto c2c = fft_layout::Type::c2c;
    return {{n, {inembed, 1, tile_.width}, {onembed, 1, to_next_across}, c2c, across_},
            {n, {inembed, 1, tile_.height * row}, {onembed, 1, to_next_down}, c2c, down_}};
  }

  Size size_;
  Size tile_;
  int across_;
  int down_;
  Signals tiles_;
  PitchedImage<cufftComplex> image_;
};

void with_drawn_tiling(Work (Tiling::*transform)() const) {
  const Size size{drawn_int("width", 24, 50), drawn_int("height", 15, 25)};
  const Size tile{drawn_int("tile width", 3, 9), drawn_int("tile height", 2, 6)};
  trial(fmt::format("{}x{} pixels in tiles of {}x{}", size.width, size.height, tile.width,
                    tile.height),
        [&] { (Tiling(size, tile).*transform)(); });
}

}  // namespace

TEST_CASE("tiles into a stack") {
  trial("21x14 pixels in tiles of 7x7", [] { Tiling({21, 14}, {7, 7}).to_stack(); });
  trial("23x11 pixels in tiles of 5x3", [] { Tiling({23, 11}, {5, 3}).to_stack(); });
  with_drawn_tiling(&Tiling::to_stack);
}

TEST_CASE("tiles into tiles") {
  trial("21x14 pixels in tiles of 7x7", [] { Tiling({21, 14}, {7, 7}).to_tiles(); });
  trial("23x11 pixels in tiles of 5x3", [] { Tiling({23, 11}, {5, 3}).to_tiles(); });
  with_drawn_tiling(&Tiling::to_tiles);
}

TEST_CASE("640x300 pixels in tiles of 7x7") {
  trial("", [] { Tiling({640, 300}, {7, 7}).to_tiles(); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("one plan, many tiles in each execution, and a wait at the end") {
  trial("into a stack", [] { require_method(Tiling({23, 11}, {5, 3}).to_stack(), 4); });
  trial("into tiles", [] { require_method(Tiling({23, 11}, {5, 3}).to_tiles(), 4); });
}
#endif

PICTURE_OF_PASS {
  constexpr Size size{270, 180};
  const Signals rows = scene_rows(Scene::lighthouse, size);
  const PitchedImage<cufftComplex> image(size, rows, in_rows);
  const auto spectra = PitchedImage<cufftComplex>::poisoned(size);
  exercise::transform_tiles(image.view(), spectra.view(), 9, 9);
  show_signals("the image", rows);
  show_logarithm("the spectra of its 9x9 tiles", {spectra.magnitudes()},
                 "Each has frequency 0 at its top left.");
}
