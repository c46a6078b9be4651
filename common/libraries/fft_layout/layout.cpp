#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <fft_layout/layout.hpp>
#include <stdexcept>

namespace fft_layout {
namespace {

[[noreturn]] void refuse_as_too_large() {
  throw std::invalid_argument(
      "the layout has more than 10^15 points, or spans more elements than that");
}

Index times(Index a, Index b) {
  Index product = 0;
  if (__builtin_mul_overflow(a, b, &product) || product > most_elements ||
      product < -most_elements) {
    refuse_as_too_large();
  }
  return product;
}

bool is_real(Type type, Side side) {
  return side == Side::input ? type == Type::r2c || type == Type::d2z
                             : type == Type::c2r || type == Type::z2d;
}

bool is_double(Type type) { return type == Type::z2z || type == Type::d2z || type == Type::z2d; }

}  // namespace

Index Footprint::points() const {
  Index product = 1;
  for (std::size_t axis = 1; axis < axes.size(); ++axis) product = times(product, axes[axis].count);
  return product;
}

Index Footprint::index_of(Index batch, Index point) const {
  Index index = batch * axes.front().step;
  for (std::size_t axis = axes.size() - 1; axis > 0; --axis) {
    index += point % axes[axis].count * axes[axis].step;
    point /= axes[axis].count;
  }
  return index;
}

Index Footprint::elements() const {
  Index count = 1;
  for (const Axis& axis : axes) count += times(axis.count - 1, axis.step);
  return count;
}

Indices extents(const Layout& layout, Side side) {
  if (layout.n.empty()) throw std::invalid_argument("n is empty");
  const std::size_t given = layout.spacing(side).embed.size();
  if (given != 0 && given != layout.n.size()) {
    throw std::invalid_argument(
        fmt::format("{}nembed must have as many numbers as n: it has {}, and n has {}",
                    name_of(side)[0], given, layout.n.size()));
  }
  Indices sizes = layout.n;
  if (is_real(layout.type, side == Side::input ? Side::output : Side::input)) {
    sizes.back() = sizes.back() / 2 + 1;
  }
  return sizes;
}

Indices packed_embed(const Layout& layout, Side side) {
  Indices embed = extents(layout, side);
  if (layout.in_place && is_real(layout.type, side)) embed.back() = times(2, embed.back() / 2 + 1);
  return embed;
}

Index packed_distance(const Layout& layout, Side side) {
  const Spacing& spacing = layout.spacing(side);
  const Indices packed = packed_embed(layout, side);
  const Indices& embed = spacing.embed.empty() ? packed : spacing.embed;
  Index distance = times(spacing.stride, std::max(embed.front(), packed.front()));
  for (std::size_t axis = 1; axis < embed.size(); ++axis) distance = times(distance, embed[axis]);
  return distance;
}

Layout spelled_out(Layout layout) {
  for (const Side side : sides) {
    Spacing& spacing = layout.spacing(side);
    if (!spacing.embed.empty()) continue;
    spacing = {packed_embed(layout, side), 1, 0};
    spacing.distance = packed_distance(layout, side);
  }
  return layout;
}

Footprint footprint(const Layout& layout, Side side) {
  const Indices sizes = extents(layout, side);
  const Spacing spacing = spelled_out(layout).spacing(side);
  constexpr const char* names[2][2] = {{"cufftComplex", "cufftReal"},
                                       {"cufftDoubleComplex", "cufftDoubleReal"}};
  const bool real = is_real(layout.type, side);
  const bool wide = is_double(layout.type);
  Footprint result{std::vector<Axis>(sizes.size() + 1), names[wide ? 1 : 0][real ? 1 : 0],
                   (wide ? 8 : 4) * (real ? 1 : 2), real};
  result.axes.front() = {layout.batch, times(spacing.distance, 1)};
  Index step = times(spacing.stride, 1);
  for (std::size_t axis = sizes.size(); axis > 0; --axis) {
    result.axes[axis] = {times(sizes[axis - 1], 1), step};
    if (axis == 1) break;
    if (spacing.embed[axis - 1] < 0) {
      throw std::invalid_argument(fmt::format("{}nembed[{}] is negative, which cannot be drawn",
                                              name_of(side)[0], axis - 1));
    }
    step = times(step, spacing.embed[axis - 1]);
  }
  times(result.points(), layout.batch);
  if (result.elements() > most_elements) refuse_as_too_large();
  return result;
}

const char* name_of(Type type) {
  constexpr const char* names[] = {"C2C", "R2C", "C2R", "Z2Z", "D2Z", "Z2D"};
  return names[static_cast<int>(type)];
}

const char* name_of(Side side) { return side == Side::input ? "input" : "output"; }

}  // namespace fft_layout
