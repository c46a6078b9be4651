// ocl::RedBlueSwap.
#include <ocl/swap_red_blue.hpp>

#include "fixture.hpp"

TEST_CASE("RedBlueSwap is right at any width and pitch, and in place, and leaves padding alone") {
  Fixture fixture;
  ocl::RedBlueSwap swap(fixture.session);
  constexpr int h = 3;
  for (const int w : {1, 4, 7, 513}) {
    const std::size_t row_bytes = std::size_t{3} * w;
    const std::size_t aligned = row_bytes / 4 * 4 + 8;
    for (const auto& [from_pitch, to_pitch] :
         {std::pair{aligned, aligned + 4}, {row_bytes, aligned}, {aligned, aligned + 1}}) {
      INFO(w << " wide, with pitches of " << from_pitch << " and " << to_pitch);
      const Bytes input = ramp(from_pitch * (h - 1) + row_bytes);
      Bytes swapped(to_pitch * h, 255), copied = swapped;
      cl_mem from = fixture.buffer_of(input), to = fixture.buffer_of(swapped);
      for (std::size_t y = 0; y < h; ++y) {
        for (std::size_t i = 0; i < row_bytes; ++i) {
          swapped[y * to_pitch + i] = input[y * from_pitch + i / 3 * 3 + 2 - i % 3];
          copied[y * to_pitch + i] = input[y * from_pitch + i];
        }
      }
      swap.enqueue(from, from_pitch, to, to_pitch, w, h);
      CHECK(fixture.read(to, swapped.size()) == swapped);
      swap.enqueue(to, to_pitch, to, to_pitch, w, h);
      CHECK(fixture.read(to, copied.size()) == copied);
      check_clean();
    }
  }
  cl_mem small = fixture.buffer(47);
  CHECK_THROWS_AS(swap.enqueue(small, 12, small, 12, 4, 4), std::invalid_argument);
  CHECK_THROWS_AS(swap.enqueue(small, 11, small, 11, 4, 1), std::invalid_argument);
  CHECK_THROWS_AS(swap.enqueue(small, 12, small, 12, 4, 0), std::invalid_argument);
}
