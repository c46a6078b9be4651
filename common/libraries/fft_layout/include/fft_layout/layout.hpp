// The arguments of cufftPlanMany, and the elements that they select. Host code only.
#pragma once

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
};

// One term of the index formula: a counter from 0 to count - 1, times `step` elements.
struct Axis {
  Index count;
  Index step;
};

// The elements of one side. Point number p of a signal is the p-th with the last dimension fastest.
struct Footprint {
  std::vector<Axis> axes;  // the batch, then the dimensions from slowest to fastest
  const char* element;     // "cufftComplex"
  int element_bytes;
  bool is_real;

  Index batches() const { return axes.front().count; }
  Index points() const;  // in each signal
  Index index_of(Index batch, Index point) const;

  // The smallest buffer that holds them all.
  Index elements() const;
  Index bytes() const { return elements() * element_bytes; }
};

// For a layout that cuFFT accepts; see <fft_layout/review.hpp>. Throws for a negative embed.
Footprint footprint(const Layout& layout, Side side);

// The points of one signal on that side: n, but n/2+1 last for the spectrum of real samples.
Indices extents(const Layout& layout, Side side);

// The embed that leaves no gaps, but for the padding of real rows in place; and the distance at
// which one signal follows another, given the side's own embed and stride.
Indices packed_embed(const Layout& layout, Side side);
Index packed_distance(const Layout& layout, Side side);

// The same layout, with the embed, stride and distance that NULL embeds stand for written out.
Layout spelled_out(Layout layout);

const char* name_of(Type type);  // "C2C"
const char* name_of(Side side);  // "input"

}  // namespace fft_layout
