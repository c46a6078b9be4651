// The works that the benchmark knows, and the target of each.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace bench {

struct Size {
  int w;
  int h;

  double pixels() const { return 1.0 * w * h; }
  bool operator==(const Size& other) const { return w == other.w && h == other.h; }
  std::string text() const { return std::to_string(w) + "x" + std::to_string(h); }
};

constexpr Size target_size{8192, 8192};
constexpr Size odd_size{8191, 8191};
constexpr int projected_slices = 16;

// No work may be more than 3% slower than any peer.
constexpr double least_speed_up_of_all = 0.97;

struct WorkKind {
  std::string name;           // usually FAMILY_VARIANT_TYPE
  std::string family;         // the operation
  std::string variant;        // a number of channels, a radius, a side, or a word
  std::string type;           // u8, u16, f32 or f64
  double most_over_copy = 0;  // 0 where there is no such target
  double least_speed_up = least_speed_up_of_all;
  bool is_in_sweep_only = false;

  int number() const { return std::stoi(variant); }
  int sample_bytes() const { return std::stoi(type.substr(1)) / 8; }
  std::string title() const;

  // Whether `--only word` means this work.
  bool is_called(const std::string& word) const {
    return name == word || name.rfind(word + "_", 0) == 0;
  }
};

const std::vector<WorkKind>& work_kinds();
const WorkKind& work_kind(const std::string& name);

// The size that `work` runs at when `size` is asked for, if it runs at all.
std::optional<Size> size_for(const std::string& work, Size size);

}  // namespace bench
