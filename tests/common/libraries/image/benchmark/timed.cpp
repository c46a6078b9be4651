// One timed operation of the image library, for compare.py. Prints wall-clock and CPU seconds.
//
//   image_benchmark read|load|interleave FILE
//   image_benchmark write|compress SOURCE FILE
#include <img/files.hpp>

#include <chrono>
#include <cstdio>
#include <ctime>
#include <memory>
#include <string_view>

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  const std::string_view operation = argv[1];
  img::Reader source(argv[2]);
  img::Description stack = source.description();
  stack.layout = img::Layout::planar;
  stack.metadata = {};
  const std::size_t size_bytes = stack.size_bytes();
  std::vector<std::uint8_t> memory = img::allocate_samples<std::uint8_t>(size_bytes);
  void* const samples = memory.data();
  source.read(samples, size_bytes, stack.layout);
  img::WriteOptions options;
  options.compress = operation == "compress";

  const auto run = [&] {
    if (operation == "read") {
      img::Reader(argv[2]).read(samples, size_bytes, stack.layout);
    } else if (operation == "load") {
      const std::unique_ptr<std::uint8_t[]> fresh(new std::uint8_t[size_bytes]);
      img::prefer_huge_pages(fresh.get(), size_bytes);
      img::Reader(argv[2]).read(fresh.get(), size_bytes, stack.layout);
    } else if (operation == "interleave") {
      img::read<std::uint16_t>(argv[2]);
    } else {
      img::write(argv[argc - 1], stack, samples, options);
    }
  };
  // In a virtual machine, memory that has not been used lately can be ten times as slow.
  if (!options.compress) run();
  if (operation == "write") std::remove(argv[argc - 1]);

  const auto wall_start = std::chrono::steady_clock::now();
  const std::clock_t cpu_start = std::clock();
  run();
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - wall_start;
  std::printf("%f %f\n", wall.count(),
              static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC);
}
