// Recognises a wrong step from row to row, or from pixel to pixel. Many other mistakes also leave
// just the first row or pixel right, so the missing values must turn up somewhere else.
#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>
#include <vector>

#include "mismatch.hpp"

namespace harness::detail {
namespace {

// A run of this many samples, most of them different, does not turn up by chance.
constexpr std::size_t run_size = 8;
constexpr std::size_t least_distinct_values = 5;
constexpr int most_rows_traced = 48;
constexpr std::size_t longest_pixel_step = 16;  // in samples
constexpr std::size_t longest_padding = 2048;   // in samples

// Values that differ by less than the tolerance count as one.
bool is_varied(const ImageMismatch& e, std::vector<double> values) {
  std::sort(values.begin(), values.end());
  const auto end = std::unique(values.begin(), values.end(),
                               [&](double a, double b) { return is_close(e.of, a, b); });
  return static_cast<std::size_t>(end - values.begin()) >= least_distinct_values;
}

// Where the expected run that starts at `start` is in the answer, if that is somewhere else.
std::optional<std::size_t> trace_run(const ImageMismatch& e, std::size_t start) {
  const double* run = &e.of.expected.samples[start];
  if (!is_varied(e, {run, run + run_size})) return std::nullopt;
  const auto find = [&](const std::vector<double>& samples, std::size_t from) {
    const double* end = samples.data() + samples.size();
    return static_cast<std::size_t>(
        std::search(samples.data() + from, end, run, run + run_size,
                    [&](double a, double b) { return is_close(e.of, a, b); }) -
        samples.data());
  };
  const bool is_unique =
      find(e.of.expected.samples, 0) == start && find(e.of.expected.samples, start + 1) == e.size();
  const std::size_t found = find(e.of.actual.samples, 0);
  if (!is_unique || found == e.size() || found == start) return std::nullopt;
  return found;
}

// What has become of the rows other than `anchor`, or nothing if they cannot be found.
std::string describe_row_displacement(const ImageMismatch& e, int anchor) {
  if (e.row_size() < run_size) return "";
  std::set<std::ptrdiff_t> moves;
  for (int distance = 1; distance < std::min(e.height, most_rows_traced); ++distance) {
    const std::size_t row = std::abs(anchor - distance) * e.row_size();
    const std::size_t last = e.row_size() - run_size;
    for (const std::size_t start : {row, row + last / 2, row + last}) {
      if (const auto found = trace_run(e, start)) {
        moves.insert(static_cast<std::ptrdiff_t>(*found) - static_cast<std::ptrdiff_t>(start));
      }
    }
  }
  // A wrong step moves each row further than the one before.
  if (moves.size() < (e.height > 3 ? 2u : 1u)) return "";
  const bool whole_rows = std::all_of(moves.begin(), moves.end(), [&](std::ptrdiff_t move) {
    return std::abs(move) % e.row_size() == 0;
  });
  return whole_rows ? "are at the wrong height" : "slide sideways";
}

// Whether every `actual_step`th sample of row 0 is the `expected_step`th that was expected.
bool is_resampled(const ImageMismatch& e, std::size_t actual_step, std::size_t expected_step) {
  std::vector<double> values;
  for (std::size_t i = 1; i * std::max(actual_step, expected_step) < e.row_size(); ++i) {
    values.push_back(e.of.expected.samples[i * expected_step]);
    if (!is_close(e.of, e.of.actual.samples[i * actual_step], values.back())) return false;
  }
  // A ramp that is too steep looks just like one that is sampled too sparsely.
  return is_varied(e, values) && !std::is_sorted(values.begin(), values.end()) &&
         !std::is_sorted(values.rbegin(), values.rend());
}

// For each expected channel, the channel of the input that it copies. Empty if one copies none.
std::vector<int> channel_sources(const ImageMismatch& e) {
  std::vector<int> sources;
  for (int to = 0; to < e.channels; ++to) {
    const auto is_source = [&](int from) {
      return e.all([&](Sample s) {
        return s.c != to || e.of.expected.at(s.x, s.y, to) == e.of.input.at(s.x, s.y, from);
      });
    };
    int from = 0;
    while (from < e.channels && !is_source(from)) ++from;
    if (from == e.channels) return {};
    sources.push_back(from);
  }
  return sources;
}

// Whether the answer is what comes of reordering channels in place as if rows were packed, when
// they are `pitch` samples apart.
bool is_reordered_as_packed(const ImageMismatch& e, const std::vector<int>& sources,
                            std::size_t pitch) {
  return e.all([&](Sample s) {
    const std::size_t offset = s.y * pitch + e.column(s);
    if (offset >= e.size()) return e.is_input(s);
    const std::size_t from = offset - offset % e.channels + sources[offset % e.channels];
    const bool from_padding = from % pitch >= e.row_size();
    return from_padding ||
           e.actual(s) == e.of.input.samples[from / pitch * e.row_size() + from % pitch];
  });
}

}  // namespace

// In place, no row moves, so there is none to trace.
std::string wrong_row_step_in_place(const ImageMismatch& e) {
  if (!e.has_input() || e.height < 2 || e.row_size() < run_size) return "";
  // Work that stops cleanly between two rows is more likely a launch that is too short.
  const int first_wrong_row = e.sample(e.first([&](Sample s) { return e.is_wrong(s); })).y;
  if (e.all([&](Sample s) { return s.y < first_wrong_row || e.is_input(s); })) return "";

  const std::vector<int> sources = channel_sources(e);
  for (std::size_t padding = 1; !sources.empty() && padding <= longest_padding; ++padding) {
    if (!is_reordered_as_packed(e, sources, e.row_size() + padding)) continue;
    return "Row 0 is right, and the work falls out of step in later rows and stops short. " +
           e.of.options.row_step_advice;
  }
  return "";
}

std::string wrong_row_step(const ImageMismatch& e) {
  for (const int anchor : {0, e.height - 1}) {
    if (e.height < 2 || e.wrong_share([&](Sample s) { return s.y == anchor; }) > 0 ||
        e.wrong_share([&](Sample s) { return s.y != anchor; }) <= 0.5) {
      continue;
    }
    if (const std::string displacement = describe_row_displacement(e, anchor);
        !displacement.empty()) {
      return fmt::format("{} {}. {}",
                         anchor == 0 ? "Row 0 is right and later rows"
                                     : "The bottom row is right and the rows above",
                         displacement, e.of.options.row_step_advice);
    }
  }
  return "";
}

std::string wrong_pixel_step(const ImageMismatch& e) {
  if (e.is_wrong({0, 0, 0}) || e.wrong_share([](Sample s) { return s.y == 0; }) <= 0.5) return "";
  for (std::size_t actual_step = 1; actual_step <= longest_pixel_step; ++actual_step) {
    for (std::size_t expected_step = 1; expected_step <= longest_pixel_step; ++expected_step) {
      if (actual_step == expected_step || !is_resampled(e, actual_step, expected_step)) continue;
      return "The first pixel is right and later ones drift. " +
             (e.channels == 1 ? "How far apart are the pixels that you read?"
                              : fmt::format("Is the step from one pixel to the next {} bytes?",
                                            e.of.sample_bytes * e.channels));
    }
  }
  return "";
}

}  // namespace harness::detail
