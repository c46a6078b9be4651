// The loads and stores of the user's code, and the checks that they go through.
//
// A warp's access is first offered whole to accept_global() or accept_shared(), which deal with the
// lanes that are plainly right. Each other lane is then examined alone.
#pragma once

#include <array>

#include "core/ranges.hpp"
#include "running.hpp"
#include "state/arena.hpp"

namespace cpu_device::detail {

struct AccessKind {
  std::size_t bytes = 0;
  bool is_write = false;
  bool is_atomic = false;         // or a volatile access by which threads signal each other
  bool is_update = false;         // a write that reads the old value first
  bool is_exchange = false;       // an update that may be meant as a first store
  bool may_be_unwritten = false;  // the read that is part of setting a bit-field
  bool is_volatile = false;
  bool bypasses_cache = false;
  bool is_for_block = false;          // an atomic that other blocks do not respect
  bool tolerates_stale_read = false;  // an update, such as atomicMax, that tests the value again
  bool only_decides = false;          // a read whose value goes nowhere but into a branch
  bool is_contended = false;          // a write to an address that another lane writes at once
  // A struct is read in pieces. This is all of it, counted from the address of this piece.
  int whole_begin = 0;
  int whole_end = 0;
};

constexpr int run_lanes = 8;
constexpr Lanes first_run = 0xFF;

// An address in shared memory is an offset in the block's window.
struct WarpAccess {
  alignas(32) std::array<std::uintptr_t, warp_size> addresses;
  alignas(32) std::array<std::byte*, warp_size> data;  // where the bytes are, outside global memory
  AccessKind kind;
  Lanes lanes;
  Lanes in_runs;  // each eighth lane and the next seven, if their values lie one after another
  int first_thread;
};

struct Access : AccessKind {
  std::uintptr_t address = 0;
  const void* instruction = nullptr;
  const void* value = nullptr;  // what a plain write is about to store, if that is known
};

// Each returns the lanes that it has accepted.
Lanes accept_global(WarpAccess& access);
Lanes accept_shared(WarpAccess& access);

// Each reports what is wrong with an access of the running lane, and returns where its bytes are.
// It stops the kernel where a GPU would.
std::byte* examine_global(const Access& access);
std::byte* examine_shared(const Access& access);

// For a texture or a surface, whose bytes need no alignment. A write names what it will store.
// Returns false for a read of bytes that have not all been written.
bool examine_lane_access(std::uintptr_t address, std::size_t bytes, const void* written = nullptr);

// A texture or surface function names here the bits of its results that nothing wrote.
struct UnwrittenTexel {
  std::uintptr_t address = 0;  // of such a byte, or 0
  std::array<std::uint64_t, 4> bits{};
};
inline UnwrittenTexel unwritten_texel;

void examine_host_access(const Access& access);

}  // namespace cpu_device::detail
