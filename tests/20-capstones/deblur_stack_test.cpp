#include "files.hpp"
#include "method.hpp"
#include "recovery.hpp"
#include "specimens.hpp"

namespace exercise {
void deblur_stack(const std::string& in_path, const std::string& psf_path,
                  const std::string& out_path, float noise_ratio);
}

using namespace capstones;
using namespace harness;

namespace {

constexpr Size size{53, 41};
constexpr int beyond = 4;  // how far outside the frame the light comes from

// weight(x, y) counts from the centre. The result adds up to 1.
template <typename Weight>
Stack psf_of(const Weight& weight) {
  Stack psf = tabulate({9, 7}, 1, [&](int x, int y, int) { return weight(x - 4, y - 3); });
  const double sum = mean(psf, 0) * psf.width * psf.height;
  for (double& sample : psf.samples) sample /= sum;
  return psf;
}

// A sharp core in a haze. It weakens every frequency, and loses none.
Stack haze() {
  return psf_of(
      [](int x, int y) { return std::exp(-(x * x + y * y) / 5.0) + (x == 0 && y == 0) * 5; });
}

// A camera that rested, and then slipped along a bent path.
Stack slip() {
  return psf_of([](int x, int y) {
    if (x == -3 && y == -2) return 6;
    return (y == -2 && x > -3 && x < 0) || (x >= 0 && x < 4 && y == x - 1) ? 1 : 0;
  });
}

// A lens out of focus, which loses some frequencies altogether.
Stack disc() {
  return psf_of([](int x, int y) { return x * x + y * y <= 8 ? 1 : 0; });
}

struct Photograph {
  Stack sharp;
  Stack blurred;
  Stack psf;
  Stored stored = Stored::floats;
  Stored psf_stored = Stored::floats;
};

// The frame leaves out `beyond` pixels of `view` on every side.
Photograph framed_photograph(const Stack& view, const Stack& psf) {
  const auto framed = [](const Stack& whole) {
    return tabulate({whole.width - 2 * beyond, whole.height - 2 * beyond}, whole.channels,
                    [&](int x, int y, int c) { return whole.at(x + beyond, y + beyond, c); });
  };
  return {framed(view), framed(spread(view, psf)), psf};
}

// The cells keep clear of the edges. A `glow` behind them does not, and rises across the frame.
Photograph photograph(const Stack& psf, int channels, double glow = 0, Size frame = size) {
  const Stack cells = specimen({frame.width + 2 * beyond, frame.height + 2 * beyond}, channels,
                               {16, 1.0, 1.4, beyond + 11});
  const Stack scene = like(cells, [&](int x, int y, int c) {
    return cells.at(x, y, c) + glow * (1 + 1.0 * x / frame.width + 1.0 * y / frame.height);
  });
  return framed_photograph(scene, psf);
}

// On its side, and with a channel 0 that outshines the others.
Photograph tall_and_uneven(const Photograph& photo) {
  const auto turned = [](const Stack& stack) {
    return tabulate({stack.height, stack.width}, stack.channels,
                    [&](int x, int y, int c) { return stack.at(y, x, c) * (c == 0 ? 1 : 0.01); });
  };
  return {turned(photo.sharp), turned(photo.blurred), turned(photo.psf)};
}

Stack deblurred(const Photograph& photo, float noise_ratio) {
  const Files files;
  const std::string in_path = files.with("in.tif", photo.blurred, photo.stored);
  const std::string psf_path = files.with("psf.tif", photo.psf, photo.psf_stored);
  call([&] { exercise::deblur_stack(in_path, psf_path, files.out_path(), noise_ratio); });
  return files.result(photo.blurred);
}

std::string likely_cause(const Miss& miss, const Photograph& photo) {
  if (photo.psf_stored == Stored::counts && wrong_factor(miss)) {
    return "The picture is sharp, but has the wrong brightness. This PSF is in a camera's counts: "
           "divide it by its sum.";
  }
  if (std::string cause = wrong_scale(miss); !cause.empty()) return cause;
  const double blur_error = rms_difference(photo.blurred, photo.sharp, miss.c);
  if (rms_difference(miss.actual, photo.blurred, miss.c) < 0.25 * blur_error) {
    return "The picture is as blurred as it came. The denominator holds the square of |H|, and "
           "cuCabsf gives |H| itself.";
  }
  if (miss.looks_like(spread(photo.blurred, photo.psf))) {
    return "The picture was blurred a second time. Divide by |H|^2 + noise_ratio as well.";
  }
  return off_centre(miss, photo.psf);
}

// `share` of the blur's error may be left.
Stack require_sharp(const Photograph& photo, float noise_ratio, double share, const char* advice) {
  Stack actual = deblurred(photo, noise_ratio);
  require_recovered(
      actual, photo.sharp, photo.blurred,
      [&](int c) { return share * rms_difference(photo.blurred, photo.sharp, c); },
      [&](const Miss& miss) {
        const std::string cause = likely_cause(miss, photo);
        return cause.empty() ? advice : cause;
      });
  return actual;
}

constexpr const char* check_the_formula =
    "Is every bin of every channel multiplied by conj(H) / (|H|^2 + noise_ratio), where H is the "
    "spectrum of the PSF on a black canvas of the same size as the image's?";

void clear_haze(int channels) {
  require_sharp(photograph(haze(), channels), 1e-4f, 0.25, check_the_formula);
}

}  // namespace

TEST_CASE("a symmetric blur") {
  trial("", [] { clear_haze(3); });
  const Size drawn = {drawn_int("width", 54, 70), drawn_int("height", 36, 50)};
  trial(fmt::format("{}x{} pixels", drawn.width, drawn.height),
        [&] { require_sharp(photograph(haze(), 1, 0, drawn), 1e-4f, 0.25, check_the_formula); });
}

TEST_CASE("a lopsided blur") {
  trial("", [] {
    require_sharp(photograph(slip(), 3), 1e-4f, 0.25,
                  "This PSF is lopsided, so H is not real. Is the conjugate missing from the "
                  "numerator, or is the PSF flipped on its canvas? Either doubles the blur's turn "
                  "of each phase, where it should be undone.");
  });
}

TEST_CASE("noise stays in check") {
  trial("", [] {
    Photograph photo = photograph(disc(), 3);
    for (double& sample : photo.blurred.samples) sample += noise(0.003);
    const Stack careful = require_sharp(
        photo, 3e-3f, 0.75,
        "This blur all but erases some frequencies, and dividing by them magnifies the noise. Is "
        "noise_ratio added to |H|^2 as it is, with H from a PSF that adds up to 1 and not yet "
        "divided by plan.points()?");
    const Stack bold = deblurred(photo, 1e-6f);
    require(rms_difference(bold, photo.sharp, 0) > 1.5 * rms_difference(careful, photo.sharp, 0),
            "A noise_ratio of 0.000001 should let far more noise through than one of 0.003, and "
            "does not. Is the argument used?");
  });
}

TEST_CASE("a PSF that does not add up to 1") {
  trial("", [] {
    Photograph photo = photograph(haze(), 3);
    photo.psf = in_counts(photo.psf);
    photo.psf_stored = Stored::counts;
    require_sharp(photo, 1e-4f, 0.25, "This PSF is in a camera's counts: divide it by its sum.");
  });
}

TEST_CASE("a scene that is bright at the edges") {
  trial("", [] {
    require_sharp(photograph(haze(), 3, 0.5), 1e-4f, 0.75,
                  "Do the edges ring? The filter sharpens any jump that it finds: down to a black "
                  "margin, or from one edge to the opposite one. Fill the margin with something "
                  "that carries on from each of the four edges. The canvas wraps around, so the "
                  "far end of each margin must meet the opposite edge.");
  });
}

TEST_CASE("a tall picture with one bright channel") {
  trial("", [] {
    require_sharp(tall_and_uneven(photograph(haze(), 3, 0.5)), 1e-4f, 0.75,
                  "Is each channel's margin filled from the edges of that same channel?");
  });
}

TEST_CASE("six channels of 16 bits") {
  trial("", [] {
    Photograph photo = photograph(haze(), 6);
    photo.sharp = in_counts(photo.sharp);
    photo.blurred = in_counts(photo.blurred);
    photo.stored = Stored::counts;
    require_sharp(photo, 1e-4f, 0.25, check_the_formula);
  });
}

TEST_CASE("the device does the work") { require_work_on_device(size, clear_haze); }

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("plans are made once") { require_plans_made_once(clear_haze); }

TEST_CASE("every launch is checked, and has a sensible shape") {
  require_launches_are_sound([](const auto& in_path, const auto& psf_path, const auto& out_path) {
    exercise::deblur_stack(in_path, psf_path, out_path, 1e-3f);
  });
}
#endif

PICTURE_OF_PASS {
  const Stack whole = scene<double>(
      Scene::lighthouse, 3,
      {capstone_scene_size.width + 2 * beyond, capstone_scene_size.height + 2 * beyond});
  const Photograph photo = framed_photograph(whole, slip());
  show("blurred by a camera that slipped", photo.blurred);
  show("after", deblurred(photo, 2e-3f));
}
