// Counts what each line of a kernel does, request by request as Nsight Compute does, and records
// the work of the streams.
#include <algorithm>
#include <unordered_map>

#include "execute/kernel_task.hpp"
#include "recorder.hpp"
#include "requests.hpp"

namespace cpu_device::detail {
namespace {

// In sectors for global memory, and in passes for shared and constant memory.
struct RequestCost {
  std::size_t spent = 0;
  std::size_t needed = 0;  // had the lanes' values been neighbours
  std::size_t distinct_addresses = 0;

  bool operator<(const RequestCost& other) const {
    return std::tie(spent, needed) < std::tie(other.spent, other.needed);
  }
};

RequestCost cost_of(const Request& request) {
  const WarpAccess& access = request.access;
  std::array<std::uintptr_t, warp_size> addresses{};
  auto* end = addresses.begin();
  for_each_lane(access.lanes, [&](int lane) { *end++ = access.addresses[lane]; });
  std::sort(addresses.begin(), end);
  end = std::unique(addresses.begin(), end);
  const auto distinct = static_cast<std::size_t>(end - addresses.begin());
  if (request.space == RequestSpace::texture) return {1, 1, distinct};
  if (request.space == RequestSpace::constant) return {distinct, 1, distinct};
  if (request.space == RequestSpace::shared) {
    const BankPasses passes = bank_passes(access);
    return {passes.needed + passes.conflicts, passes.needed, distinct};
  }
  // A value is aligned and at most as wide as a sector, so it lies in one.
  end = std::unique(addresses.begin(), end, [](std::uintptr_t a, std::uintptr_t b) {
    return a / sector_bytes == b / sector_bytes;
  });
  return {static_cast<std::size_t>(end - addresses.begin()),
          (distinct * access.kind.bytes + sector_bytes - 1) / sector_bytes, distinct};
}

// The requests of one kind that one line makes to one allocation or variable.
struct RequestCounts {
  struct Alike {
    std::size_t count;
    Request first;
  };

  std::size_t requests = 0;
  std::size_t lanes = 0;
  std::size_t used_bytes = 0;
  RequestCost cost;
  std::map<RequestCost, Alike> by_cost;
  std::unordered_map<std::uintptr_t, std::size_t> atomics_by_address;  // in global memory

  void add(const Request& request) {
    const RequestCost own = cost_of(request);
    ++requests;
    lanes += __builtin_popcount(request.access.lanes);
    used_bytes += own.distinct_addresses * request.access.kind.bytes;
    cost.spent += own.spent;
    cost.needed += own.needed;
    auto alike = by_cost.find(own);
    if (alike == by_cost.end()) alike = by_cost.emplace(own, Alike{0, request}).first;
    ++alike->second.count;
    if (request.kind != RequestKind::atomic || request.space != RequestSpace::global) return;
    for_each_lane(request.access.lanes,
                  [&](int lane) { ++atomics_by_address[request.access.addresses[lane]]; });
  }

  // One of those that together waste most, or else of those that together cost most.
  const Request& example() const {
    const auto weight = [](const auto& entry) {
      const auto& [own, alike] = entry;
      return std::pair(alike.count * (own.spent - own.needed), alike.count * own.spent);
    };
    return std::max_element(by_cost.begin(), by_cost.end(),
                            [&](const auto& a, const auto& b) { return weight(a) < weight(b); })
        ->second.first;
  }
};

struct LineCounts {
  std::size_t instructions = 0;       // of warps
  std::size_t lane_instructions = 0;  // the same, counted for each active lane
  // The last part of a key is the base of the memory.
  std::map<std::tuple<RequestSpace, RequestKind, std::uintptr_t>, RequestCounts> requests;
};

Record occupancy_record(const KernelLaunch& launch) {
  const BlockLimits limits =
      block_limits(*launch.kernel, running_launch.threads, launch.shared_bytes);
  return Record()
      .add("threads", limits.by_threads)
      .add("blocks", limits.by_blocks)
      .add("shared_memory", limits.by_shared_memory)
      .add("registers", limits.by_registers);
}

class Profiler : public Recorder, private RequestWatcher {
  void on_trial() override {
    launches_.clear();
    spans_ = 0;
  }

  void on_launch_start(const KernelLaunch& launch) override {
    if (!current_call().stack.in_user_code()) return;
    const int number = ++launches_[launch.kernel];
    if (number == most_profiled_launches + 1)
      Record("too_many_launches").add("kernel", launch.kernel->name).write();
    if (number > most_profiled_launches) return;
    start_watching(launch);
    line_ = nullptr;
    counts_ = nullptr;
  }

  void before(const ptx::Instruction* instruction, ptx::Warp& warp) override {
    // A jump has no line, and counts with what came before it.
    const SourceLine* line = instruction->line != nullptr ? users_line(*instruction, warp) : line_;
    if (line != line_ || counts_ == nullptr) counts_ = &lines_[line_ = line];
    if (instruction->role == ptx::Role::checks) return;
    ++counts_->instructions;
    counts_->lane_instructions += __builtin_popcount(warp.active);
    if (instruction->role == ptx::Role::acts) add_requests_of_copy(*instruction, warp);
  }

  void after(const ptx::Instruction* /*instruction*/, ptx::Warp& /*warp*/,
             Lanes /*lanes*/) override {
    for (const Request& request : requests) {
      const Allocation* memory = request.memory_of(first_lane(request.access.lanes));
      const std::uintptr_t base = memory != nullptr ? memory->base : 0;
      counts_->requests[{request.space, request.kind, base}].add(request);
    }
    requests.clear();
  }

  std::string counts_record(const RequestCounts& counts) {
    std::size_t most_on_one_address = 0;
    for (const auto& [address, count] : counts.atomics_by_address)
      most_on_one_address = std::max(most_on_one_address, count);
    return Record()
        .add("requests", counts.requests)
        .add("lanes", counts.lanes)
        .add("used_bytes", counts.used_bytes)
        .add("spent", counts.cost.spent)
        .add("needed", counts.cost.needed)
        .add("most_on_one_address", most_on_one_address)
        .add("example", request_record(counts.example(), all_lanes))
        .json();
  }

  void on_launch_end(cudaError_t fault) override {
    if (!is_watching()) return;
    std::vector<std::string> lines;
    for (const auto& [line, counts] : lines_) {
      std::vector<std::string> accesses;
      for (const auto& entry : counts.requests) accesses.push_back(counts_record(entry.second));
      lines.push_back(Record()
                          .add("place", kernel_place(line))
                          .add("instructions", counts.instructions)
                          .add("lane_instructions", counts.lane_instructions)
                          .add_list("accesses", accesses)
                          .json());
    }
    const Kernel& kernel = *launch().kernel;
    launch_record(launch())
        .add("function", reinterpret_cast<std::uintptr_t>(&kernel))
        .add("static_shared_bytes", kernel.static_shared_bytes)
        .add("dynamic_shared_bytes", launch().shared_bytes)
        .add("local_bytes", kernel.local_bytes)
        .add("registers", kernel.registers)
        .add("block_limits", occupancy_record(launch()))
        .add("most_warps", properties().maxThreadsPerMultiProcessor / warp_size)
        .add("multiprocessors", properties().multiProcessorCount)
        .add_flag("is_graded_for_speed", trial().counts.traffic_is_counted)
        .add("fault", fault != cudaSuccess ? cudaGetErrorName(fault) : "")
        .add_list("lines", lines)
        .write();
    lines_.clear();
    stop_watching();
  }

  void on_work(const Stream& stream, const Work& work, double start, double end) override {
    constexpr std::array engines = {"upload", "download", "compute", "host_function"};
    if (!has_room_for_span()) return;
    span_record(work.name, start, end)
        .add("engine", engines.at(static_cast<std::size_t>(work.engine)))
        .add("stream", stream.number)
        .add_flag("is_pageable", work.is_pageable)
        .write();
  }

  void on_host_wait(double start, double end) override {
    if (end <= start || !has_room_for_span()) return;
    span_record(current_call().function, start, end).add("engine", "host_wait").write();
  }

  bool has_room_for_span() {
    if (!current_call().stack.in_user_code()) return false;
    if (++spans_ == most_recorded_spans + 1) Record("too_many_spans").write();
    return spans_ <= most_recorded_spans;
  }

  static Record span_record(std::string_view name, double start, double end) {
    return Record("span")
        .add("name", name)
        .add("place", current_call().stack.user_line())
        .add("start_ms", start * 1e3)
        .add("end_ms", end * 1e3);
  }

  std::map<const Kernel*, int> launches_;
  long long spans_ = 0;
  std::map<const SourceLine*, LineCounts> lines_;  // null stands for the line of the launch
  const SourceLine* line_ = nullptr;
  LineCounts* counts_ = nullptr;  // of line_
};

}  // namespace

Recorder* new_profiler() { return new Profiler; }

}  // namespace cpu_device::detail
