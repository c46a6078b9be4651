#include <harness/fft_picture.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace harness {
namespace {

bool holds_bins(const Signals& signals) {
  return signals.holds == Holds::spectrum || signals.holds == Holds::half_spectrum;
}

// Moves the first of every `count` runs of `run` values to their middle.
void centre(std::vector<double>& values, std::size_t count, std::size_t run) {
  for (double* first = values.data(); first != values.data() + values.size();
       first += count * run) {
    std::rotate(first, first + (count - count / 2) * run, first + count * run);
  }
}

std::vector<double> values_to_draw(const Signals& signals) {
  std::vector<double> values;
  values.reserve(signals.values.size());
  const bool are_bins = holds_bins(signals);
  for (const Complex& value : signals.values) {
    const auto real = static_cast<double>(value.real());
    values.push_back(are_bins ? std::hypot(real, static_cast<double>(value.imag())) : real);
  }
  if (!are_bins) return values;
  std::size_t run = signals.row_length();
  if (signals.holds == Holds::spectrum) centre(values, run, 1);
  for (auto side = signals.n.rbegin() + 1; side != signals.n.rend(); run *= *side++) {
    centre(values, *side, run);
  }
  return values;
}

}  // namespace

Signals scene_rows(Scene which, Size size) {
  Signals rows = scene_signals(which, 1, size);
  rows.n = {size.width};
  rows.batch = size.height;
  return rows;
}

Signals scene_volume(Scene which) {
  constexpr int slices = 6;
  constexpr Size size{90, 60};
  const auto whole = scene<float>(which, 1, {2 * size.width, 2 * size.height});
  Signals volume(Holds::real_samples, {slices, size.height, size.width});
  auto voxel = volume.values.begin();
  for (int z = 0; z < slices; ++z) {
    const double step = 2 - 1.0 * z / (slices - 1);
    const auto near = [&](int i, int side) {
      return static_cast<int>(side + step * (i - side / 2.0));
    };
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x)
        *voxel++ = whole.at(near(x, size.width), near(y, size.height));
    }
  }
  return volume;
}

void show_signals(const std::string& caption, const Signals& signals, Levels levels) {
  const std::vector<double> values = values_to_draw(signals);
  const std::size_t rank = signals.n.size();
  const auto width = static_cast<int>(signals.row_length());
  if (rank == 1 && signals.batch <= 3) {
    std::vector<std::vector<double>> curves;
    for (auto first = values.begin(); first != values.end(); first += width) {
      curves.emplace_back(first, first + width);
    }
    show_plot(caption, curves);
    return;
  }

  const int height = rank == 1 ? signals.batch : signals.n[rank - 2];
  const int channels = rank == 2 && signals.batch == 3 ? 3 : 1;
  const std::size_t pixels = static_cast<std::size_t>(width) * height;
  std::vector<img::Image<double>> frames(values.size() / pixels / channels,
                                         {width, height, channels});
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::size_t plane = i / pixels;
    frames[plane / channels].samples[i % pixels * channels + plane % channels] = values[i];
  }
  if (holds_bins(signals)) {
    const bool is_half = signals.holds == Holds::half_spectrum;
    const char* origin = is_half && rank > 1 ? "the middle of the left edge"
                         : is_half           ? "the left edge"
                                             : "the middle";
    show_logarithm(caption, frames, fmt::format("Frequency 0 is at {}.", origin));
  } else {
    show(caption, frames, levels);
  }
}

}  // namespace harness
