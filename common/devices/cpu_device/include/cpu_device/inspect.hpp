// What tests can ask of the CPU device, and the faults they can inject. A GPU has no such thing.
#pragma once

#include <library_types.h>
#include <vector_types.h>

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <sys/finding.hpp>
#include <vector>

namespace cpu_device {

// The byte that a copy delivers where nothing ever wrote.
constexpr unsigned char poison_byte = 0xCD;

using sys::Finding;

// How the threads of one launch shared its work. The unit is one access: to global or shared
// memory, to a texel, or to other lanes by a shuffle or a vote. A block's steps are the accesses
// that had to follow one another: between each barrier and the next, those of the thread that made
// most.
struct ThreadWork {
  // The line on which a single thread made most accesses.
  struct BusiestLine {
    std::string place;   // "FILE:LINE"
    std::string thread;  // "thread 0 of block 3"
    std::size_t accesses = 0;
  };

  // The most neighbouring bytes of one image that a single thread read, or wrote. An image is a
  // pitched allocation, or any other of at least 4 KiB.
  struct Stretch {
    std::string place;  // of its last access
    std::size_t bytes = 0;
    bool is_write = false;
  };

  // The pieces of a struct that one expression reads count as one load.
  struct Load {
    std::string place;
    std::size_t bytes = 0;
  };

  std::size_t accesses = 0;
  std::size_t busy_threads = 0;  // that made at least an eighth as many as the busiest
  std::size_t busiest_block_accesses = 0;
  std::size_t steps_of_all_blocks = 0;
  std::size_t most_steps = 0;            // of one block
  std::size_t most_global_stores = 0;    // of one thread
  std::size_t most_shared_accesses = 0;  // of one thread
  BusiestLine busiest_line;
  std::optional<Load> narrowest_load;  // from Counts::watched_rows
  Stretch longest_stretch;             // only with count_traffic()
};

struct Launch {
  std::string kernel;
  dim3 grid;
  dim3 block;
  std::size_t bytes_to_host = 0;  // Counts::bytes_to_host when the host asked for it
  ThreadWork work{};              // all 0 without count_thread_work()
};

// The simulated card has one engine for each, and each does one thing at a time.
enum class Engine { to_device, to_host, compute, host };

// When a kernel, copy, memset or host function ran, by the simulated clock.
struct Span {
  Engine engine;
  int stream;  // 0 is the default stream; the others count up as they are created
  double start_ms;
  double end_ms;
  double queued_ms;         // when the host asked for it
  bool is_pageable;         // a copy to or from memory that is not pinned
  std::size_t allocations;  // Counts::allocations when the host asked for it
};

// What one line of a kernel costs.
struct Traffic {
  // Global memory: for each warp, how many distinct 32-byte sectors the line touches.
  std::size_t load_sectors = 0;
  std::size_t store_sectors = 0;
  // Global memory, counting every repetition: the bytes that all threads load, and the atomics of
  // the block that makes most.
  std::size_t load_bytes = 0;
  std::size_t block_atomics = 0;
  // Shared memory: the extra passes that bank conflicts force.
  std::size_t load_conflicts = 0;
  std::size_t store_conflicts = 0;
};

// The input or the output of a cuFFT execution, with the layout that the plan was given.
struct FftSide {
  const void* pointer = nullptr;
  cudaDataType type = CUDA_C_32F;
  std::vector<long long> embed;  // empty for the basic layout, which ignores the other two
  long long stride = 1;
  long long distance = 0;
  std::size_t allocation_bytes = 0;  // of the allocation that holds `pointer`, if there is one
};

// One execution of a cuFFT plan.
struct Transform {
  std::string function;    // "cufftExecR2C"
  std::string planned_by;  // "cufftPlanMany"
  std::vector<long long> n;
  long long batch = 1;
  FftSide input;
  FftSide output;
  int direction = 0;
  int stream = 0;  // as in Span
  const void* work_area = nullptr;
};

struct Rows {
  const void* first = nullptr;
  std::size_t pitch_bytes = 0;
  std::size_t row_bytes = 0;
  std::size_t count = 0;
};

// Only what the user's own code asked for is counted, and only if it succeeded.
struct Counts {
  std::vector<Launch> launches;
  std::vector<Transform> transforms;
  std::size_t plans = 0;  // made, not merely created
  std::size_t allocations = 0;
  std::size_t copies = 0;
  std::size_t bytes_to_device = 0;
  std::size_t bytes_to_host = 0;
  std::size_t bytes_within_device = 0;
  std::vector<Span> work;
  bool thread_work_is_counted = false;
  Rows watched_rows;
  bool traffic_is_counted = false;
  std::map<std::string, Traffic> traffic;  // by "FILE:LINE"; empty without count_traffic()

  Traffic total_traffic() const;
};

// Who read, or wrote, each byte of one pitched allocation.
struct TouchMap {
  struct Touch {
    int block = -1;  // -1: nobody
    int thread = 0;
  };

  bool written;
  std::size_t pitch_bytes;
  std::size_t row_bytes;
  std::size_t rows;
  int threads_in_block;
  std::vector<Touch>
      touches;  // whole pitches; more than `rows` of them if threads ran past the end
};

struct AllocationInfo {
  const void* base;
  std::size_t bytes;
  std::size_t pitch_bytes;  // 0 unless it came from cudaMallocPitch or cudaMalloc3D
  std::size_t row_bytes;
  std::string function;  // "cudaMallocPitch"
};

// Starts afresh: no findings, counts, errors or injected faults, and no leaks among what is alive.
// From the first call on, findings are kept for findings() instead of being printed.
void begin_trial();

std::vector<Finding> findings();

// Adds the findings that can only be made at the end: leaks, and errors nobody collected.
void check_end_of_program();

// Calls that returned an error, each with the reason.
std::vector<Finding> refusals();

const Counts& counts();

// Fills Launch::work until the next trial.
void count_thread_work();

// The same, with the narrowest load from these rows of device memory.
void watch_loads(const Rows& rows);

// Fills Counts::traffic and Launch::work until the next trial. It makes kernels several times
// slower.
void count_traffic();

// For the latest launch; allocations over 4 MiB are left out.
std::vector<TouchMap> touch_maps();

// The simulated clock, as the host sees it.
double simulated_ms();

// Whether there is work that the host has not waited for.
bool has_pending_work();

// How often the user's code called `function`, whatever it returned. Like fail_call(), it throws
// std::invalid_argument for a name that cuda_runtime_api.h, cufft.h and cufftXt.h do not declare.
int calls(const std::string& function);

// The live allocation that holds `pointer`.
std::optional<AllocationInfo> allocation_at(const void* pointer);

// Declares that only the first `row_bytes` of each row of a pitched allocation are pixels. A test
// gets any pitch it likes by allocating wide rows and narrowing them.
void narrow_rows(const void* base, std::size_t row_bytes);

// While muted, launches and transforms succeed and run nothing.
void mute_kernels(bool muted);

// Makes the `nth` call of `function` from now on (1 is the next) return `error`, a cudaError_t or
// a cufftResult. A launch is the function "<<<>>>".
void fail_call(const std::string& function, int nth, int error);

}  // namespace cpu_device
