#include "traffic.hpp"

#include <algorithm>

namespace cpu_device::detail {
namespace {

constexpr std::size_t bank_bytes = 4;
constexpr std::size_t bank_count = 32;

Traffic& traffic_of_line() { return trial().counts.traffic[kernel_place()]; }

void count_lane(Traffic& line, const AccessKind& kind, int thread, std::uintptr_t address) {
  BlockTraffic& traffic = running.block->traffic;
  if (!kind.is_write) line.load_bytes += kind.bytes;
  if (kind.is_update) ++traffic.atomics[&line];
  const std::tuple sector{&line, kind.is_write, thread / warp_size, address / sector_bytes};
  if (traffic.sectors.empty() || traffic.sectors.back() != sector)
    traffic.sectors.push_back(sector);
}

__attribute__((noinline)) void count_lanes(const WarpAccess& access) {
  const Allocation* owner = owner_of(access.addresses[first_lane(access.lanes)]);
  if (owner == nullptr || owner->space == Space::constant) return;
  Traffic& line = traffic_of_line();
  for_each_lane(access.lanes, [&](int lane) {
    count_lane(line, access.kind, access.first_thread, access.addresses[lane]);
  });
}

__attribute__((noinline)) void charge_allocation(MemoryCost& cost, std::uintptr_t address,
                                                 std::size_t bytes, bool is_write) {
  const Allocation* owner = slot_owner(address);
  auto& list = cost.by_allocation;
  auto entry = std::find_if(list.begin(), list.end(), [&](auto& e) { return e.first == owner; });
  if (entry == list.end()) entry = list.insert(entry, {owner, {}});
  entry->second.at(is_write ? 1 : 0) += bytes;
}

void charge(std::uintptr_t address, std::size_t bytes, bool is_write) {
  MemoryCost& cost = *running.block->cost;
  cost.requested_bytes += bytes;
  if (!running_launch.is_checked) charge_allocation(cost, address, bytes, is_write);
}

// Each change of sector from one lane to the next is taken for a new sector.
CPU_DEVICE_VECTORIZED std::size_t sectors_for_clock(const WarpAccess& access) {
  const auto is_change = [&](int lane) -> std::size_t {
    return (access.addresses[lane] ^ access.addresses[lane + 1]) / sector_bytes != 0 ? 1 : 0;
  };
  std::size_t sectors = 1;
  for (int lane = 0; lane < warp_size - 4; ++lane) sectors += is_change(lane);
  return sectors + is_change(28) + is_change(29) + is_change(30);
}

std::size_t bytes_of_lanes(const WarpAccess& access) {
  const int lanes = access.lanes == all_lanes ? warp_size : __builtin_popcount(access.lanes);
  return access.kind.bytes * lanes;
}

}  // namespace

bool counting_traffic = false;
AccessListener* access_listener = nullptr;

// Wide values go half or a quarter of a warp at a time. A bank serves one word in each pass.
BankPasses bank_passes(const WarpAccess& access) {
  const int lanes_in_a_phase =
      static_cast<int>(warp_size * bank_bytes / std::max(access.kind.bytes, bank_bytes));
  BankPasses passes;
  for (int first = 0; first < warp_size; first += lanes_in_a_phase) {
    std::vector<std::uintptr_t> words;
    for (int lane = first; lane < first + lanes_in_a_phase; ++lane) {
      if (has_lane(access.lanes, lane)) words.push_back(access.addresses[lane] / bank_bytes);
    }
    std::sort(words.begin(), words.end());
    words.erase(std::unique(words.begin(), words.end()), words.end());
    std::array<std::size_t, bank_count> load{};
    for (const std::uintptr_t word : words) ++load[word % bank_count];
    if (words.empty()) continue;
    ++passes.needed;
    passes.conflicts += *std::max_element(load.begin(), load.end()) - 1;
  }
  return passes;
}

void count_global_request(const WarpAccess& access) {
  if (access_listener != nullptr) access_listener->on_request(access, false);
  const std::size_t sectors = access.in_runs == all_lanes ? 0 : sectors_for_clock(access);
  const std::uintptr_t first = access.addresses[first_lane(access.lanes)];
  charge(first, std::max(sectors * sector_bytes, bytes_of_lanes(access)), access.kind.is_write);
  if (counting_traffic) count_lanes(access);
}

void count_shared_request(const WarpAccess& access) {
  if (access_listener != nullptr) access_listener->on_request(access, true);
  running.block->cost->requested_bytes += bytes_of_lanes(access);
  if (!counting_traffic) return;
  Traffic& line = traffic_of_line();
  (access.kind.is_write ? line.store_conflicts : line.load_conflicts) +=
      bank_passes(access).conflicts;
}

void count_texel(const Access& access) {
  if (access_listener != nullptr) access_listener->on_texel(access);
  charge(access.address, access.bytes, access.is_write);
  if (counting_traffic) count_lane(traffic_of_line(), access, running.thread, access.address);
}

void end_block_traffic(BlockTraffic& traffic) {
  if (!counting_traffic) return;
  auto& sectors = traffic.sectors;
  std::sort(sectors.begin(), sectors.end());
  sectors.erase(std::unique(sectors.begin(), sectors.end()), sectors.end());
  for (const auto& [line, is_write, warp, sector] : sectors) {
    ++(is_write ? line->store_sectors : line->load_sectors);
  }
  for (const auto& [line, atomics] : traffic.atomics) {
    line->block_atomics = std::max(line->block_atomics, atomics);
  }
  traffic = {};
}

}  // namespace cpu_device::detail
