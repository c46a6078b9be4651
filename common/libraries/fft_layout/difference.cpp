#include <fmt/core.h>

#include <algorithm>
#include <fft_layout/difference.hpp>
#include <sys/text.hpp>

#include "captions.hpp"

namespace fft_layout {
namespace {

constexpr int report_columns = 76;

struct Difference {
  std::string argument;
  std::string yours;
  std::string wanted;
  std::string meaning;
  std::optional<Side> side{};
};

// Whether the sides step alike along the axes from `first` to `last`; axis 0 is the batch.
bool step_alike(const Footprint& a, const Footprint& b, std::size_t first, std::size_t last) {
  for (std::size_t axis = first; axis <= last; ++axis) {
    if (a.axes[axis].count > 1 && a.axes[axis].step != b.axes[axis].step) return false;
  }
  return true;
}

// The layouts differ in nothing but their spacing and placement.
void compare_side(const Layout& yours, const Layout& wanted, Side side,
                  std::vector<Difference>& found) {
  const Footprint a = footprint(yours, side);
  const Footprint b = footprint(wanted, side);
  const std::size_t rank = wanted.n.size();
  if (step_alike(a, b, 0, rank)) return;
  const std::string letter(1, name_of(side)[0]);
  const Spacing& given = yours.spacing(side);
  const Spacing right = spelled_out(wanted).spacing(side);
  if (given.embed.empty()) {
    found.push_back(
        {letter + "nembed", "NULL", detail::braced(right.embed),
         fmt::format("With NULL, cuFFT ignores {0}stride and {0}dist, and takes the {1} "
                     "as packed.",
                     letter, name_of(side)),
         side});
    return;
  }
  const auto compare = [&](const std::string& name, Index value, Index should, std::size_t first,
                           std::size_t last, const std::string& meaning) {
    if (value == should || step_alike(a, b, first, last)) return;
    found.push_back({letter + name, std::to_string(value), std::to_string(should), meaning, side});
  };
  for (std::size_t axis = 1; axis < rank; ++axis) {
    compare(fmt::format("nembed[{}]", axis), given.embed[axis], right.embed[axis], 1, axis,
            axis + 1 < rank ? "It is the number of rows in a plane as it is stored."
                            : fmt::format("It is the length of a stored row, padding included, in "
                                          "steps of {}stride elements.",
                                          letter));
  }
  compare("stride", given.stride, right.stride, 1, rank,
          "It is the step from one point of a transform to the next, in elements.");
  compare(
      "dist", given.distance, right.distance, 0, 0,
      fmt::format("It is the step from the start of one {} to the start of the next, in elements.",
                  name_of(side)));
}

std::vector<Difference> compare(const Layout& yours, const Layout& wanted) {
  std::vector<Difference> found;
  const Difference of_plan[] = {{"type", name_of(yours.type), name_of(wanted.type), ""},
                                {"n", detail::braced(yours.n), detail::braced(wanted.n),
                                 "It is the size of one transform, slowest dimension first."},
                                {"batch", std::to_string(yours.batch), std::to_string(wanted.batch),
                                 "It is the number of transforms."}};
  for (const Difference& argument : of_plan) {
    if (argument.yours != argument.wanted) found.push_back(argument);
  }
  if (yours.n.size() != wanted.n.size()) return found;

  Layout corrected{wanted.n, yours.input, yours.output, wanted.type, wanted.batch, yours.in_place};
  const auto compare_sides = [&] {
    std::vector<Difference> of_sides;
    for (const Side side : sides) compare_side(corrected, wanted, side, of_sides);
    return of_sides;
  };
  std::vector<Difference> of_sides = compare_sides();
  corrected.in_place = wanted.in_place;
  if (!of_sides.empty() && compare_sides().empty()) {
    const auto placement = [](const Layout& l) { return l.in_place ? "in place" : "out of place"; };
    of_sides = {{"placement", placement(yours), placement(wanted),
                 "With NULL embeds, real rows are padded in place and packed out of place.",
                 of_sides.front().side}};
  }
  found.insert(found.end(), of_sides.begin(), of_sides.end());
  return found;
}

// Two blocks under their titles: in columns where they fit, and else one above the other.
detail::Lines side_by_side(detail::Lines left, const detail::Lines& right) {
  const auto width_of = [](const detail::Lines& lines) {
    std::size_t width = 0;
    for (const std::string& line : lines) width = std::max(width, line.size());
    return width;
  };
  const std::size_t start = width_of(left) + 4;
  if (start + width_of(right) > report_columns) {
    left.insert(left.end(), right.begin(), right.end());
    return left;
  }
  left.resize(std::max(left.size(), right.size()));
  for (std::size_t i = 0; i < right.size(); ++i) {
    left[i].resize(start, ' ');
    left[i] += right[i];
  }
  return left;
}

detail::Lines arguments_block(const char* title, const Layout& layout) {
  detail::Lines lines = {
      title, fmt::format("  n = {}, batch = {}", detail::braced(layout.n), layout.batch)};
  for (const Side side : sides) lines.push_back("  " + detail::formula_of(layout, side));
  return lines;
}

}  // namespace

std::vector<std::string> differences(const Layout& yours, const Layout& wanted) {
  std::vector<std::string> names;
  for (const Difference& difference : compare(yours, wanted)) names.push_back(difference.argument);
  return names;
}

std::string draw_difference(const Layout& yours, const Layout& wanted) {
  using namespace detail;
  const std::vector<Difference> found = compare(yours, wanted);
  if (found.empty()) return "";
  Lines lines;
  const auto add = [&](const Lines& more) { lines.insert(lines.end(), more.begin(), more.end()); };
  for (const Difference& d : found) {
    const std::string fact =
        fmt::format("{} is {}, and should be {}.", d.argument, d.yours, d.wanted);
    add(sys::wrap(sys::trim(fact + " " + d.meaning), report_columns, 2));
  }
  lines.emplace_back();
  add(side_by_side(arguments_block("yours", yours), arguments_block("wanted", wanted)));

  const auto sided =
      std::find_if(found.begin(), found.end(), [](const Difference& d) { return d.side; });
  const Side side = sided == found.end() ? Side::input : *sided->side;
  const Footprint right = footprint(wanted, side);
  const GridRequest request{natural_width(right), 1, 8, report_columns - 2, &right};
  std::vector<Grid> grids;
  const auto block = [&](const char* whose, const Layout& layout) {
    grids.push_back(make_grid(footprint(layout, side), request));
    Lines drawn = {fmt::format("{} {}", whose, name_of(side))};
    for (const std::string& line : text_of(grids.back(), false)) drawn.push_back("  " + line);
    return drawn;
  };
  lines.emplace_back();
  add(side_by_side(block("your", yours), block("the wanted", wanted)));
  lines.emplace_back();
  add(sys::wrap(legend_of(grids), report_columns));
  return sys::join(lines, "\n");
}

}  // namespace fft_layout
