#include "mappings.hpp"

#include <fmt/core.h>

#include <cstring>

#include "trial.hpp"

namespace ocl_recorder {
namespace {

// Kept, so that a late use of the pointer finds poison and harms nothing.
struct Unmapped {
  Bytes copy;
  sys::Stack stack;
  bool poisoned;
};

constexpr std::size_t most_unmapped = 32;

auto& unmapped_regions = *new std::list<Unmapped>;

bool in_transfer(const Region& region) {
  for (const auto& [id, command] : pending_commands()) {
    if (command.transfer && overlap(command.transfer->region, region)) return true;
  }
  return false;
}

void report_if_written(const Unmapped& region) {
  if (!region.poisoned || region.copy == Bytes(region.copy.size(), poison)) return;
  report(region.stack, "write to a region after its unmap",
         "the program wrote through the mapped pointer after this clEnqueueUnmapMemObject, and "
         "the device never gets those bytes");
}

}  // namespace

std::list<Mapping>& open_mappings() {
  static auto* mappings = new std::list<Mapping>;
  return *mappings;
}

void write_back(const Mapping& mapping, const Command& command) {
  const auto map = pending_commands().find(mapping.command);
  if (map != pending_commands().end()) {
    map->second.transfer.reset();
    report(mapping.stack, "non-blocking map never waited for",
           fmt::format("the region was unmapped{} before the program had waited for this {}, so "
                       "its pointer was never usable; pass CL_TRUE, or wait for the map's event",
                       at(command.stack), map->second.name));
    return;
  }
  Bytes content = gather(mapping.pointer, mapping.region);
  if (mapping.access.writes) {
    apply_earlier_reads(command.after, content, mapping.region);
    scatter(content, mapping.driver_pointer, mapping.driver_region);
  } else if (!mapping.device_wrote &&
             content != gather(mapping.driver_pointer, mapping.driver_region)) {
    report(mapping.stack, "write to a region mapped for reading",
           "the program changed a region mapped with CL_MAP_READ alone, and the device never gets "
           "those bytes; add CL_MAP_WRITE");
  }
}

void close_mapping(std::list<Mapping>::iterator mapping, const sys::Stack& unmapped_at) {
  if (!mapping->copy.empty()) {
    // A transfer that was enqueued before the unmap still has the right to the memory.
    const bool idle = !in_transfer(mapping->region);
    if (idle) std::memset(mapping->copy.data(), poison, mapping->copy.size());
    unmapped_regions.push_back({std::move(mapping->copy), unmapped_at, idle});
  }
  open_mappings().erase(mapping);
  while (unmapped_regions.size() > most_unmapped && unmapped_regions.front().poisoned) {
    report_if_written(unmapped_regions.front());
    unmapped_regions.pop_front();
  }
}

void report_use_while_mapped(const Command& command) {
  for (Mapping& mapping : open_mappings()) {
    for (const Access& access : command.accesses) {
      if (access.allocation != mapping.access.allocation) continue;
      if (!(access.writes || mapping.access.writes)) continue;
      if (!overlap(access.region, mapping.access.region)) continue;
      mapping.device_wrote |= access.writes;
      report(command.stack,
             command.is_kernel ? "kernel enqueued on a mapped object"
                               : "transfer enqueued on a mapped object",
             fmt::format("{} {} the {} that was mapped{} and still belongs to the host; call "
                         "clEnqueueUnmapMemObject first",
                         command.name, access.writes ? "writes" : "uses", access.noun,
                         at(mapping.stack)));
    }
  }
}

void report_open_mappings() {
  for (const Mapping& mapping : open_mappings()) {
    if (mapping.trial_number != trial().number || !mapping.stack.in_user_code()) continue;
    report(mapping.stack, "mapped region never unmapped",
           fmt::format("the {} bytes of the {} mapped here need a clEnqueueUnmapMemObject",
                       mapping.region.bytes(), mapping.access.noun));
  }
}

void report_writes_after_unmap() {
  for (const Unmapped& region : unmapped_regions) report_if_written(region);
}

void forget_unmapped_regions() { unmapped_regions.clear(); }

}  // namespace ocl_recorder
