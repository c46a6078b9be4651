#include <algorithm>
#include "files.hpp"
#include "method.hpp"
#include "recovery.hpp"
#include "specimens.hpp"

namespace exercise {
void convolve_stack(const std::string& in_path, const std::string& filter_path,
                    const std::string& out_path);
}

using namespace capstones;
using namespace harness;

namespace {

constexpr Size small_size{27, 19};

// `margin` black pixels all round keep the edges out of it.
Stack picture(Size size, int channels, int margin = 0) {
  const auto inner =
      test_image<float>({size.width - 2 * margin, size.height - 2 * margin}, channels);
  const Stack wide = detail::widen(inner);
  return tabulate(size, channels, [&](int x, int y, int c) {
    return at_or_black(wide, x - margin, y - margin, c);
  });
}

Stack flipped(Stack filter) {
  std::reverse(filter.samples.begin(), filter.samples.end());
  return filter;
}

// Its weights add up to about 2.
Stack lopsided_filter(Size size) {
  return tabulate(size, 1, [&](int x, int y, int) {
    return random_between(0, 8) * (x + y + 1) / (size.width + size.height) /
           (size.width * size.height);
  });
}

Stack symmetric_filter(Size size) {
  const Stack one = lopsided_filter(size);
  const Stack other = flipped(one);
  return like(one, [&](int x, int y, int) { return (one.at(x, y) + other.at(x, y)) / 2; });
}

bool only_edges_are_wrong(const Miss& miss, const Stack& filter) {
  const auto is_inner = [](int i, int n, int side) { return i >= side / 2 && i < n - side / 2; };
  const Stack& truth = miss.truth;
  return truth.width > filter.width && truth.height > filter.height &&
         miss.looks_like([&](int x, int y) {
           const bool counts =
               is_inner(x, truth.width, filter.width) && is_inner(y, truth.height, filter.height);
           return (counts ? truth : miss.actual).at(x, y, miss.c);
         });
}

std::string likely_cause(const Miss& miss, const Stack& input, const Stack& filter) {
  const double sum = mean(filter, 0) * filter.width * filter.height;
  if (const auto factor = wrong_factor(miss); factor && std::abs(*factor * sum - 1) < 1e-3) {
    return "The filter was scaled to add up to 1. Use its weights as they are.";
  }
  if (std::string cause = wrong_scale(miss); !cause.empty()) return cause;
  if (miss.looks_like(spread(input, flipped(filter)))) {
    return "The filter is flipped, which makes this a correlation. Lay it on the canvas the way it "
           "comes, and multiply by its spectrum, not by the conjugate.";
  }
  if (only_edges_are_wrong(miss, filter)) {
    return "Only pixels near the edges are wrong. Has light wrapped around from the opposite edge? "
           "The canvas needs a black margin, both across and down.";
  }
  return off_centre(miss, filter);
}

void convolve(const Stack& input, const Stack& filter, const std::string& advice = "",
              Stored stored = Stored::floats) {
  const Files files;
  const std::string in_path = files.with("in.tif", input, stored);
  const std::string filter_path = files.with("filter.tif", filter, Stored::floats);
  call([&] { exercise::convolve_stack(in_path, filter_path, files.out_path()); });
  const Stack truth = spread(input, filter);
  require_recovered(
      files.result(input), truth, input,
      [&](int c) { return 1e-4 * rms(truth, [&](int x, int y) { return truth.at(x, y, c); }); },
      [&](const Miss& miss) {
        std::string cause = likely_cause(miss, input, filter);
        if (!cause.empty()) return cause;
        return advice + (advice.empty() ? "" : " ") +
               "Are the image and the filter on canvases of one size, black wherever they do not "
               "reach? Is every bin of every channel multiplied, with cuCmulf?";
      });
  require_a_transform();  // in every case, so that dmem::FftConvolution wins none
}

void convolve_small(int channels) {
  const Stack input = picture(small_size, channels, 4);
  convolve(input, symmetric_filter({5, 3}));
}

}  // namespace

TEST_CASE("a symmetric filter, far from the edges") {
  trial("", [] {
    const Stack input = picture(typical_size, 3, 8);
    convolve(input, symmetric_filter({7, 5}));
  });
}

TEST_CASE("a lopsided filter") {
  trial("", [] {
    const Stack input = picture(typical_size, 3, 8);
    convolve(input, lopsided_filter({7, 5}));
  });
  const Size size{drawn_int("width", 20, 40), drawn_int("height", 12, 24)};
  const Size filter{drawn_int("across", 2, 9), drawn_int("down", 2, 9)};
  trial(fmt::format("{}x{} pixels and a {}x{} filter", size.width, size.height, filter.width,
                    filter.height),
        [&] {
          const Stack input = picture(size, random_int(1, 5), 5);
          convolve(input, lopsided_filter(filter));
        });
}

// 60x36 is a fast size, so rounding up to one gives no margin by luck.
TEST_CASE("opposite edges stay apart") {
  trial("", [] {
    const Stack input = picture({60, 36}, 3);
    convolve(input, symmetric_filter({9, 11}));
  });
}

TEST_CASE("a filter with even sides") {
  trial("", [] {
    const Stack input = picture(small_size, 3, 5);
    convolve(input, lopsided_filter({6, 4}), "The centre of 6x4 weights is (3, 2).");
  });
}

TEST_CASE("a filter larger than the image") {
  trial("", [] {
    const Stack input = picture({9, 7}, 3);
    convolve(input, symmetric_filter({23, 17}), "The canvas must hold the whole filter too.");
  });
}

TEST_CASE("nine channels of 16 bits") {
  trial("", [] {
    const Stack input = in_counts(picture(small_size, 9, 4));
    convolve(input, symmetric_filter({5, 3}), "", Stored::counts);
  });
}

TEST_CASE("the device does the work") { require_work_on_device(small_size, convolve_small); }

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("plans are made once") { require_plans_made_once(convolve_small); }

TEST_CASE("every launch is checked, and has a sensible shape") {
  require_launches_are_sound(exercise::convolve_stack);
}
#endif

PICTURE_OF_PASS {
  const Stack before = scene<double>(Scene::lighthouse, 3, capstone_scene_size);
  const Stack ring = tabulate({11, 11}, 1, [](int x, int y, int) {
    return std::lround(std::hypot(x - 5, y - 5)) == 5 ? 1 / 28.0 : 0;
  });
  const Files files;
  exercise::convolve_stack(files.with("in.tif", before, Stored::floats),
                           files.with("filter.tif", ring, Stored::floats), files.out_path());
  show("before", before);
  show("after, with a ring for a filter", files.result(before));
}
