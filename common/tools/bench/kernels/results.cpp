#include "results.hpp"

#include <algorithm>
#include <sys/text.hpp>

namespace bench {
namespace {

constexpr double most_over_cuda = 1.10;
constexpr double most_at_odd_size = 1.15;
constexpr double most_over_float = 1;   // a Gaussian of integers, beside that of floats
constexpr double least_over_npp = 1.3;  // resize and warp, unless they run at the speed of memory
constexpr double most_resampling_over_copy = 1.15;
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
    if (kind.family == "resize" || kind.family == "warp") {
      if (result.over_copy() <= most_resampling_over_copy) {
        add("over_copy", result.over_copy(), most_resampling_over_copy, true);
      } else {
        add("npp_speed_up", ratio(result.ms("NPP"), result.ms(ours)), least_over_npp, false);
      }
    }
    for (const Result& floats : results) {
      if (kind.family != "gaussian" || kind.type == "f32" || !(floats.size == result.size))
        continue;
      const WorkKind& other = work_kind(floats.work);
      if (other.family != kind.family || other.variant != kind.variant || other.type != "f32")
        continue;
      add("over_float", ratio(result.ms(ours), floats.ms(ours)), most_over_float, true);
    }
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
