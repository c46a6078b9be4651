// Mistakes that leave part of the result right, or all of it missing.
#include <algorithm>

#include "mismatch.hpp"

namespace harness::detail {
namespace {

bool is_missing(const SignalMismatch& e, std::size_t i) {
  return e.is_untouched(i) || e.actual[i] == Complex();
}

std::string nothing_done(const SignalMismatch& e) {
  if (e.all([&](std::size_t i) { return e.unwritten[i]; })) {
    return "Nothing was written to the output. Is the transform executed, and into this buffer?";
  }
  if (e.all([&](std::size_t i) { return e.is_untouched(i); })) {
    return "The data is as it came. Is the transform executed, and into this buffer?";
  }
  return e.all([&](std::size_t i) { return is_missing(e, i); }) ? "Every value is zero." : "";
}

// The right rows, `step` values apart. A step below their length cuts each one short.
bool has_row_step(const SignalMismatch& e, std::size_t step) {
  const std::size_t row = e.expected.row_length();
  return step < e.size() && e.all([&](std::size_t i) {
    const std::size_t source = i / step * row + i % step;
    return i % step >= row || source >= e.size() ||
           e.is_close(e.actual[i], e.expected.values[source]);
  });
}

std::string wrong_spacing(const SignalMismatch& e, std::size_t first) {
  const std::size_t row = e.expected.row_length();
  const std::size_t n = e.expected.n.back();
  const std::size_t bins = n / 2 + 1;
  if (e.size() == row || n < 4 || first >= 2 * row) return "";
  for (const std::size_t step : {n, n / 2, bins, 2 * bins}) {
    if (step == row || !has_row_step(e, step)) continue;
    const char* advice = "";
    if (e.expected.holds == Holds::half_spectrum) {
      advice = step < row ? " The half spectrum is cut short: it has n/2+1 bins, not n/2."
                          : " A half spectrum has n/2+1 bins, and the next follows at once.";
    } else if (step == 2 * bins) {
      advice = " That is 2(n/2+1), the padded length of a transform in place.";
    }
    return fmt::format("The {} start {} values apart, and should start {} apart.{}",
                       e.extents.size() == 1 ? "signals" : "rows", step, row, advice);
  }
  return "";
}

std::string rows_cut_short(const SignalMismatch& e, std::size_t first) {
  const std::size_t row = e.expected.row_length();
  const std::size_t n = e.expected.n.back();
  if (first == 0 || first >= row) return "";
  if (!e.all([&](std::size_t i) { return i % row < first ? e.is_right(i) : is_missing(e, i); })) {
    return "";
  }
  if (e.expected.holds == Holds::half_spectrum && first == n / 2) {
    return fmt::format("The half spectrum is cut short: {} points have n/2+1 = {} bins, not {}.", n,
                       row, first);
  }
  return fmt::format("Only the first {} of {} {}s are there.{}", first, row, e.noun(),
                     first == n / 2 + 1 ? " That is n/2+1, the length of a half spectrum." : "");
}

std::string stops_early(const SignalMismatch& e, std::size_t first) {
  const std::size_t length = e.expected.length();
  const std::size_t row = e.expected.row_length();
  const bool rest_missing = e.all([&](std::size_t i) { return is_missing(e, i); }, first);
  if (first == length) {
    return rest_missing ? fmt::format(
                              "Only the first signal of {} was transformed. batch is the number "
                              "of signals.",
                              e.expected.batch)
                        : "The first signal is right, and the second is not. Where does each "
                          "signal start, and does every step cover the whole batch?";
  }
  if (first == 0 || !rest_missing) return "";
  if (first % length == 0) {
    return fmt::format("Only {} of {} signals were transformed. batch is the number of signals.",
                       first / length, e.expected.batch);
  }
  const bool lacks_a_bin =
      e.expected.holds == Holds::half_spectrum && first == e.size() / row * (row - 1);
  return fmt::format(
      "The first {} values are right, and the other {} are missing.{}", first, e.size() - first,
      lacks_a_bin ? " The half spectrum is cut short: it has n/2+1 bins, not n/2." : "");
}

// Wrong within a quarter of the size from an edge, and right everywhere else.
std::string wrapped_around(const SignalMismatch& e) {
  if (e.is_spectrum()) return "";
  int depth = 0;
  const bool only_edges = e.all([&](std::size_t i) {
    if (e.is_right(i)) return true;
    const std::vector<int> place = e.place_of(i);
    int nearest = -1;
    for (std::size_t axis = 0; axis < place.size(); ++axis) {
      const int from_edge = std::min(place[axis], e.extents[axis] - 1 - place[axis]);
      if (from_edge < e.extents[axis] / 4 && (nearest < 0 || from_edge < nearest)) {
        nearest = from_edge;
      }
    }
    depth = std::max(depth, nearest + 1);
    return nearest >= 0 && !is_missing(e, i);
  });
  if (!only_edges) return "";
  return fmt::format(
      "Only samples within {} of an edge are wrong. Has the other side wrapped around? A DFT "
      "treats the signal as a loop, unless it is padded first.",
      depth);
}

}  // namespace

std::string wrong_extent(const SignalMismatch& e) {
  if (e.options.picked_out) return nothing_done(e);
  const std::size_t first = e.first_not([&](std::size_t i) { return e.is_right(i); });
  for (const std::string& cause :
       {nothing_done(e), wrong_spacing(e, first), rows_cut_short(e, first), stops_early(e, first),
        wrapped_around(e)}) {
    if (!cause.empty()) return cause;
  }
  return "";
}

}  // namespace harness::detail
