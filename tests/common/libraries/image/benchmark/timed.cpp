// One timed operation of the image library, for compare.py. Prints wall-clock and CPU seconds.
//
//   image_benchmark read FILE
//   image_benchmark write|compress SOURCE FILE
#include <img/files.hpp>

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
  std::vector<std::uint8_t> samples(stack.size_bytes());
  source.read(samples.data(), samples.size(), stack.layout);
  img::WriteOptions options;
  options.compress = operation == "compress";

  const auto wall_start = std::chrono::steady_clock::now();
  const std::clock_t cpu_start = std::clock();
  if (operation == "read") {
    img::Reader(argv[2]).read(samples.data(), samples.size(), stack.layout);
  } else {
    img::write(argv[argc - 1], stack, samples.data(), options);
  }
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - wall_start;
  std::printf("%f %f\n", wall.count(),
              static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC);
}
