#include <harness/inputs.hpp>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <random>
#include <sys/protocol.hpp>

namespace harness {
namespace {

// The standard fixes this engine's output but not that of its distributions, so none is used: a
// seed means the same inputs everywhere.
std::mt19937 engine;

double random_unit() { return engine() / 4294967296.0; }

std::mt19937 seeded_engine(const std::string& salt) {
  const char* seed = std::getenv(sys::protocol::seed_variable);
  const std::string text = salt + (seed != nullptr ? seed : "1");
  std::seed_seq sequence(text.begin(), text.end());
  return std::mt19937(sequence);
}

}  // namespace

void detail::reseed(const std::string& salt) { engine = seeded_engine(salt); }

int drawn_int(const std::string& name, int low, int high) {
  return low + static_cast<int>(seeded_engine(name)() % (1ULL + high - low));
}

Size drawn_size() { return {drawn_int("width", 9, 50), drawn_int("height", 9, 15)}; }

int random_int(int low, int high) {
  return static_cast<int>(low + std::floor(random_unit() * (1.0 + high - low)));
}

std::vector<Size> test_sizes() {
  detail::reseed("sizes");
  const Size drawn{2 * random_int(40, 110) + 1, 2 * random_int(5, 30) + 1};
  return {typical_size, {64, 32}, {1, 19}, {23, 1}, {1, 1}, {18, 75}, {1031, 3}, drawn};
}

// A disc left of centre and an upright bar on the right, over ramps that differ in each channel.
img::Image<double> detail::test_pattern(Size size, int channels) {
  img::Image<double> image(size.width, size.height, channels);
  const double disc_x = (0.25 + 0.15 * random_unit()) * size.width;
  const double disc_y = (0.3 + 0.1 * random_unit()) * size.height;
  const double radius = 0.27 * std::min(size.width, size.height);
  const double bar_x = (0.7 + 0.1 * random_unit()) * size.width;
  for (int c = 0; c < channels; ++c) {
    const double disc_shade[] = {1.0, 0.35, 0.05};
    const double bar_shade[] = {0.0, 0.95, 0.7};
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        const double across = (x + 0.5) / size.width;
        const double down = (y + 0.5) / size.height;
        const double ramps[] = {0.15 + 0.3 * down, 0.2 + 0.35 * across, 0.95 - 0.4 * down};
        double shade = ramps[c % 3];
        if (std::hypot(x - disc_x, y - disc_y) < radius) shade = disc_shade[c % 3];
        if (std::abs(x - bar_x) < 0.04 * size.width && down > 0.2) shade = bar_shade[c % 3];
        image.at(x, y, c) = 0.86 * shade + 0.14 * random_unit();
      }
    }
  }
  return image;
}

}  // namespace harness
