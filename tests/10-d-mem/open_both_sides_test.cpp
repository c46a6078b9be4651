#include "sides.hpp"

using namespace sides;

namespace {

template <typename T>
void require_room(const D_mem<T>& image, Size size, int channels, const std::string& when) {
  forbid_ready_made(exercise::ready_made_open);
  forbid_ready_made(exercise::ready_made_close);
  require_open(image, size, channels, when);
  require(kind_of(image.d_data.ptr) == cudaMemoryTypeDevice, "d_data.ptr is not device memory.");
  require(image.d_data.pitch >= sizeof(T) * size.width,
          fmt::format("The pitch is {} bytes and a row takes {}, so rows and channels overlap.",
                      image.d_data.pitch, sizeof(T) * size.width));
#ifdef WORKBOOK_CPU_DEVICE
  const auto allocation = cpu_device::allocation_at(image.d_data.ptr).value();
  require_equal(allocation.row_bytes, sizeof(T) * size.width, "The bytes in an allocated row",
                "cudaMallocPitch wants the width in bytes.");
  require_equal(image.d_data.pitch, allocation.pitch_bytes, "d_data.pitch");
  require_equal(allocation.bytes / allocation.pitch_bytes,
                static_cast<std::size_t>(size.height) * channels, "The number of rows allocated",
                "The channels lie one below another.");
#endif
}

template <typename T>
void open(D_mem<T>& image, Size size, int channels) {
  image.open_2d(size.width, size.height, channels);
  require_room(image, size, channels, "After open_2d");
}

}  // namespace

TEST_CASE("open_2d opens both sides") {
  for_each_size([](Size size) {
    D_mem<std::uint16_t> image;
    open(image, size, 3);
    const auto picture = test_image<std::uint16_t>(size, 3);
    fill(image, picture, picture);
    require_holds(image, picture, "After open_2d");
  });
  with_drawn_shape([](Size size, int channels) {
    D_mem<float> image;
    open(image, size, channels);
  });
#ifdef WORKBOOK_CPU_DEVICE
  trial("with no device memory left", [] {
    D_mem<float> image;
    for (const char* function : {"cudaMallocPitch", "cudaMalloc3D"}) {
      cpu_device::fail_call(function, 1, cudaErrorMemoryAllocation);
    }
    const std::string message = require_throws<dmem::CudaError>(
        [&] { image.open_2d(61, 37); }, "cudaMallocPitch failed, and CUDA_CHECK did not throw.");
    require(message.find("cudaErrorMemoryAllocation") != std::string::npos,
            "cudaMallocPitch failed, and open_2d carried on until this: " + message);
  });
#endif
}

TEST_CASE("open_1d gives each channel a row") {
  const Shape drawn{{drawn_int("length", 130, 700), 1}, drawn_int("channels", 6, 11)};
  for (const Shape shape : {Shape{{301, 1}, 4}, {{301, 1}, 1}, drawn}) {
    trial(fmt::format("{} samples in {} channels", shape.size.width, shape.channels), [&] {
      D_mem<float> signal;
      signal.open_1d(shape.size.width, shape.channels);
      require_room(signal, shape.size, shape.channels, "After open_1d");
      require_texture(signal, cudaFilterModePoint, "After open_1d");
    });
  }
}

TEST_CASE("a texture where one fits") {
  for (const auto filter : {cudaFilterModePoint, cudaFilterModeLinear}) {
    trial("floats", [&] {
      D_mem<float> image;
      image.open_2d(61, 37, 3, filter);
      require_texture(image, filter, "After open_2d");
    });
  }
  trial("doubles, which must open without a texture", [] {
    D_mem<double> image;
    open(image, typical_size, 2);
    open(image, typical_size, 2);
  });
  trial("a stack too tall for a texture, which must open without one", [] {
    D_mem<float> image;
    open(image, {3, 3000}, 50);
  });
  trial("doubles with linear filtering", [] {
    D_mem<double> image;
    require_throws<std::invalid_argument>(
        [&] { image.open_2d(61, 37, 1, cudaFilterModeLinear); },
        "The caller asked for a filter that doubles cannot have, and was not told.");
  });
}

TEST_CASE("opening an open image") {
  trial("with the same shape", [] {
    D_mem<float> image;
    const auto picture = test_image<float>(typical_size, 3);
    fill(image, picture, picture);
    const float* memory = image.d_data.ptr;
    image.open_2d(61, 37, 3, cudaFilterModeLinear);
    require(image.d_data.ptr == memory, "It allocated again, and should keep what it has.");
    require_holds(image, picture, "After a second open_2d");
    require_texture(image, cudaFilterModeLinear, "After a second open_2d");
  });
  for (const Shape other : other_shapes) {
    trial("61x37x3 as " + text_of(other), [&] {
      D_mem<float> image;
      const auto picture = test_image<float>(typical_size, 3);
      fill(image, picture, picture);
      require_refusal<std::invalid_argument>(
          image, picture,
          [&] { image.open_2d(other.size.width, other.size.height, other.channels); },
          "open_2d did not throw std::invalid_argument for another shape.");
    });
  }
}

TEST_CASE("close and the destructor give everything back") {
  trial("closing twice, and opening again", [] {
    D_mem<float> image;
    open(image, typical_size, 3);
    const float* memory = image.d_data.ptr;
    image.close();
    require_closed(image, "After close()");
    require(kind_of(memory) != cudaMemoryTypeDevice, "close() did not free the device's memory.");
    image.close();
    open(image, {5, 9}, 2);
  });
  trial("going out of scope", [] {
    const float* memory = nullptr;
    {
      D_mem<float> image;
      open(image, typical_size, 3);
      memory = image.d_data.ptr;
    }
    require(kind_of(memory) != cudaMemoryTypeDevice, "The destructor did not free the memory.");
  });
}
