// What the checks know of one resident block: its shared memory, and how its threads are ordered.
#pragma once

#include <array>
#include <map>
#include <tuple>
#include <vector>

#include "marks.hpp"
#include "release_graph.hpp"
#include "state/arena.hpp"
#include "undefined_values.hpp"

namespace cpu_device::detail {

// Times are readings of the clock in order.hpp.
struct BlockOrder {
  std::uint32_t start;
  std::uint32_t resumed;  // since then, no other block has run
  std::uint32_t last_barrier;
  std::uint32_t acquired;  // everything before this is ordered, whichever block did it
  std::array<std::uint32_t, most_threads / warp_size> last_warp_call;
  // For each thread and each lane of its warp. Empty until a call leaves lanes out.
  std::vector<std::array<std::uint32_t, warp_size>> partial_calls;
  // For each two warps. Empty until a barrier leaves warps out.
  std::vector<std::array<std::uint32_t, most_threads / warp_size>> partial_barriers;
};

// The accesses that are ordered before a thread's next one by way of fences. It has made a fence
// for the whole device since it learnt of those in `fenced`, so it may hand them on to other
// blocks.
struct Knowledge {
  AccessSet known = 0;
  AccessSet fenced = 0;
};

// Its latest fence, or else its latest atomic read, may not be part of `knowledge` yet.
struct ThreadReleases {
  Knowledge knowledge;
  std::uint32_t fenced_at = 0;
  bool has_new_fence = false;
  bool is_device_fence = false;
  std::uint32_t acquired_at = 0;
  AccessSet acquired = 0;
  std::uint64_t acquired_from = 0;
};

// One block's copy of a __shared__ variable.
struct SharedVariable {
  // A warp's read that has left no marks yet. The next barrier usually makes them needless.
  struct DeferredRead {
    DeferredRead() {}  // NOLINT(modernize-use-equals-default): that would fill it with zeros
    std::array<std::uint32_t, warp_size> offsets;
    Mark mark;  // of lane 0
    Lanes lanes;
    unsigned bytes;
  };

  const Allocation* declaration;
  std::vector<std::byte> data;
  std::vector<ByteFlag> written;
  bool is_all_written = false;
  bool holds_undefined = false;
  std::uint32_t last_write = 0;
  std::uint32_t last_scan = 0;  // of `written`
  Marks marks;
  std::vector<DeferredRead> deferred_reads;
};

struct BlockTraffic {
  // The line, whether it writes, the warp and the sector.
  std::vector<std::tuple<Traffic*, bool, int, std::uintptr_t>> sectors;
  std::map<Traffic*, std::size_t> atomics;
};

// What the simulated clock charges a launch for.
struct MemoryCost {
  std::size_t requested_bytes = 0;  // counting every repetition, and whole sectors
  // Unchecked, the same for each allocation's reads and for its writes.
  std::vector<std::pair<const Allocation*, std::array<std::size_t, 2>>> by_allocation;
};

struct BlockState {
  std::size_t number = 0;
  BlockOrder order{};
  std::vector<ThreadReleases> releases;                 // empty until a thread fences or acquires
  std::vector<std::unique_ptr<SharedVariable>> shared;  // by slot, made when first used
  BlockTraffic traffic;
  MemoryCost* cost = nullptr;  // of the host thread that runs it
};

}  // namespace cpu_device::detail
