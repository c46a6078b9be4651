// The state of a warp while it runs, and what every instruction's handler uses.
#pragma once

#include "checks/block_state.hpp"
#include "checks/undefined_values.hpp"
#include "execute/lane_functions.hpp"
#include "execute/launch.hpp"
#include "execute/ptx/function.hpp"

namespace cpu_device::detail::ptx {

template <typename T>
struct alignas(64) PerLane {
  T of[warp_size];  // NOLINT(modernize-avoid-c-arrays)
};

struct UndefinedBits {
  std::uint64_t bits;
  ByteFlag source;
};

// Where the two sides of a branch on an undefined value meet, and what is undefined from there on.
struct Choice {
  const Instruction* end;
  ByteFlag source;
  std::vector<Operand> undefined;
};

// `lanes` is empty until the frame has an undefined value. Both lists have an entry for each
// register.
struct UndefinedRegisters {
  std::vector<Lanes> lanes;
  std::vector<std::array<UndefinedBits, warp_size>> bits;
  Lanes choosing = 0;  // have branched on an undefined value, and not yet reached the end of that
  std::array<Choice, warp_size> choices{};
};

// One call of a function, by some lanes of a warp.
struct Frame {
  const Function* function = nullptr;
  std::vector<PerLane<std::uint32_t>> registers;
  Frame* caller = nullptr;
  const Instruction* call = nullptr;
  SourceLine* users_call = nullptr;  // the innermost line of the user's that led here
  std::size_t local_base = 0;
  std::size_t stack_bytes = 0;  // what its callers would hold of a GPU's stack; unset for a kernel
  int depth = 0;
  Lanes lanes = 0;  // that have not returned
  UndefinedRegisters undefined;

  std::uintptr_t base() { return reinterpret_cast<std::uintptr_t>(registers.data()); }
  std::size_t local_end() const { return local_base + function->signature.local_bytes; }
};

// Lanes that are at the same instruction of the same call.
struct Path {
  enum class State {
    ready,
    polling,  // for what another thread will write, so it has given way
    at_warp_call,
    at_barrier,
    at_grid_barrier
  };
  const Instruction* at;
  Frame* frame;
  Lanes lanes;
  State state;
};

// A copy from global to shared memory that lands only when its thread waits for it.
struct AsyncCopy {
  const Instruction* instruction;
  int lane;
  std::uint32_t group;
  std::uintptr_t target;
  unsigned bytes;
  std::array<std::byte, 16> value;
};

struct Block;

struct Warp {
  // The running path. It stops at `stop`, where another may be waiting to join it.
  std::uintptr_t registers = 0;
  Lanes active = 0;
  Lanes alive = 0;
  const Instruction* stop = nullptr;
  Frame* frame = nullptr;
  std::vector<Path> paths;  // the others

  Block* block = nullptr;
  int first_thread = 0;
  Lanes carry = 0;
  Lanes have_written = 0;  // to global memory
  bool has_undefined = false;
  std::uint64_t cycles = 0;

  std::vector<std::byte> local_memory;  // each lane's stack in turn, and then their flags
  std::size_t local_stride = 0;

  // Polls are volatile reads, and atomics that change nothing.
  const Instruction* last_poll = nullptr;
  std::uintptr_t last_polled_address = 0;
  unsigned repeated_polls = 0;
  unsigned impatience = 0;

  std::vector<AsyncCopy> copies;

  PerLane<std::uint32_t> copy_groups{};
  std::array<PerLane<std::uint32_t>, 3> thread_index{};
  PerLane<std::uint64_t> scratch{};

  std::byte* local(int lane, std::size_t address) {
    return local_memory.data() + lane * local_stride + address;
  }
  ByteFlag* local_flags(int lane, std::size_t address) {
    return reinterpret_cast<ByteFlag*>(local(warp_size + lane, address));
  }
};

constexpr unsigned most_impatience = 1024;
constexpr unsigned barrier_count = 64;

struct Block {
  const KernelLaunch* launch = nullptr;
  uint3 index{};
  BlockState state;
  std::vector<Warp> warps;
  std::array<unsigned, barrier_count> arrivals{};  // threads that did not wait

  std::vector<std::unique_ptr<Frame>> frames;
  std::vector<Frame*> spare_frames;
};

// Above every instruction.
// NOLINTNEXTLINE(performance-no-int-to-ptr)
inline const Instruction* reschedule() { return reinterpret_cast<const Instruction*>(UINTPTR_MAX); }

template <typename T>
T* values(std::uintptr_t registers, Operand operand) {
  return static_cast<T*>(pointer_to(registers + operand));
}
template <typename T>
T* values(const Instruction* instruction, const Warp& warp, int index) {
  return values<T>(warp.registers, instruction->operands[index]);
}

inline constexpr PerLane<Lanes> lane_bits = [] {
  PerLane<Lanes> bits{};
  for (int lane = 0; lane < warp_size; ++lane) bits.of[lane] = Lanes{1} << lane;
  return bits;
}();

inline Lanes lanes_where(const std::uint32_t* predicate) {
  Lanes lanes = 0;
  for (int lane = 0; lane < warp_size; ++lane) lanes |= predicate[lane] & lane_bits.of[lane];
  return lanes;
}

// Copies the values of `lanes`.
void blend(std::uint32_t* to, const std::uint32_t* from, Lanes lanes);

// Copies the active lanes of the warp's scratch to the first destination.
const Instruction* keep_active_lanes(const Instruction* instruction, Warp& warp, bool is_wide);

// Sets the first destination to value(lane) in the active lanes. It asks for all 32 values, in a
// loop that the compiler turns into vector instructions.
template <typename T, typename Value>
const Instruction* set_lanes(const Instruction* instruction, Warp& warp, Value value) {
  const bool is_whole = warp.active == warp.alive || instruction->is_temporary;
  T* const results =
      is_whole ? values<T>(instruction, warp, 0) : reinterpret_cast<T*>(warp.scratch.of);
#ifdef __clang__
#pragma clang loop vectorize(assume_safety)
#else
#pragma GCC ivdep
#endif
  for (int lane = 0; lane < warp_size; ++lane) results[lane] = value(lane);
  return is_whole ? instruction + 1 : keep_active_lanes(instruction, warp, sizeof(T) == 8);
}

// The line that a finding names for an instruction.
inline SourceLine* line_of(const Instruction* instruction, const Frame& frame) {
  SourceLine* const line = instruction->line;
  return frame.users_call == nullptr || line->is_users ? line : frame.users_call;
}
inline SourceLine* waiting_line(const Path& path) { return line_of(path.at, *path.frame); }

// Tells the checks what is running.
inline void announce(const Instruction* instruction, const Warp& warp, int lane) {
  running.instruction = instruction;
  running.line = line_of(instruction, *warp.frame);
  running.thread = warp.first_thread + lane;
}

// Sets the running lanes aside, to go on at `at`.
const Instruction* suspend(Warp& warp, const Instruction* at, Path::State state);

// The lanes have found that nothing has changed at `address`. If that goes on, they give way at the
// end of their loop.
void note_poll(const Instruction* instruction, Warp& warp, std::uintptr_t address);

// For an access that is usually work. Very many to one address may be a wait, as for a semaphore.
void note_possible_poll(Warp& warp, std::uintptr_t address);

// What CPU_DEVICE_VECTORIZED does, for handlers that are templates and may need a fused
// multiply-add.
template <Handler Run>
__attribute__((flatten)) const Instruction* portable(const Instruction* instruction, Warp& warp) {
  return Run(instruction, warp);
}
#ifdef __x86_64__
template <Handler Run>
__attribute__((flatten, target("avx2,fma,bmi,bmi2,popcnt"))) const Instruction* with_avx2(
    const Instruction* instruction, Warp& warp) {
  return Run(instruction, warp);
}
extern const bool has_avx2;
template <Handler Run>
Handler fastest() {
  return has_avx2 ? with_avx2<Run> : portable<Run>;
}
#else
template <Handler Run>
Handler fastest() {
  return portable<Run>;
}
#endif

}  // namespace cpu_device::detail::ptx
