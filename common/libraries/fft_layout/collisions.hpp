// Which points are at an element, and whether two meet at one.
#pragma once

#include <fft_layout/layout.hpp>
#include <optional>

namespace fft_layout::detail {

struct Point {
  Index batch;
  Index number;
};

// No more than two of those at `element`, the earlier first.
std::vector<Point> points_at(const Footprint& footprint, Index element);

struct Collision {
  Point first;
  Point second;
};

// Two points of one side at the same element.
std::optional<Collision> find_shared(const Footprint& footprint);

// A point of the input, and one of another row of the output that lands on it in place.
std::optional<Collision> find_overwritten(const Footprint& input, const Footprint& output);

}  // namespace fft_layout::detail
