#include "advice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sys/text.hpp>

namespace profiler {
namespace {

constexpr double least_share_of_kernel = 0.08;
constexpr int widest_access_bytes = 16;

// How far each lane's address is from that of the active lane before it.
struct Steps {
  long long usual = 0;
  bool are_all_alike = true;
  bool are_mostly_alike = true;
};

Steps steps_of(const Request& request) {
  const std::vector<int> lanes = request.lanes();
  std::map<long long, std::size_t> counts;
  for (std::size_t i = 1; i < lanes.size(); ++i) {
    ++counts[request.addresses.at(lanes[i])->offset - request.addresses.at(lanes[i - 1])->offset];
  }
  if (counts.empty()) return {};
  const auto usual = std::max_element(counts.begin(), counts.end(),
                                      [](auto& a, auto& b) { return a.second < b.second; });
  return {std::abs(usual->first), counts.size() == 1, 2 * usual->second >= lanes.size()};
}

// "the loads from `src`"
std::string subject_of(const AccessCounts& access) {
  const char* preposition = access.kind() == "load"    ? "from"
                            : access.kind() == "store" ? "to"
                                                       : "on";
  return fmt::format("the {}s {} `{}`", access.kind(), preposition, access.memory);
}

// How often the whole kernel loads each byte of that memory, at least.
std::size_t times_loaded(const KernelCounts& kernel, const AccessCounts& access) {
  constexpr std::size_t largest_table_bytes =
      4096;  // the cache keeps those, whatever a kernel does
  if (access.memory_bytes <= largest_table_bytes * kernel.launches) return 0;
  std::size_t bytes = 0;
  for (const auto& [place, line] : kernel.lines) {
    for (const AccessCounts& other : line.accesses) {
      if (other.name() == "global load" && other.memory == access.memory) bytes += other.used_bytes;
    }
  }
  return bytes / access.memory_bytes;
}

std::string cure_for_sectors(const KernelCounts& kernel, const Request& request) {
  const Steps steps = steps_of(request);
  const Shape& block = kernel.launch.block;
  if (!steps.are_mostly_alike) {
    return "The lanes' addresses are scattered. If they come from a small table, copy it to shared "
           "memory first. Otherwise try to give neighbouring lanes neighbouring data.";
  }
  if (steps.usual <= request.bytes && !steps.are_all_alike && block.x < warp_size && block.y > 1) {
    return fmt::format(
        "The block is {} threads wide, so a warp covers short pieces of several rows. Make it 32 "
        "wide, as in `dim3(32, 8)`.",
        block.x);
  }
  if (steps.usual <= request.bytes) {
    return "The lanes take neighbouring values, but do not start at a multiple of 32 bytes. Rows "
           "from cudaMallocPitch do. For the neighbours that a filter reads this is normal, and "
           "the cache hides most of it.";
  }
  if (steps.usual <= widest_access_bytes) {
    return fmt::format(
        "Neighbouring lanes are {} bytes apart, and each takes {}. Move a whole pixel or several "
        "in one access, with a type such as uchar4 or float4, or keep each channel in a plane of "
        "its own. If other accesses use the bytes in between, the cache hides part of the cost.",
        steps.usual, request.bytes);
  }
  if (steps.usual == request.memory().pitch_bytes || block.y > 1) {
    return fmt::format(
        "Neighbouring lanes are {} bytes apart, so the warp runs down a column. Let threadIdx.x "
        "choose the column. If the kernel must turn rows into columns, do that in a tile of shared "
        "memory.",
        with_commas(steps.usual));
  }
  return fmt::format(
      "Neighbouring lanes are {} bytes apart. Give them neighbouring elements, and let a thread "
      "that has several step by the number of threads.",
      with_commas(steps.usual));
}

std::string cure_for_conflicts(const Request& request) {
  const Steps steps = steps_of(request);
  if (!steps.are_mostly_alike) {
    return "The lanes' addresses are scattered, so some meet in a bank by chance. That is hard to "
           "avoid, and still cheaper than global memory.";
  }
  if (steps.usual <= request.bytes) {
    return "A warp covers several rows of the tile, and they share banks. Make the block 32 "
           "threads wide, so that a warp stays in one row.";
  }
  return fmt::format(
      "Neighbouring lanes are {} bytes apart, which puts several in one bank. {}",
      with_commas(steps.usual),
      steps.usual >= sector_bytes
          ? "If they run down a column of a tile, make its rows one element longer, as in `float "
            "tile[32][33]`, or 4 bytes longer if the elements are smaller than that."
          : "Give them neighbouring elements.");
}

std::optional<Advice> advice_on_access(const KernelCounts& kernel, const AccessCounts& access) {
  const std::string subject = subject_of(access);
  const auto wasted = static_cast<double>(access.wasted());
  const auto advice = [](const char* topic, std::string problem, std::string cure, double saving) {
    return Advice{topic, {}, std::move(problem), std::move(cure), saving};
  };
  if (access.space() == "texture") return std::nullopt;
  if (access.space() == "constant") {
    return advice("constant-memory",
                  fmt::format("{} take {} for {}", subject, counted(access.spent, "pass"),
                              counted(access.requests, "request")),
                  "Constant memory serves one address at a time. Keep a table that the lanes index "
                  "differently in shared or global memory.",
                  wasted);
  }
  if (access.space() == "shared") {
    return advice(
        "bank-conflicts",
        fmt::format("{} have {} in {}", subject, counted(access.wasted(), "bank conflict"),
                    counted(access.requests, "request")),
        cure_for_conflicts(access.example), wasted);
  }
  if (access.kind() == "atomic") {
    // One for each block and address, on neighbouring addresses, is as good as it gets.
    const bool is_scattered = access.wasted() > access.needed && access.most_on_one_address > 4;
    if (access.most_on_one_address <= 2 * kernel.launch.grid.count() && !is_scattered)
      return std::nullopt;
    return advice("atomics",
                  fmt::format("{} wait for each other: up to {} of {} go to one address", subject,
                              with_commas(access.most_on_one_address), with_commas(access.lanes)),
                  "Give each block many values, and add them up within the block first, in shared "
                  "memory or with shuffles. Then make "
                  "one atomic for each block and address.",
                  0.9 * access.cost());
  }
  const long long step = steps_of(access.example).usual;
  const std::size_t times = access.kind() == "load" ? times_loaded(kernel, access) : 0;
  if (times >= 4 && step <= widest_access_bytes) {
    return advice("repeated-loads",
                  fmt::format("the kernel loads each byte of `{}` about {} times", access.memory,
                              with_commas(times)),
                  "The cache serves most of these loads, but each is still a request. Let the "
                  "block load its part once into a tile of shared "
                  "memory, or let each thread compute several results from values that it keeps.",
                  access.cost() * (1 - 1 / static_cast<double>(times)));
  }
  if (access.wasted() * 10 < access.spent && access.example.bytes == 1 && step == 1) {
    return advice("narrow-accesses", subject + " move only one byte for each lane",
                  "Few sectors are wasted, but it takes many requests to keep the memory busy. Let "
                  "each lane move 4 or 16 bytes, as a uchar4 or a uint4.",
                  0.75 * static_cast<double>(access.requests));
  }
  return advice("wasted-sectors",
                fmt::format("{} touch {}, and {} would hold their bytes", subject,
                            counted(access.spent, "sector"), with_commas(access.needed)),
                cure_for_sectors(kernel, access.example), wasted);
}

// Lanes that a block's last warp lacks are the block's fault, and not a branch's.
std::optional<Advice> advice_on_lanes(const KernelCounts& kernel) {
  const std::size_t threads = kernel.launch.block.count();
  const double lanes_there =
      static_cast<double>(threads) / static_cast<double>(kernel.launch.block.warps());
  const Instructions all = kernel.instructions();
  if (lanes_there < 0.75 * warp_size) {
    return Advice{"block-size", kernel.launch.launched_at,
                  fmt::format("a block of {} has {}, so its warps are partly empty",
                              kernel.launch.kernel, counted(threads, "thread")),
                  "A warp has 32 lanes, and takes as long with fewer. Use a multiple of 32 threads "
                  "in a block; 128 or 256 is a good start.",
                  kernel.cost() * (1 - lanes_there / warp_size)};
  }
  if (all.active_lanes() >= 0.75 * lanes_there) return std::nullopt;
  const auto idle = [&](const Instructions& some) {
    return some.cost() * (1 - some.active_lanes() / lanes_there);
  };
  const auto worst = std::max_element(
      kernel.lines.begin(), kernel.lines.end(),
      [&](auto& a, auto& b) { return idle(a.second.instructions) < idle(b.second.instructions); });
  return Advice{"idle-lanes", worst->first,
                fmt::format("on average only {:.1f} of 32 lanes are active here, and {:.1f} in the "
                            "whole kernel",
                            worst->second.instructions.active_lanes(), all.active_lanes()),
                "A warp runs every branch that any of its lanes takes, while the others wait. Give "
                "the work to neighbouring threads, so that whole warps are busy or idle, and share "
                "a long loop among the lanes.",
                idle(all)};
}

std::optional<Advice> advice_on_occupancy(const KernelCounts& kernel) {
  constexpr std::size_t long_warp_instructions = 2000;
  const Launch& launch = kernel.launch;
  const std::size_t warps = kernel.blocks * launch.block.warps();
  if (static_cast<int>(launch.grid.count()) < kernel.multiprocessors / 2 &&
      kernel.instructions().of_warps / warps > long_warp_instructions) {
    return Advice{
        "few-blocks", launch.launched_at,
        fmt::format("{} has only {}, and each thread has much to do", launch.kernel,
                    counted(launch.grid.count(), "block")),
        fmt::format("A block runs on one multiprocessor, and even a small card has {}. Make sure "
                    "that a large input is divided among hundreds of blocks.",
                    kernel.multiprocessors),
        kernel.cost() * (1 - static_cast<double>(launch.grid.count()) / kernel.multiprocessors)};
  }
  const Occupancy& occupancy = kernel.occupancy;
  if (occupancy.share() >= 0.5 || launch.block.count() < warp_size) return std::nullopt;
  const std::string& limit = occupancy.limited_by.at(0);
  const char* cure = limit == "shared memory" ? "Use smaller tiles, or more threads for each tile."
                     : limit == "registers"
                         ? "The registers are an estimate, so ask `nvcc -Xptxas -v` first."
                         : "Use larger blocks, of 128 or 256 threads.";
  return Advice{
      "occupancy", launch.launched_at,
      fmt::format("a multiprocessor holds only {} of {}, limited by {}",
                  counted(occupancy.warps, "warp"), launch.kernel, describe_limit(limit)),
      fmt::format("It needs many warps, to run some while others wait for memory. {}", cure),
      kernel.cost() * (0.5 - occupancy.share())};
}

void add_advice_on_kernel(const KernelCounts& kernel, std::vector<Advice>& list) {
  const auto add = [&](std::optional<Advice> advice) {
    if (!advice || advice->saving <= least_share_of_kernel * kernel.cost()) return;
    advice->kernel = &kernel;
    list.push_back(*advice);
  };
  // Three lines for three channels make one mistake, so those with the same cure count together.
  std::map<std::string, std::pair<Advice, std::set<int>>> by_cure;
  std::map<std::string, double> savings;
  for (const auto& [place, line] : kernel.lines) {
    for (const AccessCounts& access : line.accesses) {
      std::optional<Advice> advice = advice_on_access(kernel, access);
      if (!advice || advice->saving == 0) continue;
      advice->place = place;
      advice->access = &access;
      auto& [worst, numbers] = by_cure[advice->cure];
      if (advice->saving > worst.saving) worst = *advice;
      numbers.insert(place.line);
      savings[advice->cure] += advice->saving;
    }
  }
  for (auto& [cure, alike] : by_cure) {
    auto& [worst, numbers] = alike;
    numbers.erase(worst.place.line);
    Words others;
    for (const int number : numbers) others.push_back(std::to_string(number));
    if (!others.empty()) {
      worst.problem += fmt::format(" (likewise at line{} {})", others.size() > 1 ? "s" : "",
                                   sys::join(others, ", "));
    }
    worst.saving = savings[cure];
    add(worst);
  }
  add(advice_on_lanes(kernel));
  add(advice_on_occupancy(kernel));
}

std::optional<Advice> advice_on_timeline(const Timeline& timeline) {
  constexpr double shortest_ms = 0.1;  // below this, the fixed costs of calls are all there is
  const Span* longest = nullptr;
  double pageable_ms = 0;
  for (const Span& span : timeline.spans) {
    if (span.engine != "upload" && span.engine != "download") continue;
    const auto rank = [](const Span& s) { return std::pair(s.is_pageable, s.end_ms - s.start_ms); };
    if (longest == nullptr || rank(span) > rank(*longest)) longest = &span;
    if (span.is_pageable) pageable_ms += span.end_ms - span.start_ms;
  }
  const double copies_ms = timeline.busy_ms("upload") + timeline.busy_ms("download");
  if (copies_ms < shortest_ms || copies_ms < timeline.busy_ms("compute") / 2) return std::nullopt;
  if (pageable_ms > copies_ms / 2) {
    return Advice{"pageable-copies", longest->place,
                  fmt::format("copies of pageable memory take {:.3g} ms, and the kernels {:.3g} ms",
                              pageable_ms, timeline.busy_ms("compute")),
                  "Keep the data on the device for as long as you can. Pinned memory from "
                  "cudaMallocHost is copied faster, and lets the host go on meanwhile."};
  }
  if (std::min(timeline.busy_ms("upload"), timeline.busy_ms("download")) < copies_ms / 10 ||
      timeline.overlapped_ms() > copies_ms / 10)
    return std::nullopt;
  return Advice{"no-overlap", longest->place,
                "uploads, kernels and downloads take turns, although the card can do all at once",
                "Cut the work into pieces, give them to several streams with cudaMemcpyAsync, and "
                "wait only when you need a result."};
}

}  // namespace

std::vector<Advice> advice_for(const Profile& profile) {
  std::vector<Advice> list;
  for (const KernelCounts& kernel : profile.kernels) add_advice_on_kernel(kernel, list);
  std::stable_sort(list.begin(), list.end(),
                   [](const Advice& a, const Advice& b) { return a.saving > b.saving; });
  if (const std::optional<Advice> advice = advice_on_timeline(profile.timeline))
    list.push_back(*advice);
  return list;
}

}  // namespace profiler
