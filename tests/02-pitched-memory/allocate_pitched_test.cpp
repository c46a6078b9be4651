#include <harness/cuda.hpp>
#include <memory>

namespace exercise {
std::uint16_t* allocate_image(int width, int height, int channels, std::size_t& pitch_bytes);
}

using namespace harness;

namespace {

void allocate_and_use(Size size, int channels) {
  std::size_t pitch_bytes = 0;
  const std::unique_ptr<std::uint16_t, decltype(&cudaFree)> image(
      exercise::allocate_image(size.width, size.height, channels, pitch_bytes), cudaFree);
  require(image != nullptr, "allocate_image returned a null pointer.");
  require_call("cudaMallocPitch", "Only the runtime knows which pitch suits the device.");

  const auto pixels = test_image<std::uint16_t>(size, channels);
#ifdef WORKBOOK_CPU_DEVICE
  const auto allocation = cpu_device::allocation_at(image.get());
  require(allocation && allocation->pitch_bytes > 0,
          "The pointer that you return is not live memory from cudaMallocPitch.");
  require_equal(
      allocation->row_bytes, pixels.row_bytes(), "The width given to cudaMallocPitch",
      fmt::format("It counts bytes: {} pixels of {} samples of 2 bytes.", size.width, channels));
  require_equal(allocation->bytes / allocation->pitch_bytes, std::size_t(size.height),
                "The number of rows");
  require_equal(pitch_bytes, allocation->pitch_bytes, "pitch_bytes",
                "Hand on the pitch just as cudaMallocPitch gave it.");
#endif
  require(cudaMemcpy2D(image.get(), pitch_bytes, pixels.data(), pixels.row_bytes(),
                       pixels.row_bytes(), size.height, cudaMemcpyHostToDevice) == cudaSuccess,
          fmt::format("Rows of {} bytes do not fit your allocation, whose pitch is {}.",
                      pixels.row_bytes(), pitch_bytes));
  require_image(download(image.get(), pitch_bytes, size, channels), pixels);
}

}  // namespace

TEST_CASE("three channels") {
  for_each_size([](Size size) { allocate_and_use(size, 3); });
}

TEST_CASE("other channel counts") {
  for (const int channels : {1, 4, 24}) {
    trial(fmt::format("{} channels", channels), [&] { allocate_and_use(typical_size, channels); });
  }
  with_drawn_shape(allocate_and_use);
}

TEST_CASE("an image larger than the device") {
  trial("", [] {
    std::size_t pitch_bytes = 0;
    require_throws(
        [&] { exercise::allocate_image(4'000'000, 4'000'000, 3, pitch_bytes); },
        "The allocation failed, and allocate_image did not throw. Wrap the call in CUDA_CHECK.");
  });
}
