// What an access leaves behind, so that a later one can tell whether the two race.
#pragma once

#include <memory>

#include "running.hpp"

namespace cpu_device::detail {

// From the top: a zero, 29 bits of time, 10 of thread, 9 of site and 1 for atomic. Then 5 bits of
// lane and 9 of site for a second access from the same warp. Lanes run in step, so with only one
// witness a lane could read along with its neighbours and then write unnoticed. 0 is no mark.
using Mark = std::uint64_t;
constexpr unsigned site_count = 512;
constexpr Mark second_access_bits = (1 << 14) - 1;

inline std::uint32_t time_of(Mark mark) { return mark >> 34; }
inline int thread_of(Mark mark) { return static_cast<int>(mark >> 24) & (most_threads - 1); }
inline unsigned site_of(Mark mark) { return (mark >> 15) % site_count; }
inline bool is_atomic(Mark mark) { return (mark >> 14 & 1) != 0; }

// The second lane is stored as its difference from the first, so 0 there means that there is none.
inline Mark make_mark(std::uint32_t time, int thread, unsigned site, bool atomic) {
  return Mark{time} << 34 | Mark(thread) << 24 | Mark{site} << 15 | Mark{atomic} << 14;
}
inline Mark with_lane(Mark of_first_lane, int lane) { return of_first_lane | Mark(lane) << 24; }
inline bool has_second(Mark mark) { return (mark & second_access_bits) != 0; }
inline int distance_of_second(Mark mark) { return static_cast<int>((mark >> 9) % warp_size); }
inline Mark with_second(Mark mark, Mark second) {
  return (mark & ~second_access_bits) | ((mark ^ second) >> 24) % warp_size << 9 | site_of(second);
}
inline Mark second_of(Mark mark) {
  return make_mark(time_of(mark), thread_of(mark) ^ distance_of_second(mark), mark % site_count,
                   is_atomic(mark));
}

// Where only some threads meet, a writer may have met the oldest reader and missed another. Kernels
// that can do so keep the latest read too, and all the lanes of the oldest reader's warp.
struct OtherReads {
  Mark latest;
  Lanes lanes;
};

// A Mark for a read and a Mark for a write, for each byte of a stretch of memory. There is one of
// each for every four bytes until some access is narrower.
struct Marks {
  std::uintptr_t base = 0;
  std::uint32_t bytes = 0;
  int shift = 2;  // an offset from the base, shifted by this, is the index of its mark
  std::unique_ptr<Mark[]> reads;
  std::unique_ptr<Mark[]> writes;
  std::unique_ptr<OtherReads[]> other_reads;

  std::size_t size() const { return (bytes + 3) / 4 * 4 >> shift; }
  std::size_t index_of(std::uintptr_t address) const { return (address - base) >> shift; }

  // Makes sure that there are marks of this kind, and that they are fine enough for these bytes.
  void prepare(std::uintptr_t address, std::size_t count, bool is_write) {
    if ((shift != 0 && (address | count) % 4 != 0) || !(is_write ? writes : reads)) {
      allocate(address, count, is_write);
    }
  }

 private:
  void allocate(std::uintptr_t address, std::size_t count, bool is_write);
};

// The number by which marks name a line. Lines past the 511th of a launch all get 0.
unsigned new_site(SourceLine& line);
inline unsigned site_of(SourceLine& line) { return line.site != 0 ? line.site : new_site(line); }
const SourceLine* line_of(Mark mark);
void forget_sites();

}  // namespace cpu_device::detail
