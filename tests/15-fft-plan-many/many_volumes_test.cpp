#include <harness/device_array.hpp>
#include <harness/fft_layout.hpp>

#include "method.hpp"
#include "placed_signals.hpp"

using Volume = dmem::D_data<cufftComplex>;

namespace exercise {
void transform_boxes(Volume volume, int x, int y, int width, int height, int depth,
                     cufftComplex* spectra);
void transform_middle_axis(Volume volume);
}  // namespace exercise

using namespace harness;
using namespace many;
using fft_layout::Index;
using fft_layout::Type;

namespace {

Work boxes(Size slice, Pixel corner, Size box, int depth, int recordings) {
  const Signals contents = complex_signals({depth, box.height, box.width}, recordings);
  const int area = box.width * box.height;
  const Place place = [&](int recording, int index) {
    const int z = recording * depth + index / area;
    return Pixel{corner.x + index % box.width,
                 z * slice.height + corner.y + index % area / box.width};
  };
  const int slices = depth * recordings;
  const PitchedImage<cufftComplex> volume({slice.width, slice.height * slices}, contents, place);
  const auto spectra = DeviceArray<cufftComplex>::poisoned(contents.values.size());
  const Index row = volume.pitch_elements();
  const fft_layout::Indices n{depth, box.height, box.width};
  const fft_layout::Layout wanted{n,
                                  {{depth, slice.height, row}, 1, row * slice.height * depth},
                                  {n, 1, Index{area} * depth},
                                  Type::c2c,
                                  recordings};
  SignalOptions options;
  options.advice =
      "Besides the layout, check that the input points at the corner of the first box.";
  Work work;
  explain_layout(wanted, [&] {
    work = work_of([&] {
      exercise::transform_boxes(volume.view(slices), corner.x, corner.y, box.width, box.height,
                                depth, spectra.data());
    });
    require_signals(spectra.download(), forward_dft(contents), options);
  });
  return work;
}

Work middle_axis(int width, int height, int slices) {
  const Signals columns = complex_signals({height}, width * slices);
  const Place place = [&](int column, int y) {
    return Pixel{column % width, column / width * height + y};
  };
  const PitchedImage<cufftComplex> volume({width, height * slices}, columns, place);

  // An execution may take the columns of one slice, or one column of every slice.
  const Index row = volume.pitch_elements();
  const fft_layout::Spacing across{{height}, row, 1};
  const fft_layout::Spacing through{{height}, row, height * row};
  SignalOptions options;
  options.before = &columns;
  options.advice = "Each signal is a column. Is every column of every slice transformed once?";
  Work work;
  explain_layouts({{{height}, across, across, Type::c2c, width, true},
                   {{height}, through, through, Type::c2c, slices, true}},
                  [&] {
                    work = work_of([&] { exercise::transform_middle_axis(volume.view(slices)); });
                    volume.require_holds(forward_dft(columns), place, options);
                  });
  return work;
}

Work small_boxes() { return boxes({11, 9}, {2, 3}, {5, 4}, 3, 2); }

}  // namespace

TEST_CASE("boxes inside a volume") {
  trial("2 boxes of 5x4x3 in slices of 11x9", small_boxes);
  trial("3 boxes of 6x7x5 in slices of 70x8", [] { boxes({70, 8}, {61, 1}, {6, 7}, 5, 3); });
  const Size slice = drawn_size();
  const Size box{drawn_int("box width", 2, 6), drawn_int("box height", 2, 6)};
  const int depth = drawn_int("depth", 2, 6);
  const int count = drawn_int("count", 2, 4);
  trial(fmt::format("{} boxes of {}x{}x{} in slices of {}x{}", count, box.width, box.height, depth,
                    slice.width, slice.height),
        [&] {
          boxes(slice,
                {random_int(0, slice.width - box.width), random_int(0, slice.height - box.height)},
                box, depth, count);
        });
}

TEST_CASE("the middle axis") {
  trial("3 slices of 6x5", [] { middle_axis(6, 5, 3); });
  trial("9 slices of 4x7", [] { middle_axis(4, 7, 9); });
  const Size slice = drawn_size();
  const int slices = drawn_int("slices", 4, 8);
  trial(fmt::format("{} slices of {}x{}", slices, slice.width, slice.height),
        [&] { middle_axis(slice.width, slice.height, slices); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("one plan, many signals in each execution, and a wait at the end") {
  trial("boxes", [] { require_method(small_boxes()); });
  trial("the middle axis", [] { require_method(middle_axis(6, 5, 3), 6); });
}
#endif

PICTURE_OF_PASS {
  const Signals voxels = scene_volume(Scene::balloons);
  const int slices = voxels.n[0];
  const Size stack{voxels.n[2], voxels.n[1] * slices};
  const PitchedImage<cufftComplex> volume(stack, voxels, [&](int, int index) {
    return Pixel{index % stack.width, index / stack.width};
  });
  const Signals bins(Holds::spectrum, {slices, 48, 72});
  const auto spectrum = DeviceArray<cufftComplex>::poisoned(bins.values.size());
  exercise::transform_boxes(volume.view(slices), 9, 6, 72, 48, slices, spectrum.data());
  show_signals("the slices of a volume", voxels);
  show_signals("the spectrum of a box inside it", spectrum.download(), bins);
}
