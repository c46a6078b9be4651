// Units of length and time, which Quantity, ImageJ and OME each spell in their own way.
#pragma once

#include <string>
#include <string_view>

namespace img {

struct UnitNames {
  std::string_view ours, ome, imagej;
  double centimetres;  // 0 for a time
};

// By any of its spellings. Null if it is unknown.
const UnitNames* find_unit(std::string_view name);

// An unknown unit keeps its name.
std::string our_unit_name(std::string_view name);

// 0 unless it is a known length.
double centimetres_in(std::string_view name);

}  // namespace img
