#include "counts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <cpu_device/recording.hpp>
#include <set>

namespace profiler {
namespace {

// A multiprocessor starts four instructions in about the time of one sector or one pass.
constexpr double instruction_cost = 0.25;
// Atomics on one address take turns, while every multiprocessor waits.
constexpr double contended_atomic_cost = 16;

Occupancy occupancy_of(const Json& record, const Shape& block) {
  Occupancy occupancy;
  occupancy.blocks = INT_MAX;
  for (const auto& [name, blocks] : record.at("block_limits").items()) {
    occupancy.limits.emplace_back(name == "shared_memory" ? "shared memory" : name, blocks);
    occupancy.blocks = std::min<int>(occupancy.blocks, blocks);
  }
  for (const auto& [name, blocks] : occupancy.limits) {
    if (blocks == occupancy.blocks) occupancy.limited_by.push_back(name);
  }
  occupancy.warps = occupancy.blocks * static_cast<int>(block.warps());
  occupancy.most_warps = record.at("most_warps");
  return occupancy;
}

AccessCounts access_of(const Json& record, const Launch& launch, const RecordingReader& reader) {
  const Request example = reader.request(record.at("example"));
  const Memory& memory = example.memory();
  const long long bytes =
      memory.pitch_bytes != 0 ? memory.bytes / memory.pitch_bytes * memory.row_bytes : memory.bytes;
  return {record.at("requests"),
          record.at("lanes"),
          record.at("used_bytes"),
          record.at("spent"),
          record.at("needed"),
          record.at("most_on_one_address"),
          example,
          memory.name(launch),
          static_cast<std::size_t>(bytes)};
}

void add_access(LineCounts& line, const AccessCounts& more) {
  const auto known = std::find_if(
      line.accesses.begin(), line.accesses.end(),
      [&](const auto& each) { return each.name() == more.name() && each.memory == more.memory; });
  if (known == line.accesses.end()) {  // loads come first, as they do when the line runs
    const auto is_write = [](const AccessCounts& each) { return each.kind() != "load"; };
    const auto end = line.accesses.end();
    line.accesses.insert(is_write(more) ? end : std::find_if(line.accesses.begin(), end, is_write),
                         more);
    return;
  }
  if (more.wasted() > known->wasted()) known->example = more.example;
  known->requests += more.requests;
  known->lanes += more.lanes;
  known->used_bytes += more.used_bytes;
  known->memory_bytes += more.memory_bytes;
  known->spent += more.spent;
  known->needed += more.needed;
  known->most_on_one_address = std::max(known->most_on_one_address, more.most_on_one_address);
}

KernelCounts& kernel_of(Profile& profile, const Launch& launch, const Json& record) {
  for (KernelCounts& kernel : profile.kernels) {
    if (kernel.function == record.at("function") && kernel.launch.block == launch.block &&
        kernel.dynamic_shared_bytes == record.at("dynamic_shared_bytes"))
      return kernel;
  }
  KernelCounts& kernel = profile.kernels.emplace_back();
  kernel.launch = launch;
  kernel.function = record.at("function");
  kernel.static_shared_bytes = record.at("static_shared_bytes");
  kernel.dynamic_shared_bytes = record.at("dynamic_shared_bytes");
  kernel.local_bytes = record.at("local_bytes");
  kernel.registers = record.at("registers");
  kernel.multiprocessors = record.at("multiprocessors");
  kernel.occupancy = occupancy_of(record, launch.block);
  return kernel;
}

void add_launch(Profile& profile, const Json& record, const RecordingReader& reader) {
  const Launch launch = reader.launch(record);
  KernelCounts& kernel = kernel_of(profile, launch, record);
  if (launch.grid.count() > kernel.launch.grid.count()) kernel.launch = launch;
  ++kernel.launches;
  kernel.blocks += launch.grid.count();
  for (const Json& entry : record.at("lines")) {
    LineCounts& line = kernel.lines[reader.place(entry.at("place"))];
    line.instructions.of_warps += entry.at("instructions").get<std::size_t>();
    line.instructions.of_lanes += entry.at("lane_instructions").get<std::size_t>();
    for (const Json& access : entry.at("accesses"))
      add_access(line, access_of(access, launch, reader));
  }
  profile.is_graded_for_speed |= record.at("is_graded_for_speed").get<bool>();
  if (const std::string fault = record.at("fault"); !fault.empty()) {
    profile.notes.push_back(fmt::format(
        "{} stopped with {}, so its counts are of a part of the launch.", launch.kernel, fault));
  }
}

// Earlier trials have used time, and numbers of streams.
void count_from_start(Timeline& timeline) {
  std::set<int> streams = {0};
  for (const Span& span : timeline.spans) streams.insert(span.stream);
  double start = HUGE_VAL;
  for (const Span& span : timeline.spans) start = std::min(start, span.start_ms);
  for (Span& span : timeline.spans) {
    span.start_ms -= start;
    span.end_ms -= start;
    span.stream = static_cast<int>(std::distance(streams.begin(), streams.find(span.stream)));
  }
}

}  // namespace

std::string AccessCounts::name() const {
  if (space() == "texture") return kind() == "load" ? "texture fetch" : "surface write";
  return space() + " " + kind();
}

double AccessCounts::cost() const {
  const auto plain = static_cast<double>(spent);
  if (kind() != "atomic" || space() != "global") return plain;
  return plain + contended_atomic_cost * static_cast<double>(most_on_one_address);
}

double Instructions::active_lanes() const {
  return of_warps != 0 ? static_cast<double>(of_lanes) / static_cast<double>(of_warps) : 0;
}

double Instructions::cost() const { return instruction_cost * static_cast<double>(of_warps); }

double LineCounts::cost() const {
  double total = instructions.cost();
  for (const AccessCounts& access : accesses) total += access.cost();
  return total;
}

std::string describe_limit(const std::string& limit) {
  return limit == "threads" || limit == "blocks" ? "the number of " + limit : limit;
}

Instructions KernelCounts::instructions() const {
  Instructions total;
  for (const auto& [place, line] : lines) {
    total.of_warps += line.instructions.of_warps;
    total.of_lanes += line.instructions.of_lanes;
  }
  return total;
}

double KernelCounts::cost() const {
  double total = 0;
  for (const auto& [place, line] : lines) total += line.cost();
  return total;
}

double Profile::cost() const {
  double total = 0;
  for (const KernelCounts& kernel : kernels) total += kernel.cost();
  return total;
}

double Timeline::length_ms() const {
  double end = 0;
  for (const Span& span : spans) end = std::max(end, span.end_ms);
  return end;
}

double Timeline::busy_ms(const std::string& engine) const {
  double total = 0;
  for (const Span& span : spans) total += span.engine == engine ? span.end_ms - span.start_ms : 0;
  return total;
}

double Timeline::overlapped_ms() const {
  std::map<double, int> changes;
  for (const Span& span : spans) {
    if (span.engine == "host_wait" || span.engine == "host_function") continue;
    ++changes[span.start_ms];
    --changes[span.end_ms];
  }
  double total = 0;
  double since = 0;
  int working = 0;
  for (const auto& [time, change] : changes) {
    if (working > 1) total += time - since;
    since = time;
    working += change;
  }
  return total;
}

std::vector<Profile> read_profiles(const fs::path& recording, const fs::path& folder) {
  std::vector<Profile> profiles(1);
  RecordingReader reader(folder);
  reader.read(recording, [&](const std::string& kind, const Json& record) {
    if (kind == "trial") {
      profiles.emplace_back().trial = RecordingReader::text(record.at("title"));
      profiles.back().trial_number = static_cast<int>(profiles.size()) - 1;
    }
    Profile& profile = profiles.back();
    if (kind == "launch") add_launch(profile, record, reader);
    if (kind == "span") {
      profile.timeline.spans.push_back(
          {RecordingReader::text(record.at("name")), record.at("engine"),
           reader.place(record.at("place")), record.value("stream", 0),
           record.value("is_pageable", false), record.at("start_ms"), record.at("end_ms")});
    }
    if (kind == "too_many_launches") {
      profile.notes.push_back(fmt::format("Only the first {} launches of {} are counted.",
                                          cpu_device::most_profiled_launches,
                                          RecordingReader::text(record.at("kernel"))));
    }
    if (kind == "too_many_spans") {
      profile.notes.push_back(fmt::format("The timeline ends after {} pieces of work and waits.",
                                          with_commas(cpu_device::most_recorded_spans)));
    }
  });
  for (Profile& profile : profiles) count_from_start(profile.timeline);
  return profiles;
}

}  // namespace profiler
