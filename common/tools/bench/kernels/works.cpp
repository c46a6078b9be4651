#include "works.hpp"

#include <algorithm>
#include <stdexcept>

namespace bench {
namespace {

constexpr double memory_speed = 1.15;

bool moves_pixels(const std::string& family) {
  return family == "swap" || family == "to_planar" || family == "to_interleaved";
}

class WorkList {
 public:
  // The first to be added under a name, or with the same family, variant and type, stays.
  void add(const std::string& family, const std::string& variant, const std::string& type,
           double most_over_copy = 0, double least_speed_up = least_speed_up_of_all) {
    const auto is_same = [&](const WorkKind& kind) {
      return kind.family == family && kind.variant == variant && kind.type == type;
    };
    if (std::any_of(kinds.begin(), kinds.end(), is_same)) return;
    const std::string name = family + (variant.empty() ? "" : "_" + variant) + "_" + type;
    kinds.push_back({name, family, variant, type, most_over_copy, least_speed_up, is_sweep});
  }

  std::vector<WorkKind> kinds = {
      {"swap", "swap", "3", "u8", 1.05},
      {"to_planar", "to_planar", "3", "u8", 1.10},
      {"to_interleaved", "to_interleaved", "3", "u8", 1.10},
      {"transpose", "transpose", "", "f32", 1.10},
      {"gaussian", "gaussian", "4", "f32", 1.10},
      {"histogram", "histogram", "", "u8"},
      {"histogram_constant", "histogram", "constant", "u8"},
      {"convolution", "convolution", "63", "f32", 0, 1.5},
      {"pipeline", "pipeline", "", "f32"},
  };
  bool is_sweep = false;
};

void add_usual(WorkList& list) {
  for (const char* family : {"swap", "to_planar", "to_interleaved"}) {
    list.add(family, "3", "f32", memory_speed);
    list.add(family, "24", "u16", memory_speed);
  }
  for (const char* type : {"u8", "u16", "f64"}) list.add("transpose", "", type, memory_speed);
  list.add("gaussian", "8", "f32", 1.4);
  list.add("gaussian", "16", "f32", 2.2);
  list.add("gaussian", "48", "f32", 6);
  for (const char* type : {"u8", "u16", "f32"}) {
    for (const char* family : {"convert", "add", "threshold", "statistics"}) {
      list.add(family, "", type, memory_speed);
    }
    list.add("project", "max", type, memory_speed);
    for (const char* radius : {"4", "8", "16", "48"}) list.add("gaussian", radius, type);
    list.add("median", "3", type, 0, 3);
    list.add("median", "5", type, 0, 2);
    list.add("median", "7", type, 0, 5);
    list.add("erode", "3", type, 0, 3);
    for (const char* side : {"15", "31"}) list.add("erode", side, type, 0, 6);
    for (const char* how : {"linear", "cubic", "area"}) list.add("resize", how, type);
    list.add("warp", "linear", type);
  }
  for (const char* mask : {"blobs", "noise"}) list.add("label", mask, "u8", 0, 3);
  for (const char* mask : {"blobs", "far"}) list.add("distance", mask, "u8", 0, 3);
}

void add_sweep(WorkList& list) {
  list.is_sweep = true;
  for (const char* type : {"u8", "u16", "f32", "f64"}) {
    for (int channels = 1; channels <= 64; ++channels) {
      if (channels >= 3) list.add("swap", std::to_string(channels), type, memory_speed);
      list.add("to_planar", std::to_string(channels), type, memory_speed);
      list.add("to_interleaved", std::to_string(channels), type, memory_speed);
    }
  }
  for (const char* type : {"u8", "u16", "f32"}) {
    for (const int radius : {1, 2, 3, 5, 6, 7, 9, 10, 12, 24, 32, 64, 127}) {
      list.add("gaussian", std::to_string(radius), type);
    }
    for (const char* side : {"5", "7", "9", "63"}) list.add("erode", side, type);
    for (const char* side : {"3", "15", "31"}) list.add("dilate", side, type);
    list.add("divide", "", type, memory_speed);
    list.add("project", "mean", type, memory_speed);
    list.add("resize", "nearest", type);
    for (const char* how : {"nearest", "cubic", "perspective"}) list.add("warp", how, type);
  }
}

}  // namespace

std::string WorkKind::title() const {
  return family + (variant.empty() ? "" : " " + variant) + ", " + type;
}

const std::vector<WorkKind>& work_kinds() {
  static const std::vector<WorkKind> kinds = [] {
    WorkList list;
    add_usual(list);
    add_sweep(list);
    std::vector<WorkKind> by_family;
    for (const WorkKind& kind : list.kinds) {
      const auto last =
          std::find_if(by_family.rbegin(), by_family.rend(),
                       [&](const WorkKind& other) { return other.family == kind.family; });
      by_family.insert(last == by_family.rend() ? by_family.end() : last.base(), kind);
    }
    return by_family;
  }();
  return kinds;
}

const WorkKind& work_kind(const std::string& name) {
  for (const WorkKind& kind : work_kinds()) {
    if (kind.name == name) return kind;
  }
  throw std::invalid_argument("there is no work called " + name);
}

std::optional<Size> size_for(const std::string& work, Size size) {
  const WorkKind& kind = work_kind(work);
  // With many planes, there are as many rows as give the bytes of one plane of floats.
  const bool is_rgb8 = kind.variant == "3" && kind.type == "u8";
  if (kind.family == "project" || (moves_pixels(kind.family) && !is_rgb8)) {
    const int planes = kind.family == "project" ? projected_slices : kind.number();
    return Size{size.w, std::max(size.h * 4 / (planes * kind.sample_bytes()), 1)};
  }
  if (size.pixels() <= 1 << 25) return size;
  if (work == "pipeline") return std::nullopt;  // it would pin gigabytes
  if (work == "convolution") return Size{std::max(size.w / 2, 1), std::max(size.h / 2, 1)};
  return size;
}

}  // namespace bench
