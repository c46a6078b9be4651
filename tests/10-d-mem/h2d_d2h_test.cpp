#include <unistd.h>

#include <cstdio>
#include <harness/picture.hpp>
#include <iostream>
#include <memory>

#include "sides.hpp"

using namespace sides;

namespace {

using Stream = std::unique_ptr<std::remove_pointer_t<cudaStream_t>, cudaError_t (*)(cudaStream_t)>;

Stream make_stream() {
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreate(&stream));
  return {stream, cudaStreamDestroy};
}

// Without a stream, the call is the one that waits.
template <typename T>
void transfer(D_mem<T>& image, bool upwards, cudaStream_t stream) {
  if (stream == nullptr) return upwards ? image.h2d() : image.d2h();
  return upwards ? image.h2d(stream) : image.d2h(stream);
}

template <typename T>
void cross(Size size, int channels, bool upwards, cudaStream_t stream = nullptr) {
  forbid_ready_made(exercise::ready_made_transfers);
  const auto picture = test_image<T>(size, channels);
  const auto blank = poisoned_image<T>(size, channels);
  D_mem<T> image;
  fill(image, upwards ? picture : blank, upwards ? blank : picture);
#ifdef WORKBOOK_CPU_DEVICE
  const std::size_t copies_before = cpu_device::counts().copies;
  const std::size_t allocations_before = cpu_device::counts().allocations;
  transfer(image, upwards, stream);
  const cpu_device::Counts& after = cpu_device::counts();
  require_equal(after.copies - copies_before, 1U, "The number of copies",
                "The channels are one tall image, which a single 2D copy moves.");
  require_equal(after.allocations - allocations_before, 0U, "The number of allocations");
  if (stream == nullptr) {
    require(!cpu_device::has_pending_work(), "It returned without waiting for the copy.");
  } else {
    require(after.work.back().stream != 0, "The copy is not in the stream that was given.");
    require(cpu_device::has_pending_work(), "It waited. With a stream, leave that to the caller.");
  }
#else
  transfer(image, upwards, stream);
#endif
  if (stream != nullptr) CUDA_CHECK(cudaStreamSynchronize(stream));
  require_holds(image, picture, "After the copy");
}

void cross_all_shapes(bool upwards) {
  for_each_size([&](Size size) { cross<std::uint16_t>(size, 3, upwards); });
  trial("one row in each of 5 channels", [&] { cross<float>({301, 1}, 5, upwards); });
  trial("doubles", [&] { cross<double>(typical_size, 1, upwards); });
  with_drawn_shape([&](Size size, int channels) { cross<float>(size, channels, upwards); });
}

// Sends one of the standard descriptors to a file while it lives.
class Capture {
 public:
  explicit Capture(int descriptor) : descriptor_(descriptor), saved_(dup(descriptor)) {
    require(file_ != nullptr, "The test could not make a temporary file.");
    flush();
    dup2(fileno(file_), descriptor_);
  }
  ~Capture() {
    flush();
    dup2(saved_, descriptor_);
    close(saved_);
    std::fclose(file_);
  }
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;

  bool is_empty() const {
    flush();
    return lseek(fileno(file_), 0, SEEK_END) == 0;
  }

 private:
  static void flush() {
    std::cout.flush();
    std::fflush(nullptr);
  }

  std::FILE* file_ = std::tmpfile();
  int descriptor_;
  int saved_;
};

}  // namespace

TEST_CASE("h2d") { cross_all_shapes(true); }

TEST_CASE("d2h") { cross_all_shapes(false); }

TEST_CASE("copies in a stream") {
  for (const bool upwards : {true, false}) {
    trial(upwards ? "h2d(stream)" : "d2h(stream)", [&] {
      cross<float>(drawn_size(), drawn_int("channels", 2, 7), upwards, make_stream().get());
    });
  }
}

TEST_CASE("errors are thrown, and success is silent") {
  for (const bool upwards : {true, false}) {
    for (const bool in_stream : {false, true}) {
      trial(fmt::format("{}({})", upwards ? "h2d" : "d2h", in_stream ? "stream" : ""), [&] {
        const Stream stream = make_stream();
        D_mem<float> image;
        const auto call = [&] { transfer(image, upwards, in_stream ? stream.get() : nullptr); };
        require_throws<std::logic_error>(call, "A closed image did not throw std::logic_error.");

        const auto picture = test_image<float>(typical_size, 3);
        fill(image, picture, picture);
        {
          const Capture output(STDOUT_FILENO);
          const Capture errors(STDERR_FILENO);
          call();
          CUDA_CHECK(cudaDeviceSynchronize());
          require(output.is_empty() && errors.is_empty(),
                  "It printed something. A video would print that for every frame.");
        }
#ifdef WORKBOOK_CPU_DEVICE
        for (const char* function :
             {"cudaMemcpy2D", "cudaMemcpy2DAsync", "cudaMemcpy3D", "cudaMemcpy3DAsync"}) {
          cpu_device::fail_call(function, 1, cudaErrorInvalidValue);
        }
        require_throws<dmem::CudaError>(call, "The copy failed, and CUDA_CHECK did not throw.");
#endif
      });
    }
  }
}

PICTURE_OF_PASS {
  const auto first = scene<float>(Scene::balloons, 3);
  const auto second = scene<float>(Scene::fractal, 3);
  D_mem<float> image;
  fill(image, first, second);
  show("the device side at first", second);
  image.h2d();
  show("the device side after h2d()", on_device(image));
  put_on_host(image, second);
  image.d2h();
  show("the host side, overwritten and then restored by d2h()",
       from_planes(image.h_data.ptr, first));
}
