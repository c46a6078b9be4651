#include "io/array.hpp"

#include <algorithm>

namespace img {
namespace {

enum Axis { time_axis, slice_axis, channel_axis, row_axis, column_axis };

}  // namespace

bool ArrayOrder::are_valid(std::string_view axes) {
  return std::all_of(axes.begin(), axes.end(), [&](char axis) {
    return letters.find(axis) != std::string_view::npos && axes.find(axis) == axes.rfind(axis);
  });
}

ArrayOrder::ArrayOrder(std::string axes, const std::vector<std::int64_t>& sides)
    : axes_(std::move(axes)) {
  for (std::size_t i = sides.size(); i-- > 0;) {
    if (sides[i] < 1 || sides[i] > INT32_MAX) {
      throw std::runtime_error("an array with a side of " + std::to_string(sides[i]) +
                               " is no picture");
    }
    if (sample_count_ > static_cast<std::uint64_t>(INT64_MAX / sides[i])) refuse_too_little_data();
    const std::size_t axis = letters.find(axes_[i]);
    sides_[axis] = sides[i];
    strides_[axis] = sample_count_;
    sample_count_ *= sides[i];
  }
}

Shape ArrayOrder::shape(SampleType type) const {
  const std::int64_t planes =
      std::int64_t{sides_[time_axis]} * sides_[slice_axis] * sides_[channel_axis];
  return {sides_[column_axis], sides_[row_axis], planes, type,
          sides_[slice_axis],  sides_[time_axis]};
}

std::uint64_t ArrayOrder::index_of(const Position& at) const {
  std::uint64_t index = 0;
  for (std::size_t axis = 0; axis < at.size(); ++axis) index += at[axis] * strides_[axis];
  return index;
}

int ArrayOrder::plane_at(const Position& at) const {
  return (at[time_axis] * sides_[slice_axis] + at[slice_axis]) * sides_[channel_axis] +
         at[channel_axis];
}

void ArrayOrder::read(const Raster& raster,
                      const std::function<Window(std::uint64_t)>& load) const {
  const Selection& part = raster.selection();
  const Interval wanted[] = {part.frames, part.slices, part.channels, part.rows, part.columns};
  const std::size_t fastest = letters.find(axes_.back());
  Position at{};
  for (std::size_t axis = 0; axis < at.size(); ++axis) at[axis] = wanted[axis].first;
  const auto advance = [&] {
    for (auto letter = axes_.rbegin(); letter != axes_.rend(); ++letter) {
      const std::size_t axis = letters.find(*letter);
      if (++at[axis] < wanted[axis].end()) return true;
      at[axis] = wanted[axis].first;
    }
    return false;
  };
  Window window;
  do {
    const std::uint64_t index = index_of(at);
    if (index >= window.first + window.count) window = load(index);
    Run run{at[row_axis], at[column_axis], 1, plane_at(at), 1};
    // A run can hold several pixels or several channels, but not several of any other axis.
    if (fastest == column_axis || fastest == channel_axis) {
      const int count = std::min<std::uint64_t>(wanted[fastest].end() - at[fastest],
                                                window.first + window.count - index);
      (fastest == column_axis ? run.pixels : run.channels) = count;
      at[fastest] += count - 1;
    }
    raster.put(run, window.samples + (index - window.first) * raster.sample_bytes());
  } while (advance());
}

}  // namespace img
