#include "collisions.hpp"

#include <algorithm>
#include <tuple>

#include "sums.hpp"

namespace fft_layout::detail {
namespace {

Point point_of(const Footprint& footprint, const Indices& counters) {
  Point point{counters.front(), 0};
  for (std::size_t axis = 1; axis < footprint.axes.size(); ++axis) {
    point.number = point.number * footprint.axes[axis].count + counters[axis];
  }
  return point;
}

// A point of `a` and one of `b` that share a byte, and whose counters differ on the axis `apart`.
// Pairs in which b's counter is the larger one may be missed: ask again the other way round.
//
// Each axis has two terms. Where both sides take the same step, only the lead of a's counter over
// b's matters, which spares the search every pair that merely repeats another further on.
std::optional<Collision> find_collision(const Footprint& a, const Footprint& b, std::size_t apart) {
  const std::size_t axes = a.axes.size();
  std::vector<Term> terms;
  for (std::size_t axis = 0; axis < axes; ++axis) {
    const Index a_bytes = a.axes[axis].step * a.element_bytes;
    const Index b_bytes = b.axes[axis].step * b.element_bytes;
    const Index b_last = b.axes[axis].count - 1;
    const bool is_lead = a_bytes == b_bytes;
    const Index least = is_lead ? -b_last : 0;
    terms.push_back({axis == apart ? 1 : least, a.axes[axis].count - 1, a_bytes});
    terms.push_back({0, is_lead ? 0 : b_last, -b_bytes});
  }
  const int unit = std::min(a.element_bytes, b.element_bytes);  // either half of a complex number
  terms.push_back({1 - b.element_bytes / unit, a.element_bytes / unit - 1, unit});

  std::optional<Collision> found;
  find_sum(terms, 0, [&](const Indices& counters) {
    Indices in_a(axes);
    Indices in_b(axes);
    for (std::size_t axis = 0; axis < axes; ++axis) {
      in_a[axis] = std::max(counters[2 * axis], Index{0});
      in_b[axis] = std::max(counters[2 * axis + 1], -counters[2 * axis]);
    }
    if (in_a[apart] != in_b[apart]) found = {point_of(a, in_a), point_of(b, in_b)};
    return found.has_value();
  });
  return found;
}

std::optional<Collision> find_across_rows(const Footprint& input, const Footprint& output) {
  for (std::size_t axis = 0; axis + 1 < input.axes.size(); ++axis) {
    if (auto found = find_collision(input, output, axis)) return found;
    if (auto found = find_collision(output, input, axis)) return {{found->second, found->first}};
  }
  return std::nullopt;
}

// The first two rows or planes of the first signals, where the plainest example is to be found.
Footprint start_of(Footprint footprint, Index batches) {
  std::vector<Axis>& axes = footprint.axes;
  axes[0].count = std::min(axes[0].count, batches);
  if (axes.size() > 2) axes[1].count = std::min(axes[1].count, Index{2});
  return footprint;
}

}  // namespace

std::vector<Point> points_at(const Footprint& footprint, Index element) {
  std::vector<Term> terms;
  terms.reserve(footprint.axes.size());
  for (const Axis& axis : footprint.axes) terms.push_back({0, axis.count - 1, axis.step});
  std::vector<Point> points;
  find_sum(terms, element, [&](const Indices& counters) {
    points.push_back(point_of(footprint, counters));
    return points.size() == 2;
  });
  std::sort(points.begin(), points.end(), [](const Point& a, const Point& b) {
    return std::tie(a.batch, a.number) < std::tie(b.batch, b.number);
  });
  return points;
}

std::optional<Collision> find_shared(const Footprint& footprint) {
  for (const Footprint& part : {start_of(footprint, 1), start_of(footprint, 2), footprint}) {
    for (std::size_t axis = 0; axis < part.axes.size(); ++axis) {
      if (const auto found = find_collision(part, part, axis))
        return {{found->second, found->first}};
    }
  }
  return std::nullopt;
}

std::optional<Collision> find_overwritten(const Footprint& input, const Footprint& output) {
  for (const Index batches : {1, 2}) {
    if (auto found = find_across_rows(start_of(input, batches), start_of(output, batches))) {
      return found;
    }
  }
  return find_across_rows(input, output);
}

}  // namespace fft_layout::detail
