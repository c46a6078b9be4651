// Bytes that nothing wrote may be downloaded, but not used.
#include "twins.hpp"

constexpr std::size_t width = 30;
constexpr std::size_t height = 3;

// The image is `pitch` bytes wide on the host too.
template <typename Fill, typename Use>
void download_and_use(bool is_pitched, Fill fill, Use use) {
  unsigned char* image = nullptr;
  std::size_t pitch = width;
  is_pitched ? cudaMallocPitch(&image, &pitch, width, height) : cudaMalloc(&image, pitch * height);
  fill(image, pitch);
  std::vector<unsigned char> host(pitch * height);
  cudaMemcpy(host.data(), image, host.size(), cudaMemcpyDeviceToHost);
  cudaFree(image);
  use(host);
}

void add_up(const std::vector<unsigned char>& host, std::size_t count) {
  int sum = 0;
  // grid_rounded_down finds uninitialized: use of downloaded bytes that nothing wrote
  // used_after_a_copy finds uninitialized: use of downloaded bytes that nothing wrote
  // padding_taken_for_pixels finds padding: use of downloaded row padding
  for (std::size_t i = 0; i < count; ++i) sum += host[i];
  std::printf("%d\n", sum);
}

__global__ void fill_in_fours(unsigned char* image, bool whole_groups) {
  const unsigned x = 4 * threadIdx.x;
  // last_group_dropped finds uninitialized: threads leave here and their output stays unwritten
  if (whole_groups && x + 3 >= width) return;
  for (unsigned i = x; i < x + 4 && i < width; ++i) image[blockIdx.x * width + i] = 1;
}
void fill_and_add(int threads, bool whole_groups, std::size_t used) {
  download_and_use(
      false, [=](auto* image, auto) { fill_in_fours<<<height, threads>>>(image, whole_groups); },
      [=](auto& host) { add_up(host, used); });
}
CASE(last_group_dropped) { fill_and_add(8, faulty, width * height); }
CASE(grid_rounded_down) { fill_and_add(faulty ? 7 : 8, false, width * height); }
CASE(only_the_written_part_is_used) { fill_and_add(7, false, 28); }

CASE(gaps_written_to_a_file) {
  download_and_use(
      false, [](auto* image, auto) { cudaMemset(image, 1, width); },
      [=](auto& host) {
        if (!faulty) std::memset(&host[width], 0, host.size() - width);
        // gaps_written_to_a_file finds uninitialized: use of downloaded bytes that nothing wrote
        std::fwrite(host.data(), 1, host.size(), stdout);
      });
}

CASE(padding_taken_for_pixels) {
  download_and_use(
      true,
      [=](auto* image, auto pitch) {
        cudaMemset2D(image, pitch, 1, faulty ? width : pitch, height);
      },
      [](auto& host) { add_up(host, width * height); });
}

CASE(used_after_a_copy) {
  download_and_use(
      false, [](auto* image, auto) { cudaMemset(image, 1, width); },
      [=](auto host) {
        std::vector<unsigned char> again(host.size());
        for (std::size_t i = 0; i < host.size(); ++i) again[i] = host[i];
        add_up(again, faulty ? width + 1 : width);
      });
}
