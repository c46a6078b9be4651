#include "figures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <optional>
#include <stdexcept>

namespace harness::detail {
namespace {

constexpr int most_tiles = 6;
constexpr int tile_gap = 3;
constexpr double most_contrast = 1e5;  // between white and black on a logarithmic scale

// A frame in colour, or one of its channels in grey.
struct Tile {
  const img::Image<double>* frame;
  std::optional<int> channel;
};

bool is_colour(const img::Image<double>& image) {
  return image.channels == 3 || image.channels == 4;
}

void require_one_shape(const Frames& frames) {
  if (frames.empty() || frames[0].samples.empty()) {
    throw std::invalid_argument("a figure needs at least one pixel");
  }
  for (const img::Image<double>& frame : frames) {
    if (frame.width != frames[0].width || frame.height != frames[0].height ||
        frame.channels != frames[0].channels) {
      throw std::invalid_argument("the frames of a figure must have one shape");
    }
  }
}

// Infinities and NaN are left out.
void extend(Levels& range, const std::vector<double>& samples) {
  for (const double sample : samples) {
    if (!std::isfinite(sample)) continue;
    range = {std::min(range.black, sample), std::max(range.white, sample)};
  }
}

Levels range_of(const Frames& frames) {
  Levels range{HUGE_VAL, -HUGE_VAL};
  for (const img::Image<double>& frame : frames) extend(range, frame.samples);
  return range;
}

// Most bins of a spectrum are weak, and a few are far stronger than the rest. Both would waste the
// greys, so the weakest quarter is black and the strongest thousandth is white.
Levels logarithmic_levels(const Frames& frames) {
  std::vector<double> sorted;
  for (const img::Image<double>& frame : frames) {
    std::copy_if(frame.samples.begin(), frame.samples.end(), std::back_inserter(sorted),
                 [](double sample) { return sample > 0 && std::isfinite(sample); });
  }
  if (sorted.empty()) return {1, 10};
  const auto at_rank = [&](std::size_t rank) {
    std::nth_element(sorted.data(), sorted.data() + rank, sorted.data() + sorted.size());
    return sorted[rank];
  };
  const double white = at_rank(sorted.size() - 1 - sorted.size() / 1000);
  return {std::clamp(at_rank(sorted.size() / 4), white / most_contrast, white / 10), white};
}

// From 0 to `steps`. NaN gives 0.
int step_of(double sample, Levels levels, int steps) {
  const double share = (sample - levels.black) / (levels.white - levels.black);
  return share > 0 ? static_cast<int>(std::lround(steps * std::min(share, 1.0))) : 0;
}

// `which` gets the words for what was chosen.
std::vector<Tile> choose_tiles(const Frames& frames, std::string& which) {
  const img::Image<double>& first = frames[0];
  const int frame_count = static_cast<int>(frames.size());
  std::vector<Tile> tiles;
  if (frame_count > 1 || is_colour(first) || first.channels == 1) {
    for (int i = 0; i < std::min(frame_count, most_tiles); ++i) {
      tiles.push_back({&frames[i], is_colour(first) ? std::nullopt : std::optional(0)});
    }
    if (frame_count > most_tiles) which = fmt::format("The first six of {}. ", frame_count);
    if (first.channels == 4) which += "The fourth channel is not shown. ";
    if (first.channels > 1 && !is_colour(first)) which += "Channel 0 of each. ";
    return tiles;
  }
  const int count = std::min(first.channels, most_tiles);
  for (int i = 0; i < count; ++i) {
    const int channel = i * (first.channels - 1) / (count - 1);
    tiles.push_back({&first, channel});
    which += fmt::format("{}{}", i == 0 ? "Channels " : i + 1 < count ? ", " : " and ", channel);
  }
  which += fmt::format(" of {}. ", first.channels);
  return tiles;
}

Figure draw_tiles(const Frames& frames, Levels levels) {
  Figure figure;
  figure.is_blank = true;
  const std::vector<Tile> tiles = choose_tiles(frames, figure.legend);
  const int count = static_cast<int>(tiles.size());
  const int columns = count == 4 ? 2 : std::min(count, 3);
  const int rows = (count + columns - 1) / columns;
  const int width = frames[0].width;
  const int height = frames[0].height;
  figure.picture = img::Image8(columns * (width + tile_gap) - tile_gap,
                               rows * (height + tile_gap) - tile_gap, 3, 255);
  for (int i = 0; i < count; ++i) {
    const int left = i % columns * (width + tile_gap);
    const int top = i / columns * (height + tile_gap);
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        for (int c = 0; c < 3; ++c) {
          const double sample = tiles[i].frame->at(x, y, tiles[i].channel.value_or(c));
          figure.picture.at(left + x, top + y, c) = step_of(sample, levels, 255);
          figure.is_blank &= figure.picture.at(left + x, top + y, c) == figure.picture.at(0, 0, c);
        }
      }
    }
  }
  return figure;
}

}  // namespace

Figure draw_frames(const Frames& frames, Levels levels) {
  require_one_shape(frames);
  if (levels.black == levels.white) levels = range_of(frames);
  Figure figure = draw_tiles(frames, levels);
  if (levels.black != 0 || levels.white != 255) {
    figure.legend +=
        fmt::format("Black is {:.5g}, and white is {:.5g}.", levels.black, levels.white);
  }
  return figure;
}

Figure draw_logarithm(Frames magnitudes) {
  require_one_shape(magnitudes);
  const auto [black, white] = logarithmic_levels(magnitudes);
  for (img::Image<double>& frame : magnitudes) {
    for (double& sample : frame.samples) sample = std::log10(sample / black);
  }
  Figure figure = draw_tiles(magnitudes, {0, std::log10(white / black)});
  figure.legend +=
      fmt::format("The scale is logarithmic: black is {:.3g}, and white is {:.3g}.", black, white);
  return figure;
}

Figure draw_plot(const std::vector<std::vector<double>>& curves) {
  constexpr int width = 542;
  constexpr int height = 362;
  constexpr int margin = 10;
  constexpr std::array<std::array<std::uint8_t, 3>, 3> colours{
      {{210, 40, 40}, {30, 150, 60}, {30, 100, 200}}};
  const auto is_empty = [](const std::vector<double>& curve) { return curve.empty(); };
  if (curves.empty() || curves.size() > colours.size() ||
      std::any_of(curves.begin(), curves.end(), is_empty)) {
    throw std::invalid_argument("a plot needs one to three curves, each with a value");
  }
  Levels range{0, 0};
  for (const std::vector<double>& curve : curves) extend(range, curve);
  const auto row_of = [&](double value) {
    return height - 1 - margin - step_of(value, range, height - 1 - 2 * margin);
  };

  img::Image8 picture(width, height, 3, 255);
  std::fill_n(&picture.at(0, row_of(0)), picture.row_bytes(), 200);
  for (std::size_t i = 0; i < curves.size(); ++i) {
    const std::vector<double>& curve = curves[i];
    const auto& colour = colours[curves.size() == 1 ? 2 : i];
    int last_row = row_of(curve[0]);
    for (int x = 0; x < width; ++x) {
      // A column spans all the values that fall into it, and joins the column before it.
      const std::size_t first = x * curve.size() / width;
      const std::size_t end = std::max(first + 1, (x + 1) * curve.size() / width);
      int top = last_row;
      int bottom = last_row;
      for (std::size_t j = first; j < end; ++j) {
        last_row = row_of(curve[j]);
        top = std::min(top, last_row);
        bottom = std::max(bottom, last_row);
      }
      for (int y = top; y <= bottom + 1; ++y) std::copy_n(colour.begin(), 3, &picture.at(x, y));
    }
  }
  return {picture, fmt::format("{} values from left to right. The scale runs from {:.5g} at the "
                               "bottom to {:.5g} at the top.",
                               curves[0].size(), range.black, range.white)};
}

}  // namespace harness::detail
