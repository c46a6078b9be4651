// cuFFT's layout rules: the arguments of cufftPlanMany, which of them cuFFT refuses, and the
// elements that they select. The CPU device, dmem and `./workbook layout` all follow these.
//
// This is host code that needs no library, because dmem for a GPU links nothing of base/.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <string>
#include <vector>

namespace fft_layout {

using Index = long long;
using Indices = std::vector<Index>;

// No buffer may span more elements than this, and no plan may have more points. Functions throw
// std::invalid_argument beyond it, and for an embed that has not one number for each dimension.
constexpr Index most_elements = 1'000'000'000'000'000;

enum class Type { c2c, r2c, c2r, z2z, d2z, z2d };
constexpr Type types[] = {Type::c2c, Type::r2c, Type::c2r, Type::z2z, Type::d2z, Type::z2d};

enum class Side { input, output };
constexpr Side sides[] = {Side::input, Side::output};

inline const char* name_of(Type type) {
  constexpr const char* names[] = {"C2C", "R2C", "C2R", "Z2Z", "D2Z", "Z2D"};
  return names[static_cast<int>(type)];
}
inline const char* name_of(Side side) { return side == Side::input ? "input" : "output"; }

// inembed, istride and idist, or the output's three. They count that side's elements, not bytes.
struct Spacing {
  Indices embed;  // empty for NULL
  Index stride = 1;
  Index distance = 0;
};

// In the order of cufftPlanMany's arguments; the rank is the size of `n`. Tiles of 7x7:
//   Layout{{7, 7}, {{1, 640}, 1, 7}, {{7, 7}, 1, 49}, Type::c2c, 91}
struct Layout {
  Indices n;
  Spacing input;
  Spacing output;
  Type type = Type::c2c;
  Index batch = 1;
  bool in_place = false;  // the exec call gets the same pointer twice

  const Spacing& spacing(Side side) const { return side == Side::input ? input : output; }
  Spacing& spacing(Side side) { return side == Side::input ? input : output; }
  bool is_real(Side side) const {
    return side == Side::input ? type == Type::r2c || type == Type::d2z
                               : type == Type::c2r || type == Type::z2d;
  }
};

// a * b, for counts of elements.
inline Index times(Index a, Index b) {
  if (std::abs(static_cast<double>(a) * static_cast<double>(b)) <= most_elements) return a * b;
  throw std::invalid_argument(
      "the layout is larger than any memory: it has more than 10^15 points, or spans more elements "
      "than that");
}

// One term of the index formula: a counter from 0 to count - 1, times `step` elements.
struct Axis {
  Index count;
  Index step;
};

// The elements of one side. Point number p of a signal is the p-th with the last dimension fastest.
struct Footprint {
  std::vector<Axis> axes;  // the batch, then the dimensions from slowest to fastest
  int element_bytes;
  bool is_real;

  Index batches() const { return axes.front().count; }
  // In each signal.
  Index points() const {
    Index count = 1;
    for (std::size_t axis = 1; axis < axes.size(); ++axis) count = times(count, axes[axis].count);
    return count;
  }
  Index index_of(Index batch, Index point) const {
    Index index = batch * axes.front().step;
    for (std::size_t axis = axes.size() - 1; axis > 0; point /= axes[axis--].count) {
      index += point % axes[axis].count * axes[axis].step;
    }
    return index;
  }
  // The smallest buffer that holds them all.
  Index elements() const {
    Index count = 1;
    for (const Axis& axis : axes) count += times(axis.count - 1, axis.step);
    return times(count, 1);
  }
  Index bytes() const { return elements() * element_bytes; }
  // The batch and three dimensions, of which the first have a count of 1 where the rank is lower.
  std::array<Axis, 4> as_four_axes() const {
    std::array<Axis, 4> four{{axes.front(), {1, 0}, {1, 0}, {1, 0}}};
    std::copy_backward(axes.begin() + 1, axes.end(), four.end());
    return four;
  }
};

// The points of one signal on that side: n, but n/2+1 last for the spectrum of real samples.
inline Indices extents(const Layout& layout, Side side) {
  if (layout.n.empty()) throw std::invalid_argument("n is empty");
  const std::size_t given = layout.spacing(side).embed.size();
  if (given != 0 && given != layout.n.size()) {
    throw std::invalid_argument(name_of(side)[0] +
                                ("nembed must have as many numbers as n: it has " +
                                 std::to_string(given) + ", and n has " +
                                 std::to_string(layout.n.size())));
  }
  Indices sizes = layout.n;
  const Side other = side == Side::input ? Side::output : Side::input;
  if (layout.is_real(other)) sizes.back() = sizes.back() / 2 + 1;
  return sizes;
}

// The embed that leaves no gaps, but for the padding of real rows in place.
inline Indices packed_embed(const Layout& layout, Side side) {
  Indices embed = extents(layout, side);
  if (layout.in_place && layout.is_real(side)) embed.back() = times(2, embed.back() / 2 + 1);
  return embed;
}

// The distance at which one signal follows another, given the side's own embed and stride.
inline Index packed_distance(const Layout& layout, Side side) {
  const Spacing& spacing = layout.spacing(side);
  const Indices packed = packed_embed(layout, side);
  const Indices& embed = spacing.embed.empty() ? packed : spacing.embed;
  Index distance = times(spacing.stride, std::max(embed.front(), packed.front()));
  for (std::size_t axis = 1; axis < embed.size(); ++axis) distance = times(distance, embed[axis]);
  return distance;
}

// The same layout, with the embed, stride and distance that NULL embeds stand for written out.
inline Layout spelled_out(Layout layout) {
  for (const Side side : sides) {
    Spacing& spacing = layout.spacing(side);
    if (!spacing.embed.empty()) continue;
    spacing = {packed_embed(layout, side), 1, 0};
    spacing.distance = packed_distance(layout, side);
  }
  return layout;
}

// For a layout without refusals(). Throws for a negative embed.
inline Footprint footprint(const Layout& layout, Side side) {
  const Indices sizes = extents(layout, side);
  const Spacing spacing = spelled_out(layout).spacing(side);
  const bool is_real = layout.is_real(side);
  Footprint result{std::vector<Axis>(sizes.size() + 1),
                   (layout.type >= Type::z2z ? 8 : 4) * (is_real ? 1 : 2), is_real};
  result.axes.front() = {layout.batch, times(spacing.distance, 1)};
  Index step = times(spacing.stride, 1);
  for (std::size_t axis = sizes.size(); axis > 0; --axis) {
    result.axes[axis] = {times(sizes[axis - 1], 1), step};
    if (axis == 1) break;
    if (spacing.embed[axis - 1] < 0) {
      throw std::invalid_argument(name_of(side)[0] +
                                  ("nembed[" + std::to_string(axis - 1) + "] is negative"));
    }
    step = times(step, spacing.embed[axis - 1]);
  }
  times(result.points(), layout.batch);  // these two throw now, so that no later use does
  result.elements();
  return result;
}

// The dimensions in which the embed is smaller than the transform, so that rows or planes overlap.
// cuFFT accepts that. It never uses the first number of an embed.
inline std::vector<std::size_t> short_embeds(const Layout& layout, Side side) {
  const Indices& embed = layout.spacing(side).embed;
  const Indices sizes = extents(layout, side);
  std::vector<std::size_t> axes;
  for (std::size_t axis = 1; axis < embed.size(); ++axis) {
    if (embed[axis] < sizes[axis]) axes.push_back(axis);
  }
  return axes;
}

inline bool is_valid_rank(Index rank) { return rank >= 1 && rank <= 3; }

struct Refusal {
  bool is_of_size;  // CUFFT_INVALID_SIZE, and otherwise CUFFT_INVALID_VALUE
  std::string reason;
};

// What cuFFT refuses in a layout of a valid rank, as the conformance test fft_plans.cu recorded it
// on a GPU. `names` are the caller's words for the two strides and distances.
inline std::vector<Refusal> refusals(const Layout& layout,
                                     const std::array<const char*, 4>& names = {
                                         "istride", "idist", "ostride", "odist"}) {
  std::vector<Refusal> found;
  const auto require_positive = [&](bool is_size, const std::string& name, Index value) {
    if (value >= 1) return;
    found.push_back({is_size, name + " is " + std::to_string(value) + ", and must be at least 1"});
  };
  for (std::size_t axis = 0; axis < layout.n.size(); ++axis) {
    require_positive(true, "n[" + std::to_string(axis) + "]", layout.n[axis]);
  }
  require_positive(true, "batch", layout.batch);
  if (!found.empty()) return found;
  if (layout.input.embed.empty() != layout.output.embed.empty()) {
    return {{false, "inembed and onembed must both be given, or both be NULL"}};
  }
  if (layout.input.embed.empty()) return found;
  require_positive(false, names[0], layout.input.stride);
  require_positive(false, names[1], layout.input.distance);
  require_positive(false, names[2], layout.output.stride);
  require_positive(false, names[3], layout.output.distance);
  return found;
}

}  // namespace fft_layout
