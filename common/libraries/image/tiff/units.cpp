#include "tiff/units.hpp"

namespace img {

const UnitNames* find_unit(std::string_view name) {
  static constexpr UnitNames units[] = {
      {"pm", "pm", "pm", 1e-10},    {"angstrom", "\u00c5", "\u00c5", 1e-8},
      {"nm", "nm", "nm", 1e-7},     {"um", "\u00b5m", "micron", 1e-4},
      {"mm", "mm", "mm", 0.1},      {"cm", "cm", "cm", 1},
      {"m", "m", "m", 100},         {"km", "km", "km", 1e5},
      {"inch", "in", "inch", 2.54}, {"ps", "ps", "ps", 0},
      {"ns", "ns", "ns", 0},        {"us", "\u00b5s", "usec", 0},
      {"ms", "ms", "ms", 0},        {"s", "s", "sec", 0},
      {"min", "min", "min", 0},     {"h", "h", "hour", 0},
      {"d", "d", "day", 0}};
  constexpr std::string_view synonyms[][2] = {
      {"microns", "um"},  {"micrometer", "um"}, {"\u03bcm", "um"}, {"nanometer", "nm"},
      {"meter", "m"},     {"inches", "inch"},   {"msec", "ms"},    {"seconds", "s"},
      {"minutes", "min"}, {"hr", "h"},          {"hours", "h"}};
  for (const auto& [synonym, ours] : synonyms) {
    if (name == synonym) name = ours;
  }
  for (const UnitNames& unit : units) {
    if (name == unit.ours || name == unit.ome || name == unit.imagej) return &unit;
  }
  return nullptr;
}

std::string our_unit_name(std::string_view name) {
  const UnitNames* unit = find_unit(name);
  return std::string(unit != nullptr ? unit->ours : name);
}

double centimetres_in(std::string_view name) {
  const UnitNames* unit = find_unit(name);
  return unit != nullptr ? unit->centimetres : 0;
}

}  // namespace img
