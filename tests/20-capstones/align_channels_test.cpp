#include <algorithm>
#include "files.hpp"
#include "method.hpp"
#include "recovery.hpp"
#include "shift.hpp"
#include "specimens.hpp"

namespace exercise {
std::vector<Shift> align_channels(const std::string& in_path, const std::string& out_path);
}

using namespace capstones;
using namespace harness;
using exercise::Shift;

namespace {

constexpr Size size{75, 55};
constexpr int beyond = size.width / 6;  // how far the scene goes on outside channel 0's frame

struct Pixel {
  int x;
  int y;
};

struct Conditions {
  int channels = 3;
  bool forwards_only = true;
  double grain = 0.1;         // fine detail in the scene, which moves with it
  double noise = 0.02;        // the camera's, which is new in each channel
  double lamp = 0;            // a bright patch of light in the middle of every frame
  double glow = 0;            // light that rises towards one corner of every frame
  std::optional<Pixel> leak;  // a narrow lamp just outside the frame
  Size frame = size;          // no smaller than that
  Stored stored = Stored::floats;
  std::vector<Shift> shifts;  // of the channels after the first; the rest are drawn at random
};

struct Photograph {
  Stack stack;
  std::vector<Shift> shifts;
};

// No two of dx, dy, -dx and -dy are equal, so that each mistake looks like itself.
Shift random_shift(int c, bool forwards_only) {
  Shift shift{random_int(3, size.width / 6), random_int(3, size.height / 6)};
  if (shift.dx == shift.dy) --shift.dy;
  if (!forwards_only && c % 3 != 0) shift.dx = -shift.dx;
  if (!forwards_only && c % 3 != 1) shift.dy = -shift.dy;
  return shift;
}

// Bright enough to outvote the scene if its edge is not faded. A window that falls to a tenth, as
// Hamming's does, still has room to spare.
double narrow_lamp(Pixel lamp, int x, int y) {
  return 18 * std::exp(-((x - lamp.x) * (x - lamp.x) + (y - lamp.y) * (y - lamp.y)) / 3.0);
}

Photograph photograph(const Conditions& conditions) {
  const Size frame = conditions.frame;
  Stack scene =
      specimen({frame.width + 2 * beyond, frame.height + 2 * beyond}, 1, {260, 0.9, 1.3, 0});
  for (double& sample : scene.samples) sample += noise(conditions.grain);
  std::vector<Shift> shifts{{0, 0}};
  shifts.insert(shifts.end(), conditions.shifts.begin(), conditions.shifts.end());
  std::vector<double> gains{1};
  for (int c = 1; c < conditions.channels; ++c) {
    const bool is_given = c <= static_cast<int>(conditions.shifts.size());
    if (!is_given) shifts.push_back(random_shift(c, conditions.forwards_only));
    gains.push_back(random_between(0.6, 1.2));
  }
  const Stack light = tabulate(frame, 1, [&](int x, int y, int) {
    const double from_lamp = std::hypot(x - 0.45 * size.width, y - 0.55 * size.height) / 12;
    return 0.3 + conditions.lamp * std::exp(-from_lamp * from_lamp / 2) +
           conditions.glow * x * y / (size.width * size.height) +
           (conditions.leak ? narrow_lamp(*conditions.leak, x, y) : 0);
  });
  const Stack stack = tabulate(frame, conditions.channels, [&](int x, int y, int c) {
    return gains[c] * scene.at(x + beyond - shifts[c].dx, y + beyond - shifts[c].dy) +
           light.at(x, y) + noise(conditions.noise);
  });
  return {conditions.stored == Stored::counts ? in_counts(stack) : stack, shifts};
}

// Two by two pixels on black, in the very middle of channel 0. A symmetric window weighs them
// alike, so they cancel exactly in the highest frequency each way.
Photograph bead() {
  constexpr Size frame{128, 64};
  const std::vector<Shift> shifts{{0, 0}, random_shift(1, true)};
  const Stack stack = tabulate(frame, 2, [&](int x, int y, int c) {
    const bool is_lit = std::abs(x - shifts[c].dx - (frame.width - 1) / 2.0) < 1 &&
                        std::abs(y - shifts[c].dy - (frame.height - 1) / 2.0) < 1;
    return is_lit ? 1.0 : 0.0;
  });
  return {stack, shifts};
}

// Channel 0 in magenta, and channel c, moved back, in green. Where they agree, they make grey.
img::Image8 overlay(const Stack& stack, int c, Shift shift) {
  const double white = *std::max_element(stack.samples.begin(), stack.samples.end());
  const auto level = [&](double sample) {
    return std::lround(255 * std::max(sample / white, 0.0));
  };
  const int dx = std::clamp(shift.dx, -stack.width, stack.width);
  const int dy = std::clamp(shift.dy, -stack.height, stack.height);
  img::Image8 picture(stack.width, stack.height, 3);
  for (int y = 0; y < stack.height; ++y) {
    for (int x = 0; x < stack.width; ++x) {
      picture.at(x, y, 0) = picture.at(x, y, 2) = level(stack.at(x, y, 0));
      picture.at(x, y, 1) = level(at_or_black(stack, x + dx, y + dy, c));
    }
  }
  return picture;
}

bool is(Shift shift, int dx, int dy) { return shift.dx == dx && shift.dy == dy; }

std::string likely_cause(Shift found, Shift truth, const char* advice) {
  if (threads_raced()) {
    return "Mend the race first. If it is in the spectrum: every channel reads channel 0's bins, "
           "so leave those alone, or write the products elsewhere.";
  }
  if (is(truth, 0, 0)) return advice;
  if (is(found, -truth.dx, -truth.dy)) {
    return "The sign is wrong. The conjugate belongs on channel 0's bin, not on the other's.";
  }
  if (is(found, truth.dy, truth.dx)) return "dx and dy have changed places.";
  if (found.dx > size.width / 2 || found.dy > size.height / 2) {
    return "That is above half the size. A correlation wraps around, so a peak in the far half "
           "stands for a negative shift: see dmem::fft_frequency.";
  }
  if (std::abs(1.0 * found.dx - truth.dx) <= 1 && std::abs(1.0 * found.dy - truth.dy) <= 1) {
    return "It is one pixel out. If the correlation was centred, its origin is at (w / 2, h / 2), "
           "rounded down. If not, is the peak broad, because the products keep their magnitudes?";
  }
  return advice;
}

constexpr const char* check_the_formula =
    "Multiply each bin by the conjugate of channel 0's, and divide the product by its magnitude, "
    "unless that is 0. Without the conjugate, the peak is anywhere.";

void require_shifts(const Photograph& photo, const Files& files, Stored stored,
                    const char* advice) {
  const std::string in_path = files.with("in.tif", photo.stack, stored);
  std::vector<Shift> found;
  call([&] { found = exercise::align_channels(in_path, files.out_path()); });
  require_equal(found.size(), photo.shifts.size(), "The number of shifts",
                "Return one for each channel, channel 0 included.");
  for (int c = 0; c < photo.stack.channels; ++c) {
    const Shift truth = photo.shifts[c];
    if (is(found[c], truth.dx, truth.dy)) continue;
    const bool is_only_channel_0 =
        c == 0 && photo.stack.channels > 1 && is(found[1], photo.shifts[1].dx, photo.shifts[1].dy);
    if (is_only_channel_0) {
      advice =
          "Channel 1's shift is right. If channel 0's bins were left alone, what comes back there "
          "is the picture, not a correlation. Seek no peak in it, and return {0, 0}.";
    }
    throw Failure{fmt::format("The shift of channel {} is ({}, {}), and should be ({}, {}).\n{}", c,
                              found[c].dx, found[c].dy, truth.dx, truth.dy,
                              likely_cause(found[c], truth, advice)),
                  {{"expected", overlay(photo.stack, c, truth)},
                   {"actual", overlay(photo.stack, c, found[c])},
                   {"input", overlay(photo.stack, c, {0, 0})}}};
  }
}

void find_shifts(const Conditions& conditions, const char* advice = check_the_formula) {
  require_shifts(photograph(conditions), Files(), conditions.stored, advice);
}

void find_shifts_beside(Pixel lamp) {
  Conditions conditions;
  conditions.channels = 2;
  conditions.grain = 0;
  conditions.noise = 1e-4;
  conditions.leak = lamp;
  find_shifts(conditions,
              "The light on that edge does not move with the scene. Does the window fade the whole "
              "of each edge? Multiply the window in x by the one in y.");
}

// `direction` is 1 to move the channels back, and -1 to move them further.
Stack moved(const Photograph& photo, int direction) {
  return like(photo.stack, [&](int x, int y, int c) {
    const Shift shift = photo.shifts[c];
    return at_or_black(photo.stack, x + direction * shift.dx, y + direction * shift.dy, c);
  });
}

void align(const Conditions& conditions) {
  const Photograph photo = photograph(conditions);
  const Files files;
  require_shifts(photo, files, conditions.stored, check_the_formula);
  require_recovered(
      files.result(photo.stack), moved(photo, 1), photo.stack,
      [&](int c) { return 1e-4 * mean(photo.stack, c); },
      [&](const Miss& miss) {
        if (miss.looks_like(moved(photo, -1))) {
          return "The shift is right, but the channel was moved the wrong way. Each pixel comes "
                 "from (x + dx, y + dy).";
        }
        return "The shift is right. Move the samples as they came from the file, not the faded "
               "ones, and write 0 where there is none.";
      });
}

void align_so_many(int channels) {
  Conditions conditions;
  conditions.channels = channels;
  align(conditions);
}

}  // namespace

TEST_CASE("shifts to the right and down") {
  trial("", [] { find_shifts({}); });
}

TEST_CASE("shifts to the left and up") {
  trial("", [] {
    Conditions conditions;
    conditions.channels = 4;
    conditions.forwards_only = false;
    find_shifts(conditions);
  });
}

TEST_CASE("shifts along one axis, and none at all") {
  trial("", [] {
    Conditions conditions;
    conditions.channels = 6;
    conditions.shifts = {{7, 0}, {0, 5}, {-1, 0}, {0, -1}, {0, 0}};
    find_shifts(conditions, "Does the search cover the first and the last row and column?");
  });
}

TEST_CASE("uneven lighting") {
  trial("", [] {
    Conditions conditions;
    conditions.lamp = 6;
    find_shifts(
        conditions,
        "A patch of light lies in the same place in every channel, and its few strong bins "
        "outvote the scene. Divide each product by its magnitude, so that all count alike.");
  });
}

TEST_CASE("a soft scene in a sharp frame") {
  trial("", [] {
    Conditions conditions;
    conditions.grain = 0;
    conditions.noise = 1e-4;
    conditions.glow = 3;
    find_shifts(conditions,
                "The jump from each edge to the opposite one is the sharpest thing here, and it "
                "does not move. Fade all four edges with a window before you transform.");
  });
  trial("with light that leaks in at the top", [] { find_shifts_beside({size.width / 2, -2}); });
  trial("with light that leaks in on the left", [] { find_shifts_beside({-2, size.height / 2}); });
}

TEST_CASE("bins that are exactly 0") {
  trial("", [] {
    require_shifts(
        bead(), Files(), Stored::floats,
        "This is one bead on black, and some of its bins are exactly 0. Dividing by that magnitude "
        "gives NaN, which the inverse spreads to every pixel. Let such a product stay 0.");
  });
}

TEST_CASE("the channels are moved back") {
  trial("", [] {
    Conditions conditions;
    conditions.channels = 4;
    conditions.forwards_only = false;
    align(conditions);
  });
  const Size drawn = {drawn_int("width", 76, 90), drawn_int("height", 56, 64)};
  trial(fmt::format("{}x{} pixels", drawn.width, drawn.height), [&] {
    Conditions conditions;
    conditions.channels = 2;
    conditions.forwards_only = false;
    conditions.frame = drawn;
    align(conditions);
  });
}

TEST_CASE("six channels of 16 bits") {
  trial("", [] {
    Conditions conditions;
    conditions.channels = 6;
    conditions.stored = Stored::counts;
    align(conditions);
  });
}

TEST_CASE("the device does the work") { require_work_on_device(size, align_so_many); }

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("plans are made once") { require_plans_made_once(align_so_many); }

TEST_CASE("every launch is checked, and has a sensible shape") {
  require_launches_are_sound(
      [](const auto& in_path, const auto&, const auto& out_path) {
        exercise::align_channels(in_path, out_path);
      },
      Reductions::may_take_lines);
}
#endif

PICTURE_OF_PASS {
  constexpr int margin = 9;
  const Shift shifts[] = {{0, 0}, {7, -4}, {-5, 8}};
  const Stack whole = scene<double>(
      Scene::lighthouse, 3,
      {capstone_scene_size.width + 2 * margin, capstone_scene_size.height + 2 * margin});
  const Stack before = tabulate(capstone_scene_size, 3, [&](int x, int y, int c) {
    return whole.at(x + margin - shifts[c].dx, y + margin - shifts[c].dy, c);
  });
  const Files files;
  exercise::align_channels(files.with("in.tif", before, Stored::floats), files.out_path());
  show("red, green and blue, each through a frame of its own", before);
  show("after", files.result(before));
}
