#include "race.hpp"

#include <dmem/stopwatch.hpp>

namespace bench {
namespace {

// Twice, because a sample that is left unwritten cannot equal both poisons.
std::string fault_of(const Contest& contest, const Contender& contender) {
  for (const int poison : {0x00, 0xFF}) {
    contest.poison(poison);
    try {
      contender.run();
    } catch (const std::runtime_error& error) {
      if (contender.library == ours) throw;
      return error.what();
    }
    if (!contender.is_compared) return "";
    if (const unsigned long long wrong = contest.count_wrong(); wrong > 0) {
      return std::to_string(wrong) + " samples differ from the reference";
    }
  }
  return "";
}

}  // namespace

Contender device_copy(std::size_t bytes) {
  constexpr int row_bytes = 1 << 16;  // which no card pads
  const Image<std::uint8_t> sides(row_bytes, static_cast<int>(bytes / row_bytes) + 1, 2);
  if (!dmem::Stopwatch::is_simulated) fill_random(sides);
  return {
      copy_ceiling, "cudaMemcpyAsync", [sides, bytes] {
        CUDA_CHECK(cudaMemcpyAsync(sides.row(0, 1), sides.ptr, bytes, cudaMemcpyDeviceToDevice));
      }};
}

std::vector<Entry> race(const Contest& contest, int rounds) {
  std::vector<Entry> entries;
  for (const Contender& contender : contest.contenders) {
    const bool is_ceiling = contender.library == copy_ceiling;
    if (is_ceiling && rounds == 0) continue;
    entries.push_back({contender.library, contender.call,
                       is_ceiling ? "" : fault_of(contest, contender), std::nullopt,
                       contender.is_compared});
  }
  if (rounds == 0) return entries;

  const CacheFlush flush;
  dmem::Stopwatch watch;
  std::vector<Measure> measures;
  std::vector<Entry*> timed;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (!entries[i].fault.empty()) continue;
    timed.push_back(&entries[i]);
    const auto& next = contest.contenders[i];
    measures.emplace_back([&, &contender = next]() -> double {
      flush();  // which also lets the host get ahead, so that its own work is not timed
      if (contender.own_clock) {
        CUDA_CHECK(cudaDeviceSynchronize());
        return contender.own_clock();
      }
      watch.start();
      contender.run();
      watch.stop();
      return watch.elapsed_ms();
    });
  }
  const auto times = sorted_rounds(measures, rounds);
  for (std::size_t i = 0; i < timed.size(); ++i) timed[i]->timing = timing_of(times[i]);
  return entries;
}

}  // namespace bench
