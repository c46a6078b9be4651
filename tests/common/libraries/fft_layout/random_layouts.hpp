// Seeded layouts of every kind, the same with every compiler.
#pragma once

#include <algorithm>
#include <fft_layout/layout.hpp>
#include <random>

class RandomLayouts {
 public:
  using Index = fft_layout::Index;
  using Indices = fft_layout::Indices;
  using Layout = fft_layout::Layout;
  using Side = fft_layout::Side;
  using Type = fft_layout::Type;

  // The type is types[seed % 6], and every 36 seeds in a row have each rank and placement. cuFFT
  // accepts the layout, and it is free of problems.
  static Layout sound(unsigned seed) { return RandomLayouts(seed).make(); }

  // The same with one argument made small, zero, negative or NULL, which may or may not do harm.
  static Layout disturbed(unsigned seed) {
    RandomLayouts random(seed);
    Layout layout = random.make();
    fft_layout::Spacing& spacing = random.below(2) == 0 ? layout.input : layout.output;
    const Index choice = random.below(8);
    const Index value = random.below(5) - 1;
    if (choice == 0) layout.batch = value;
    if (choice == 1) spacing.embed.clear();
    if (choice == 2 || choice == 3) spacing.stride = value;
    if (choice == 4 || choice == 5) spacing.distance = value;
    if (choice >= 6 && !spacing.embed.empty()) {
      const Index axis = random.below(static_cast<Index>(spacing.embed.size()));
      spacing.embed[axis] = axis == 0 ? value : std::max(value, Index{1});
    }
    return layout;
  }

  // Tiny, accepted by cuFFT, and spaced with no care for overlap.
  static Layout tangled(unsigned seed) {
    RandomLayouts random(seed);
    Layout layout = random.make();
    for (Index& size : layout.n) size = 1 + random.below(4);
    for (const Side side : fft_layout::sides) {
      Indices embed = fft_layout::extents(layout, side);
      for (Index& size : embed) size += random.below(3);
      layout.spacing(side) = {embed, 1 + random.below(3), 1 + random.below(24)};
    }
    return layout;
  }

 private:
  explicit RandomLayouts(unsigned seed) : seed_(seed), engine_(seed) {}

  Index below(Index limit) { return static_cast<Index>(engine_() % limit); }

  Layout make() {
    // Few sizes, because a GPU takes long over each new one.
    const std::vector<Indices> sizes[] = {
        {{8}, {13}, {15}, {30}}, {{5, 8}, {8, 13}, {6, 5}}, {{3, 5, 8}, {6, 3, 5}}};
    const std::vector<Indices>& choices = sizes[seed_ / 6 % 3];
    Layout layout;
    layout.type = fft_layout::types[seed_ % 6];
    layout.in_place = seed_ / 18 % 2 == 1;
    layout.n = choices[below(static_cast<Index>(choices.size()))];
    layout.batch = 1 + below(4);
    const Type type = layout.type;
    const bool from_real = type == Type::r2c || type == Type::d2z;
    const bool is_complex = type == Type::c2c || type == Type::z2z;
    Indices half = layout.n;
    if (!is_complex) half.back() = half.back() / 2 + 1;

    fft_layout::Spacing& spectrum = from_real ? layout.output : layout.input;
    fft_layout::Spacing& signal = from_real ? layout.input : layout.output;
    if (below(7) == 0) {  // NULL embeds, and numbers for cuFFT to ignore
      layout.input = {{}, 1 + below(3), below(9)};
      layout.output = {{}, 1 + below(3), below(9)};
    } else if (!layout.in_place) {
      spectrum = spacing(half, layout.batch, true);
      signal = spacing(layout.n, layout.batch, true);
      // Sliding windows.
      if ((is_complex || from_real) && below(6) == 0) layout.input.distance = 1 + below(3);
    } else {
      signal = spectrum = spacing(half, layout.batch, is_complex);
      if (!is_complex) {
        signal.embed.back() *= 2;
        signal.distance *= 2;
      }
    }
    return layout;
  }

  // Batches one after another, side by side as tiles, or interleaved as channels.
  fft_layout::Spacing spacing(const Indices& shape, Index batch, bool strided) {
    fft_layout::Spacing result{shape, strided ? 1 + below(5) / 2 : 1, 0};
    for (Index& size : result.embed) size += below(2) * below(4);
    const Index arrangement = below(strided ? 3 : 2);
    if (arrangement == 0) {
      result.distance = result.stride;
      for (const Index size : result.embed) result.distance *= size;
      result.distance += below(4);
    } else if (arrangement == 1) {
      result.distance = result.embed.back() * result.stride;
      result.embed.back() *= batch;
    } else {
      result.distance = 1 + below(2);
      result.stride = result.distance * batch + below(2);
    }
    if (shape.size() > 1 && below(4) == 0) result.embed.front() = 1;  // which is ignored
    return result;
  }

  unsigned seed_;
  std::mt19937 engine_;
};
