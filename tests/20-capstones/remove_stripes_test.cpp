#include <algorithm>
#include <harness/signals.hpp>

#include "files.hpp"
#include "method.hpp"
#include "recovery.hpp"
#include "specimens.hpp"

namespace exercise {
void remove_stripes(const std::string& in_path, const std::string& out_path);
}

using namespace capstones;
using namespace harness;

namespace {

constexpr Size size{75, 55};

// In cycles over the image.
struct Wave {
  double across;
  double down;
  double phase = random_between(0, 2 * M_PI);

  double at(int x, int y, const Stack& image) const {
    return std::cos(2 * M_PI * (across * x / image.width + down * y / image.height) + phase);
  }
};

using Waves = std::vector<Wave>;

double cycles(int least, int most) { return random_int(least, most); }

Waves upright() { return {{cycles(13, 32), 0}}; }
Waves level() { return {{0, cycles(13, 22)}}; }
Waves leaning() { return {{cycles(13, 19), cycles(5, 14)}, {cycles(22, 31), -cycles(5, 20)}}; }

Waves between_bins() {
  Waves waves = leaning();
  for (Wave& wave : waves) {
    wave.across += random_between(0.3, 0.7);
    wave.down += random_between(0.3, 0.7);
  }
  return waves;
}

// The ring around such a spike reaches past column 0.
Waves nearly_level(double across) {
  return {{across, cycles(13, 22) * (random_int(0, 1) == 0 ? 1 : -1)}};
}

struct Photograph {
  Stack clean;
  Stack striped;
  std::vector<Waves> waves;  // of each channel
  double amplitude;
  Stored stored = Stored::floats;
  Waves slow = {};  // the scene's own: one for each channel, or none
};

// The grain belongs to the scene, so blurring the waves away does not recover it.
Photograph photograph(int channels, const std::function<Waves()>& draw, double amplitude = 0.12,
                      Size frame = size) {
  Photograph photo{specimen(frame, channels, {12, 2, 3.5, 8}), {}, {}, amplitude};
  for (double& sample : photo.clean.samples) sample = 0.7 + sample / 2 + noise(0.05);
  photo.waves.resize(channels);
  std::generate(photo.waves.begin(), photo.waves.end(), draw);
  photo.striped = like(photo.clean, [&](int x, int y, int c) {
    double sample = photo.clean.at(x, y, c);
    for (const Wave& wave : photo.waves[c]) sample += amplitude * wave.at(x, y, photo.clean);
    return sample;
  });
  return photo;
}

constexpr double slow_amplitude = 0.4;

// Each wave is within 8 bins of (0, 0), yet too far from it to have that bin on its ring.
Photograph with_slow_waves() {
  Photograph photo = photograph(4, [] { return Waves(); });
  photo.slow = {{3, -6}, {5, -3}, {6, 2}, {8, 0}};
  photo.striped = like(photo.clean, [&](int x, int y, int c) {
    return photo.clean.at(x, y, c) + slow_amplitude * photo.slow[c].at(x, y, photo.clean);
  });
  photo.clean = photo.striped;
  return photo;
}

// log(1 + magnitude) of one channel, with (0, 0) in the middle.
img::Image8 spectrum_picture(const Stack& stack, int c, double unit) {
  const Signals bins =
      forward_dft(signals_of(tabulate({stack.width, stack.height}, 1, [&](int x, int y, int) {
        return stack.at(x, y, c) / unit;
      })));
  const double white = std::log1p(stack.width * stack.height);
  img::Image8 picture(stack.width, stack.height, 1);
  for (int i = 0; i < stack.width * stack.height; ++i) {
    const double level = std::log1p(std::abs(bins.values[i])) / white;
    picture.at((i + stack.width / 2) % stack.width,
               (i / stack.width + stack.height / 2) % stack.height) =
        level < 1 ? std::lround(255 * level) : 255;
  }
  return picture;
}

// How much of the wave is in the error, as a share of `amplitude`.
double share_in_error(const Miss& miss, const Wave& wave, double amplitude) {
  return average(miss.actual, [&](int x, int y) {
    const double error = miss.actual.at(x, y, miss.c) - miss.truth.at(x, y, miss.c);
    return 2 * error * wave.at(x, y, miss.truth) / amplitude;
  });
}

std::string wave_left(const Miss& miss, const Wave& wave, double amplitude) {
  const double left = share_in_error(miss, wave, amplitude);
  if (std::abs(left) < 0.2) return "";
  const std::string found = fmt::format("{:.0f}% of the wave at ({:.3g}, {:.3g}) is still there. ",
                                        100 * left, wave.across, wave.down);
  if (left > 0.9 && wave.across > 0 && wave.across < 4) {
    return found +
           "Its spike was not found, and its ring reaches past column 0. Read a bin there from its "
           "twin at (-kx, -ky): both signs change.";
  }
  if (left > 0.9) {
    return found +
           "Its spike was not found. Does the search cover every row and channel, and "
           "compare each bin with those around it?";
  }
  if (wave.across == 0 && std::abs(left - 0.5) < 0.1) {
    return found +
           "The notch lacks its mirror image. Column 0 holds both twins, in rows ky and "
           "h - ky, and both must go.";
  }
  if (wave.across != std::round(wave.across)) {
    return found + "It falls between bins and leaks into their neighbours, so widen the notch.";
  }
  return found + "The gain in the middle of a notch should be 0, for both parts of the bin.";
}

std::string likely_cause(const Miss& miss, const Photograph& photo) {
  const double brightness = mean(miss.truth, miss.c);
  if (std::abs(mean(miss.actual, miss.c)) < 0.5 * brightness && !wrong_factor(miss)) {
    return "The mean brightness is gone. Bin (0, 0) is the tallest spike of all, but it belongs to "
           "the scene, as do the bins around it. The last rows are near (0, 0) too: see "
           "dmem::fft_frequency.";
  }
  if (std::string cause = wrong_scale(miss); !cause.empty()) return cause;
  if (!photo.slow.empty() && share_in_error(miss, photo.slow[miss.c], slow_amplitude) < -0.2) {
    return fmt::format(
        "The scene's own slow wave at ({}, {}) was cut out. Leave every bin within 8 of (0, 0) "
        "alone. The last rows are that near too: see dmem::fft_frequency.",
        photo.slow[miss.c].across, photo.slow[miss.c].down);
  }
  for (const Wave& wave : photo.waves[miss.c]) {
    if (std::string cause = wave_left(miss, wave, photo.amplitude); !cause.empty()) return cause;
  }
  return "Some of the scene was cut out. Leave the bins near (0, 0) alone, take only what towers "
         "over its surroundings for a spike, and keep each notch to a few bins.";
}

void require_clean(const Photograph& photo, const std::function<double(int)>& allowed) {
  const Files files;
  const std::string in_path = files.with("in.tif", photo.striped, photo.stored);
  call([&] { exercise::remove_stripes(in_path, files.out_path()); });
  const Stack actual = files.result(photo.striped);
  int wrong_channel = 0;
  try {
    require_recovered(actual, photo.clean, photo.striped, allowed, [&](const Miss& miss) {
      wrong_channel = miss.c;
      return likely_cause(miss, photo);
    });
  } catch (Failure& failure) {
    const double unit = mean(photo.clean, wrong_channel);
    failure.pictures.emplace_back("input-spectrum",
                                  spectrum_picture(photo.striped, wrong_channel, unit));
    failure.pictures.emplace_back("actual-spectrum", spectrum_picture(actual, wrong_channel, unit));
    throw;
  }
}

// `share` of the waves' error may be left.
void require_removed(const Photograph& photo, double share = 0.25) {
  require_clean(photo,
                [&](int c) { return share * rms_difference(photo.striped, photo.clean, c); });
}

void require_left_alone(const Photograph& photo) {
  require_clean(photo, [&](int c) {
    const double middle = mean(photo.clean, c);
    return 0.05 * rms(photo.clean, [&](int x, int y) { return photo.clean.at(x, y, c) - middle; });
  });
}

void remove_upright(int channels) { require_removed(photograph(channels, upright)); }

}  // namespace

TEST_CASE("upright stripes") {
  trial("", [] { remove_upright(3); });
}

TEST_CASE("level stripes") {
  trial("", [] { require_removed(photograph(3, level)); });
}

TEST_CASE("two waves that lean opposite ways") {
  trial("", [] { require_removed(photograph(3, leaning)); });
  const Size drawn = {drawn_int("width", 76, 88), drawn_int("height", 56, 62)};
  trial(fmt::format("{}x{} pixels", drawn.width, drawn.height),
        [&] { require_removed(photograph(1, leaning, 0.12, drawn)); });
}

TEST_CASE("waves that fall between bins") {
  trial("", [] { require_removed(photograph(3, between_bins, 0.25), 0.5); });
}

TEST_CASE("nearly level stripes") {
  for (const double across : {2.0, 1.5, 2.5}) {
    trial(fmt::format("{} cycles across", across), [&] {
      require_removed(photograph(
                          1, [&] { return nearly_level(across); }, 0.25),
                      across == 2 ? 0.25 : 0.5);
    });
  }
}

TEST_CASE("a picture without waves is left alone") {
  trial("", [] { require_left_alone(photograph(3, [] { return Waves(); })); });
}

TEST_CASE("slow waves belong to the scene") {
  trial("", [] { require_left_alone(with_slow_waves()); });
}

TEST_CASE("six channels of 16 bits") {
  trial("", [] {
    Photograph photo = photograph(6, upright);
    photo.clean = in_counts(photo.clean);
    photo.striped = in_counts(photo.striped);
    photo.amplitude *= counts_per_unit;
    photo.stored = Stored::counts;
    require_removed(photo);
  });
}

TEST_CASE("the device does the work") { require_work_on_device(size, remove_upright); }

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("plans are made once") { require_plans_made_once(remove_upright); }

TEST_CASE("every launch is checked, and has a sensible shape") {
  require_launches_are_sound([](const auto& in_path, const auto&, const auto& out_path) {
    exercise::remove_stripes(in_path, out_path);
  });
}
#endif

PICTURE_OF_PASS {
  const Stack clean = scene<double>(Scene::balloons, 3, {135, 90});
  const int waves[3][2] = {{19, 7}, {14, -16}, {25, 11}};
  const Stack before = like(clean, [&](int x, int y, int c) {
    const double turns = 1.0 * waves[c][0] * x / clean.width + 1.0 * waves[c][1] * y / clean.height;
    return clean.at(x, y, c) + 0.2 * std::cos(2 * M_PI * turns);
  });
  const Files files;
  exercise::remove_stripes(files.with("in.tif", before, Stored::floats), files.out_path());
  show("with a wave in each channel", before);
  show("after", files.result(before));
}
