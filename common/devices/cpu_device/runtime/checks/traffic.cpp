#include "traffic.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "core/findings.hpp"
#include "kernels/threads.hpp"

namespace cpu_device::detail {
namespace {

constexpr std::size_t sector_bytes = 32;
constexpr std::size_t bank_bytes = 4;
constexpr std::size_t bank_count = 32;

// The lanes of a warp that run one instruction for the nth time make one request.
struct Request {
  std::size_t bytes = 0;
  std::array<std::uintptr_t, warp_size> addresses{};  // 0 for a lane that takes no part
};

struct Site {
  Traffic* line = nullptr;
  std::map<int, std::vector<Request>> requests_of_warp;
  std::map<int, std::size_t> turns_of_thread;
};

struct BlockTraffic {
  std::map<std::pair<const void*, bool>, Site> sites;  // by instruction, and whether it writes
  std::vector<std::tuple<Traffic*, bool, int, std::uintptr_t>>
      sectors;  // line, write, warp, sector
  std::map<Traffic*, std::size_t> atomics;
};

auto& block_traffic = *new BlockTraffic;

// Wide values go half or a quarter of a warp at a time. A bank serves one word in each pass.
std::size_t conflicts_of(const Request& request, std::size_t offset, std::size_t width) {
  const int lanes_in_a_phase =
      static_cast<int>(warp_size * bank_bytes / std::max(width, bank_bytes));
  std::size_t conflicts = 0;
  for (int first = 0; first < warp_size; first += lanes_in_a_phase) {
    std::vector<std::uintptr_t> words;
    for (int lane = first; lane < first + lanes_in_a_phase; ++lane) {
      if (request.addresses[lane] != 0)
        words.push_back((request.addresses[lane] + offset) / bank_bytes);
    }
    std::sort(words.begin(), words.end());
    words.erase(std::unique(words.begin(), words.end()), words.end());
    std::array<std::size_t, bank_count> load{};
    for (const std::uintptr_t word : words) ++load[word % bank_count];
    if (!words.empty()) conflicts += *std::max_element(load.begin(), load.end()) - 1;
  }
  return conflicts;
}

// A struct that the hardware cannot move whole, such as a float3, goes in pieces.
std::size_t conflicts_of(const Request& request) {
  std::uintptr_t bits = request.bytes | 16;
  for (const std::uintptr_t address : request.addresses) bits |= address;
  const std::size_t width = bits & -bits;
  std::size_t conflicts = 0;
  for (std::size_t offset = 0; offset < request.bytes; offset += width) {
    conflicts += conflicts_of(request, offset, width);
  }
  return conflicts;
}

}  // namespace

bool counting_traffic = false;

void count_traffic_of(const Access& access, const Allocation& allocation) {
  if (allocation.space == Space::constant) return;
  Site& site = block_traffic.sites[{access.instruction, access.is_write}];
  if (site.line == nullptr)
    site.line = &trial().counts.traffic[stack_at(access.instruction).user_line()];
  const int warp = thread_number / warp_size;
  if (allocation.space == Space::shared) {
    std::vector<Request>& requests = site.requests_of_warp[warp];
    const std::size_t turn = site.turns_of_thread[thread_number]++;
    if (turn == requests.size()) requests.emplace_back();
    requests[turn].bytes = access.bytes;
    requests[turn].addresses[thread_number % warp_size] = access.address;
    return;
  }
  if (!access.is_write) site.line->load_bytes += access.bytes;
  if (access.is_update) ++block_traffic.atomics[site.line];
  for (std::uintptr_t sector = access.address / sector_bytes;
       sector * sector_bytes < access.address + access.bytes; ++sector) {
    block_traffic.sectors.emplace_back(site.line, access.is_write, warp, sector);
  }
}

void end_shared_requests() {
  if (!counting_traffic) return;
  for (auto& [key, site] : block_traffic.sites) {
    auto& total = key.second ? site.line->store_conflicts : site.line->load_conflicts;
    for (const auto& [warp, requests] : site.requests_of_warp) {
      for (const Request& request : requests) total += conflicts_of(request);
    }
    site = {site.line, {}, {}};
  }
}

void end_block_traffic() {
  if (!counting_traffic) return;
  end_shared_requests();
  auto& sectors = block_traffic.sectors;
  std::sort(sectors.begin(), sectors.end());
  sectors.erase(std::unique(sectors.begin(), sectors.end()), sectors.end());
  for (const auto& [line, is_write, warp, sector] : sectors) {
    ++(is_write ? line->store_sectors : line->load_sectors);
  }
  for (const auto& [line, atomics] : block_traffic.atomics) {
    line->block_atomics = std::max(line->block_atomics, atomics);
  }
  block_traffic = {};
}

}  // namespace cpu_device::detail
