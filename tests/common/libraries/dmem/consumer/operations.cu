// operations: exits with 0 if a function of its own and one of dmem's operations both work.
#include <dmem/dmem.hpp>

int main() {
  dmem::D_mem<std::uint16_t> image;
  image.open_2d(1, 1, 2);
  image.h_data.val(0, 0, 0) = 300;
  image.h_data.val(0, 0, 1) = 900;
  image.h2d();
  const dmem::D_image<std::uint8_t> percent(1, 1);
  const auto ratio = [] __device__(float green, float red) { return 100 * green / (green + red); };
  dmem::map_pixels(percent, ratio, image.channel(0), image.channel(1));
  return dmem::statistics(percent).front().mean == 25 ? 0 : 1;
}
