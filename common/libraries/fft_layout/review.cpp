#include <fmt/core.h>

#include <algorithm>
#include <fft_layout/review.hpp>
#include <limits>

#include "collisions.hpp"

namespace fft_layout {
namespace {

using detail::Point;

std::string in_words(Point point) {
  return fmt::format("point {} of signal {}", point.number, point.batch);
}

void review_embeds(const Layout& layout, Review& found) {
  for (const Side side : sides) {
    const Indices& embed = layout.spacing(side).embed;
    const Indices sizes = extents(layout, side);
    for (const std::size_t axis : short_embeds(layout, side)) {
      found.problems.push_back(
          {Problem::Kind::overlap,
           fmt::format("{}nembed[{}] is {}, and must hold the {} points that the {} has in that "
                       "dimension. cuFFT says nothing, and lets the {} run into each other.",
                       name_of(side)[0], axis, embed[axis], sizes[axis], name_of(side),
                       axis + 1 == embed.size() ? "rows" : "planes")});
    }
  }
}

void review_sharing(const Footprint& input, const Footprint& output, Review& found) {
  const auto sentence = [](const Footprint& side, const detail::Collision& pair, const char* name) {
    return fmt::format("{}[{}] is both {} and {}.", name,
                       side.index_of(pair.first.batch, pair.first.number), in_words(pair.first),
                       in_words(pair.second));
  };
  if (const auto pair = detail::find_shared(output)) {
    found.problems.push_back(
        {Problem::Kind::overlap,
         sentence(output, *pair, "output") +
             " One result is lost, and cuFFT says nothing. Check odist, ostride "
             "and onembed."});
  }
  const auto pair = detail::find_shared(input);
  if (pair && output.is_real) {
    found.problems.push_back({Problem::Kind::overlap,
                              sentence(input, *pair, "input") +
                                  " A transform to real samples may overwrite its input, so no two "
                                  "points can share an element."});
  } else if (pair) {
    found.notes.push_back(sentence(input, *pair, "input") +
                          " Out of place, inputs may overlap, as sliding windows do.");
  }
}

void review_placement(const Footprint& input, const Footprint& output, Review& found) {
  const auto pair = detail::find_overwritten(input, output);
  if (!pair) return;
  found.problems.push_back(
      {Problem::Kind::in_place,
       fmt::format("In place, the result for {} lands on input[{}], which is {} and may not have "
                   "been read yet. {}",
                   in_words(pair->second), input.index_of(pair->first.batch, pair->first.number),
                   in_words(pair->first),
                   input.is_real || output.is_real
                       ? "Each real row needs the room of its n/2+1 complex numbers, and must "
                         "start at the same byte as they do."
                       : "Give both sides one layout with no overlap, or use two buffers.")});
}

void add_notes(const Layout& layout, Review& found) {
  Index largest = std::max(layout.batch, *std::max_element(layout.n.begin(), layout.n.end()));
  const Layout meant = spelled_out(layout);
  for (const Side side : sides) {
    const Spacing& given = layout.spacing(side);
    const Spacing& used = meant.spacing(side);
    if (given.stride != used.stride || (given.distance != used.distance && given.distance != 0)) {
      found.notes.push_back(fmt::format(
          "The embeds are NULL, so cuFFT ignores {0}stride = {1} and {0}dist = {2}, and takes "
          "the {3} as packed.",
          name_of(side)[0], given.stride, given.distance, name_of(side)));
    }
    largest = std::max({largest, given.stride, given.distance});
    for (const Index size : given.embed) largest = std::max(largest, size);
  }
  if (!layout.in_place && footprint(layout, Side::output).is_real) {
    found.notes.emplace_back("A transform to real samples may overwrite its input.");
  }
  if (largest > std::numeric_limits<int>::max()) {
    found.notes.push_back(
        fmt::format("{} does not fit in an int, so this needs cufftMakePlanMany64.", largest));
  }
}

}  // namespace

Review review(const Layout& layout) {
  for (const Side side : sides) extents(layout, side);  // throws for an embed of the wrong length
  if (const auto rank = static_cast<Index>(layout.n.size()); !is_valid_rank(rank)) {
    return {{{Problem::Kind::refused, fmt::format("rank is {}, and must be 1, 2 or 3.", rank)}},
            {}};
  }
  Review found;
  for (const Refusal& refusal : refusals(layout)) {
    found.problems.push_back({Problem::Kind::refused, refusal.reason + "."});
  }
  if (!found.accepted()) return found;

  const Footprint input = footprint(layout, Side::input);
  const Footprint output = footprint(layout, Side::output);
  review_embeds(layout, found);
  if (found.problems.empty()) review_sharing(input, output, found);
  if (layout.in_place) review_placement(input, output, found);
  add_notes(layout, found);
  return found;
}

}  // namespace fft_layout
