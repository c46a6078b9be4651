#include "results.hpp"

#include <algorithm>
#include <stdexcept>
#include <sys/text.hpp>

namespace bench {
namespace {

constexpr double most_over_cuda = 1.10;
constexpr double most_at_odd_size = 1.15;
constexpr double least_pipeline_share = 0.90;

std::optional<double> ratio(std::optional<double> above, std::optional<double> below) {
  if (!above || !below) return std::nullopt;
  return *above / *below;
}

template <typename Predicate>
std::optional<double> fastest_ms(const Result& result, Predicate counts) {
  std::optional<double> best;
  for (const Entry& entry : result.entries) {
    if (!counts(entry) || !entry.timing) continue;
    best = std::min(entry.timing->median_ms, best.value_or(entry.timing->median_ms));
  }
  return best;
}

}  // namespace

const std::vector<WorkKind>& work_kinds() {
  static const std::vector<WorkKind> kinds = {
      {"swap", "red/blue swap, RGB8", 1.05, 1.8},
      {"to_planar", "to planar, RGB8", 1.10, 3},
      {"to_interleaved", "to interleaved, RGB8", 1.10, 3},
      {"transpose", "transpose, f32", 1.10, 1.6},
      {"gaussian", "Gaussian 9x9, f32", 1.25, 3},
      {"histogram", "histogram, u8", 0, 1.5},
      {"histogram_constant", "histogram, constant", 0, 0},
      {"convolution", "convolution 63x63, f32", 0, 1.5},
      {"pipeline", "pipeline, a frame, f32", 0, 0},
  };
  return kinds;
}

const WorkKind& work_kind(const std::string& name) {
  for (const WorkKind& kind : work_kinds()) {
    if (kind.name == name) return kind;
  }
  throw std::invalid_argument("there is no work called " + name);
}

std::optional<Size> size_for(const std::string& work, Size size) {
  if (size.pixels() <= 1 << 25) return size;
  if (work == "pipeline") return std::nullopt;  // it would pin gigabytes
  if (work == "convolution") return Size{std::max(size.w / 2, 1), std::max(size.h / 2, 1)};
  return size;
}

Timing timing_of(const std::vector<double>& sorted_ms) {
  const std::size_t tenth = sorted_ms.size() / 10;
  return {sorted_ms[sorted_ms.size() / 2], sorted_ms[tenth],
          sorted_ms[sorted_ms.size() - 1 - tenth]};
}

std::optional<double> Result::ms(const std::string& library) const {
  return fastest_ms(*this, [&](const Entry& entry) { return entry.library == library; });
}

std::optional<double> Result::over_copy() const { return ratio(ms(ours), ms(copy_ceiling)); }

std::optional<double> Result::speed_up() const {
  return ratio(fastest_ms(*this, [](const Entry& entry) { return entry.is_peer(); }), ms(ours));
}

std::vector<Target> Report::targets() const {
  std::vector<Target> found;
  if (!sys::contains(card, "H100") && !sys::contains(card, "H200")) return found;
  for (const Result& result : results) {
    const auto add = [&](const char* measure, std::optional<double> value, double limit,
                         bool is_upper_limit) {
      if (value && limit > 0)
        found.push_back({result.work, measure, *value, limit, is_upper_limit});
    };
    if (result.work == "pipeline" && result.size == Size{1920, 1080}) {
      add("share_of_copy", ratio(1.0, result.over_copy()), least_pipeline_share, false);
    }
    if (!(result.size == size_for(result.work, target_size))) continue;
    const WorkKind& kind = work_kind(result.work);
    add("over_copy", result.over_copy(), kind.most_over_copy, true);
    add("speed_up", result.speed_up(), kind.least_speed_up, false);
    add("over_cuda", ratio(result.ms(ours_in_opencl), result.ms(ours)), most_over_cuda, true);
    for (const Result& odd : results) {
      if (odd.work != result.work || !(odd.size == size_for(odd.work, odd_size))) continue;
      add("odd_size",
          ratio(ratio(odd.ms(ours), odd.size.pixels()),
                ratio(result.ms(ours), result.size.pixels())),
          most_at_odd_size, true);
    }
  }
  return found;
}

int Report::exit_status() const {
  bool timed = false;
  for (const Result& result : results) {
    for (const Entry& entry : result.entries) {
      if (entry.is_ours() && !entry.fault.empty()) return 1;
      timed = timed || entry.timing;
    }
  }
  for (const Target& target : targets()) {
    if (!target.is_met()) return 1;
  }
  return timed ? 0 : 2;
}

}  // namespace bench
