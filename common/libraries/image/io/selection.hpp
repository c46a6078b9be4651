// The part of a file's stack that the caller asked for.
#pragma once

#include <img/reader.hpp>

namespace img {

struct Interval {
  int first = 0;
  int count = 1;

  int end() const { return first + count; }
  bool contains(int index) const { return index >= first && index < end(); }

  // Its count is 0 or less if the two do not meet.
  Interval overlap(const Interval& other) const {
    const int start = first > other.first ? first : other.first;
    return {start, (end() < other.end() ? end() : other.end()) - start};
  }
};

struct Selection {
  Interval columns, rows, channels, slices, frames;

  static Selection all_of(const Description& whole) {
    return {{0, whole.width},
            {0, whole.height},
            {0, whole.channels_per_slice()},
            {0, whole.depth},
            {0, whole.time_points}};
  }

  int planes() const { return channels.count * slices.count * frames.count; }
};

// Refuses a choice that the file does not offer.
Selection choose(const Description& whole, const ReadOptions& options);

// The description of that part, whose metadata is that of its own channels and position.
Description describe_part(const Description& whole, const Selection& part);

// `what` is the option's name, such as "page".
void check_choice(const char* what, int chosen, int count);

// For a format whose pictures are separate: the one that `page` or `series` chooses.
int choose_picture(const ReadOptions& options, int count);

}  // namespace img
