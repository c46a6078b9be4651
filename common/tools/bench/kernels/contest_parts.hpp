// What the makers of contests share.
#pragma once

#include <dmem/dmem.hpp>

#include "contests.hpp"
#include "cub.hpp"
#include "npp.hpp"
#include "references.hpp"

namespace bench {

template <typename T>
Image<T> random_image(int w, int h, int ch = 1) {
  Image<T> image(w, h, ch);
  fill_random(image);
  return image;
}

// `make(sample)` for the work's type, which is one of the three that the operations take.
template <typename Make>
Contest with_type(const WorkKind& kind, Make make) {
  if (kind.type == "u8") return make(std::uint8_t{});
  return kind.type == "u16" ? make(std::uint16_t{}) : make(float{});
}

// How far apart two right ways of summing in float may end.
template <typename T>
constexpr double rounding = std::is_integral_v<T> ? 1 : 1e-5;

// dmem makes `to` by `run`, and `reference(expected)` makes the right answer. The ceiling is a copy
// that moves as many bytes as reading `from` and writing `to` do.
template <typename In, typename Out, typename Reference>
Contest image_contest(const Image<In>& from, const Image<Out>& to, double tolerance,
                      const char* call, const Work& run, Reference reference) {
  const Image<Out> expected(to.w, to.h, to.ch);
  reference(expected);
  Contest contest = contest_for(to, expected, tolerance);
  contest.contenders = {device_copy((from.bytes() + to.bytes()) / 2), {ours, call, run}};
  return contest;
}

inline Contest with(Contest contest, const Contenders& more) {
  contest.contenders.insert(contest.contenders.end(), more.begin(), more.end());
  return contest;
}

// In operation_contests.cpp.
Contest pointwise_contest(const WorkKind& kind, Size size);
Contest statistics_contest(const WorkKind& kind, Size size);
Contest projection_contest(const WorkKind& kind, Size size);
Contest filter_contest(const WorkKind& kind, Size size);
Contest resize_contest(const WorkKind& kind, Size size);
Contest warp_contest(const WorkKind& kind, Size size);
Contest label_contest(const WorkKind& kind, Size size);
Contest distance_contest(const WorkKind& kind, Size size);

}  // namespace bench
