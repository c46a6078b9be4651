#include <cuda_runtime.h>

#include <algorithm>
#include <cpu_device/inspect.hpp>
#include <dmem/cuda_check.hpp>
#include <harness/traffic.hpp>
#include <harness/trial.hpp>
#include <memory>
#include <optional>
#include <stdexcept>

namespace harness {
namespace {

using cpu_device::Traffic;

constexpr std::size_t sector_bytes = 32;

const cpu_device::Counts& counted_traffic() {
  if (cpu_device::counts().traffic_is_counted) return cpu_device::counts();
  throw std::logic_error(
      "the test limits memory traffic, and has not called cpu_device::count_traffic() in this "
      "trial");
}

void require_within(const Budget& budget, const char* unit, std::size_t (*cost)(const Traffic&)) {
  const cpu_device::Counts& counts = counted_traffic();
  const std::size_t total = cost(counts.total_traffic());
  if (total <= budget.most) return;
  const auto worst = std::max_element(
      counts.traffic.begin(), counts.traffic.end(),
      [&](const auto& a, const auto& b) { return cost(a.second) < cost(b.second); });
  const std::string ratio =
      budget.least == 0 ? "" : fmt::format(" ({:.1f} times the least)", 1.0 * total / budget.least);
  const std::string limit = budget.most == 0 ? "none" : fmt::format("up to {}", budget.most);
  fail_as_slow(fmt::format(
      "The result is right, but it takes {} {}{}. The least possible is {}, and "
      "{} are allowed.\n{}: the worst line, with {} of them\n{}",
      total, unit, ratio, budget.least, limit, worst->first, cost(worst->second), budget.advice));
}

// Only lines that touch global or shared memory are counted at all.
std::optional<std::string> line_in_shared_memory() {
  for (const auto& [place, line] : counted_traffic().traffic) {
    if (line.load_sectors == 0 && line.store_sectors == 0) return place;
  }
  return std::nullopt;
}

}  // namespace

Budget sectors_of(std::size_t bytes, double times, const std::string& advice) {
  const std::size_t least = (bytes + sector_bytes - 1) / sector_bytes;
  return {least, static_cast<std::size_t>(times * least), advice};
}

void require_load_sectors(const Budget& budget) {
  require_within(budget, "sector reads", [](const Traffic& t) { return t.load_sectors; });
}

void require_store_sectors(const Budget& budget) {
  require_within(budget, "sector writes", [](const Traffic& t) { return t.store_sectors; });
}

void require_bank_conflicts(const Budget& budget) {
  require_within(budget, "extra passes for bank conflicts",
                 [](const Traffic& t) { return t.load_conflicts + t.store_conflicts; });
}

void require_load_bytes(const Budget& budget) {
  require_within(budget, "bytes of loads", [](const Traffic& t) { return t.load_bytes; });
}

void require_block_atomics(const Budget& budget) {
  require_within(budget, "global atomics in one block",
                 [](const Traffic& t) { return t.block_atomics; });
}

void require_shared_memory(const std::string& advice) {
  if (line_in_shared_memory()) return;
  fail_as_slow("The result is right, but all of the work is done in global memory.\n" + advice);
}

void forbid_shared_memory(const std::string& advice) {
  if (const auto place = line_in_shared_memory()) {
    fail_as_slow(fmt::format(
        "The result is right, but it goes through shared memory.\n{}: one of the lines that do\n{}",
        *place, advice));
  }
}

void require_short_stretches(std::size_t most_bytes, const std::string& advice) {
  for (const cpu_device::Launch& launch : counted_traffic().launches) {
    const cpu_device::ThreadWork::Stretch& longest = launch.work.longest_stretch;
    if (longest.bytes <= most_bytes) continue;
    fail_as_slow(fmt::format(
        "The result is right, but one thread {} {} neighbouring bytes by itself, so the lanes of a "
        "warp are that far apart at every step. Up to {} are allowed.\n{}: the last of them\n{}",
        longest.is_write ? "writes" : "reads", longest.bytes, most_bytes, longest.place, advice));
  }
}

void require_wide_loads(std::size_t load_bytes, std::size_t row_bytes, std::size_t rows,
                        const std::function<void(void* image)>& read, const std::string& advice) {
  char* image = nullptr;
  CUDA_CHECK(cudaMalloc(&image, row_bytes * rows));
  const std::unique_ptr<char, cudaError_t (*)(void*)> owner(image, cudaFree);
  CUDA_CHECK(cudaMemset(image, 0, row_bytes * rows));
  const std::size_t margin = row_bytes / 4;
  const std::size_t earlier_launches = cpu_device::counts().launches.size();
  cpu_device::watch_loads({image + margin, row_bytes, row_bytes - 2 * margin, rows});
  read(image);
  CUDA_CHECK(cudaDeviceSynchronize());

  const std::vector<cpu_device::Launch>& launches = cpu_device::counts().launches;
  for (std::size_t i = earlier_launches; i < launches.size(); ++i) {
    const auto& narrowest = launches[i].work.narrowest_load;
    if (!narrowest || narrowest->bytes >= load_bytes) continue;
    fail_as_slow(
        fmt::format("The result is right, but it reads less than {} bytes at a time.\n{}: "
                    "the first narrow load\n{}",
                    load_bytes, narrowest->place, advice));
  }
}

}  // namespace harness
