// What a function asks of the images that it is given. `function` is the name for the message.
#pragma once

#include <dmem/detail/rows.hpp>

namespace dmem::detail {

// "15x7x3 with a pitch of 512 bytes"
std::string text_of(const Planes& planes);

inline bool overlap(const void* a, std::size_t a_bytes, const void* b, std::size_t b_bytes) {
  const auto a_at = reinterpret_cast<std::uintptr_t>(a);
  const auto b_at = reinterpret_cast<std::uintptr_t>(b);
  return a_at < b_at + b_bytes && b_at < a_at + a_bytes;
}

inline bool have_same_pitches(const Planes& a, const Planes& b) {
  return a.pitch_bytes == b.pitch_bytes && (a.shape.ch == 1 || a.plane_bytes() == b.plane_bytes());
}

// Whether every row begins at a multiple of 16 bytes.
inline bool has_aligned_rows(const Planes& planes) {
  return (reinterpret_cast<std::uintptr_t>(planes.ptr) | planes.pitch_bytes |
          planes.plane_bytes()) %
             16 ==
         0;
}

// A D_data may have been filled in by hand.
void require_usable(const Planes& planes, const char* function);

// Both are usable, and of one shape.
void require_pair(const Planes& from, const Planes& to, const char* function);

// Two views of one image are apart if they have no sample in common.
void require_apart(const Planes& from, const Planes& to, const char* function);
void require_same_or_apart(const Planes& from, const Planes& to, const char* function);

// For kernels that only move samples: calls action(sample) with some type of the right size.
template <typename Action>
void with_sample_size(const Planes& planes, const char* function, Action action) {
  switch (planes.sample_bytes) {
    case 1:
      return action(std::uint8_t{});
    case 2:
      return action(std::uint16_t{});
    case 4:
      return action(std::uint32_t{});
    case 8:
      return action(std::uint64_t{});
    case 16:
      return action(uint4{});
    default:
      throw std::invalid_argument(std::string(function) +
                                  ": samples must have 1, 2, 4, 8 or 16 bytes");
  }
}

}  // namespace dmem::detail
