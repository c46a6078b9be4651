// Grades how an answer uses memory, on the CPU device. Each check belongs inside a trial, after the
// results have been checked, and fails the answer as slow. TEST_LINKS harness_speed.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace harness {

struct Budget {
  std::size_t least;  // possible
  std::size_t most;   // that passes
  std::string advice;
};

// A budget of `times` the sectors that `bytes` fill.
Budget sectors_of(std::size_t bytes, double times, const std::string& advice);

// These need cpu_device::count_traffic() before the answer runs, and throw without it. An atomic
// counts as a store.
void require_load_sectors(const Budget& budget);
void require_store_sectors(const Budget& budget);
void require_bank_conflicts(const Budget& budget);

// Likewise, but these count every turn of a loop: the bytes that threads load from global memory,
// and the atomics there of the busiest block. A compiler may drop a repeated load, so be generous.
void require_load_bytes(const Budget& budget);
void require_block_atomics(const Budget& budget);

// Likewise. They look for a line that uses shared memory and no global memory, as one that clears
// or adds up does. A line that copies from one to the other is not seen.
void require_shared_memory(const std::string& advice);
void forbid_shared_memory(const std::string& advice);

// Likewise. Sectors count once however often a line runs, so a thread that walks along a row looks
// perfect. This fails if, in any launch, one thread read or wrote a longer stretch of an image.
void require_short_stretches(std::size_t most_bytes, const std::string& advice);

// Calls read(image) on packed device memory of `rows` x `row_bytes`, and fails if a kernel reads
// less than `load_bytes` at a time from the middle half of a row. All its bytes are 0.
void require_wide_loads(std::size_t load_bytes, std::size_t row_bytes, std::size_t rows,
                        const std::function<void(void* image)>& read, const std::string& advice);

}  // namespace harness
