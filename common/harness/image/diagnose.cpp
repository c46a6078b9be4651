#include "diagnose.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mismatch.hpp"

namespace harness::detail {
namespace {

std::string nothing_done(const ImageMismatch& e) {
  if (e.all([&](Sample s) { return e.is_poison(s); })) return "Nothing was written to the output.";
  if (e.all([&](Sample s) { return e.is_input(s); })) return "The output is the input, unchanged.";
  if (e.size() > 3 && e.all([&](Sample s) { return e.actual(s) == 0; })) {
    return "The output is all zeros.";
  }
  return "";
}

// A pitch in bytes, added to a pointer to wider samples, oversteps by the sample's size.
std::string rows_overstepped(const ImageMismatch& e) {
  const int step = static_cast<int>(e.of.sample_bytes);
  if (step == 1 || e.height <= step ||
      !e.all([&](Sample s) { return e.is_poison(s) == (s.y % step != 0); })) {
    return "";
  }
  return fmt::format(
      "Only every {0}{1} row was written. Is a pitch in bytes being added to a pointer to {0}-byte "
      "samples?",
      step, step == 2 ? "nd" : "th");
}

// A count of pixels or of samples was taken for a count of bytes.
std::string counted_in_wrong_unit(const ImageMismatch& e) {
  if (e.width < 4) return "";
  // The work stops after `bytes`, which may be in the middle of a sample.
  const auto stops_after = [&](std::size_t bytes, const std::function<std::size_t(Sample)>& place) {
    return e.all([&](Sample s) {
      const std::size_t start = place(s) * e.of.sample_bytes;
      if (start >= bytes) return e.is_untouched(s);
      return start + e.of.sample_bytes > bytes || !e.is_wrong(s);
    });
  };
  const std::size_t pixel_bytes = e.of.sample_bytes * e.channels;
  for (const std::size_t unit : {pixel_bytes, e.of.sample_bytes}) {
    if (unit == 1) continue;
    const char* units = unit == pixel_bytes ? "pixels" : "samples";
    const std::size_t per_row = e.width * pixel_bytes / unit;
    if (stops_after(per_row, [&](Sample s) { return e.column(s); })) {
      return fmt::format(
          "Only the first 1/{} of each row was written. Is a width in {} where bytes are wanted?",
          unit, units);
    }
    if (stops_after(per_row * e.height, [&](Sample s) { return e.index(s); })) {
      return fmt::format(
          "Only the first 1/{} of the image was written. Is a size in {} where bytes are wanted?",
          unit, units);
    }
  }
  return "";
}

std::string channels_mixed_up(const ImageMismatch& e) {
  for (int to = 0; to < e.channels; ++to) {
    for (int from = 0; from < e.channels; ++from) {
      if (to == from) continue;
      const auto copied = [&](Sample s) { return Sample{s.x, s.y, s.c == to ? from : s.c}; };
      const auto swapped = [&](Sample s) { return s.c == from ? Sample{s.x, s.y, to} : copied(s); };
      if (e.is_moved(swapped)) return fmt::format("Channels {} and {} are swapped.", to, from);
      if (e.is_moved(copied)) {
        return fmt::format(
            "Channel {} is a copy of channel {}. Was a sample overwritten before it was read?", to,
            from);
      }
    }
  }
  return "";
}

std::string unwritten_part(const ImageMismatch& e) {
  if (!e.all([&](Sample s) { return !e.is_wrong(s) || e.is_untouched(s); })) return "";
  for (int c = 0; c < e.channels && e.channels > 1; ++c) {
    if (e.wrong_just_in([&](Sample s) { return s.c == c; })) {
      const bool poisoned = e.all([&](Sample s) { return !e.is_wrong(s) || e.is_poison(s); });
      return fmt::format("Channel {} was never written{}; the others are right.", c,
                         poisoned ? "" : ", or was copied unchanged");
    }
  }
  // The corner that is right, measured along the first row and then downwards.
  const int columns = static_cast<int>(std::min<std::size_t>(
      e.width, e.first([&](Sample s) { return s.y == 0 && e.is_wrong(s); }) / e.channels));
  const int rows = e.sample(e.first([&](Sample s) { return s.x < columns && e.is_wrong(s); })).y;
  const auto is_beyond = [&](Sample s) { return s.x >= columns || s.y >= rows; };
  if (columns > 0 && rows > 0 && e.wrong_just_in(is_beyond) &&
      e.all([&](Sample s) { return !is_beyond(s) || e.is_untouched(s); })) {
    if (rows == 1 && columns == e.width && e.height > 2) {
      return std::string("Only row 0 was written. ") + launch_terms.one_row_advice;
    }
    const char* edges = "right and bottom edges were";
    if (rows == e.height) edges = "right edge was";
    if (columns == e.width) edges = "bottom edge was";
    return fmt::format(
        "The {} never written: only {}x{} of {}x{} pixels are. Does the {} or the copy cover the "
        "whole image, rounded up, with width and height the right way round?",
        edges, columns, rows, e.width, e.height, launch_terms.extent);
  }
  if (e.wrong_just_in([&](Sample s) { return s.x == 0 || s.y == 0; })) {
    return "The top and left edges were never written. Coordinates start at 0.";
  }
  return "";
}

std::string misplaced(const ImageMismatch& e) {
  if (e.is_moved([&](Sample s) { return Sample{s.x, e.height - 1 - s.y, s.c}; })) {
    return "The picture is upside down.";
  }
  if (e.is_moved([&](Sample s) { return Sample{e.width - 1 - s.x, s.y, s.c}; })) {
    return "The picture is mirrored left to right.";
  }
  if (std::min(e.width, e.height) < 4) return "";
  if (e.is_moved([](Sample s) {
        return Sample{s.x, 0, s.c};
      }) &&
      !e.all([&](Sample s) {
        return e.actual(s) == e.actual({0, 0, s.c});
      })) {
    return "Every row is a copy of row 0. Has y been left out?";
  }
  // Read with x * height + y, and written with it.
  const auto read_by_column = [&](Sample s) {
    const int pixel = s.x * e.height + s.y;
    return Sample{pixel % e.width, pixel / e.width, s.c};
  };
  const auto written_by_column = [&](Sample s) {
    const int pixel = s.y * e.width + s.x;
    return Sample{pixel / e.height, pixel % e.height, s.c};
  };
  if (e.is_moved([](Sample s) {
        return Sample{s.y, s.x, s.c};
      }) ||
      e.is_moved(read_by_column) || e.is_moved(written_by_column)) {
    return "The picture is transposed. Have x and y changed places?";
  }
  for (const int dy : {0, 1, -1, 2, -2}) {
    for (const int dx : {0, 1, -1, 2, -2}) {
      if (e.is_moved([&](Sample s) { return Sample{s.x - dx, s.y - dy, s.c}; })) {
        return fmt::format("The picture is shifted by {} in x and {} in y.", dx, dy);
      }
    }
  }
  return "";
}

std::string scattered_gaps(const ImageMismatch& e) {
  if (!e.all([&](Sample s) { return !e.is_wrong(s) || e.is_poison(s); })) return "";
  return "The wrong pixels were never written; all others are right.";
}

}  // namespace

LaunchTerms launch_terms = cuda_terms;

std::string diagnose(const Comparison& comparison) {
  const ImageMismatch mismatch(comparison);
  for (const auto pattern : {nothing_done, rows_overstepped, counted_in_wrong_unit,
                             channels_mixed_up, wrong_row_step_in_place, unwritten_part, misplaced,
                             wrong_row_step, wrong_pixel_step, scattered_gaps}) {
    if (std::string cause = pattern(mismatch); !cause.empty()) return cause;
  }
  return "";
}

}  // namespace harness::detail
