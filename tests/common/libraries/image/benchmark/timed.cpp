// One timed operation of the image library, for compare.py. Prints wall-clock and CPU seconds.
//
//   image_benchmark read FILE
//   image_benchmark write|compress SOURCE FILE
#include <img/files.hpp>

#include <sys/mman.h>

#include <chrono>
#include <cstdio>
#include <ctime>
#include <string_view>

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  const std::string_view operation = argv[1];
  img::Reader source(argv[2]);
  img::Description stack = source.description();
  stack.layout = img::Layout::planar;
  stack.metadata = {};
  // In huge pages, as NumPy's large arrays are.
  const std::size_t size_bytes = stack.size_bytes();
  void* samples =
      mmap(nullptr, size_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  madvise(samples, size_bytes, MADV_HUGEPAGE);
  source.read(samples, size_bytes, stack.layout);
  img::WriteOptions options;
  options.compress = operation == "compress";

  const auto wall_start = std::chrono::steady_clock::now();
  const std::clock_t cpu_start = std::clock();
  if (operation == "read") {
    img::Reader(argv[2]).read(samples, size_bytes, stack.layout);
  } else {
    img::write(argv[argc - 1], stack, samples, options);
  }
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - wall_start;
  std::printf("%f %f\n", wall.count(),
              static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC);
}
