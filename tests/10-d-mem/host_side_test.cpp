#include "sides.hpp"

using namespace sides;

namespace {

template <typename T>
void open(H_data<T>& image, Size size, int channels) {
  forbid_ready_made(exercise::ready_made_host);
  image.open(size.width, size.height, channels);
  require(image.ptr != nullptr, "After open, ptr is still null.");
  require_equal(shape_of(image), text_of({size, channels}), "After open, the shape");
  require(kind_of(image.ptr) == cudaMemoryTypeHost,
          "ptr is not page-locked host memory, which is what cudaMallocHost gives.");
#ifdef WORKBOOK_CPU_DEVICE
  require_equal(cpu_device::allocation_at(image.ptr).value().bytes,
                sizeof(T) * size.width * size.height * channels, "The allocation's size in bytes",
                "It holds every sample of every channel, each of sizeof(T) bytes.");
#endif
}

void require_index(H_data<float>& image, int x, int y, int c, const std::string& advice) {
  const std::int64_t planes_before = std::int64_t{c} * image.w * image.h;
  require_equal(&image.val(x, y, c) - image.ptr, planes_before + std::int64_t{y} * image.w + x,
                fmt::format("In {}, the index of val({}, {}, {})", shape_of(image), x, y, c),
                advice);
}

}  // namespace

TEST_CASE("open allocates page-locked planes") {
  for_each_size([](Size size) {
    H_data<std::uint16_t> shorts;
    open(shorts, size, 3);
    H_data<double> doubles;
    open(doubles, size, 1);
  });
  with_drawn_shape([](Size size, int channels) {
    H_data<float> image;
    open(image, size, channels);
  });
}

TEST_CASE("val finds a sample") {
  trial("61x37x5", [] {
    H_data<float> image;
    open(image, typical_size, 5);
    const char* advice = "Whole channels come first, then whole rows, with no padding.";
    require_index(image, 1, 0, 0, advice);
    require_index(image, 0, 1, 0, advice);
    require_index(image, 0, 0, 1, advice);
    require_index(image, random_int(1, 60), random_int(1, 36), 4, advice);

    // Only an address is worked out, so the image need not really be this large.
    image.w = 50000;
    image.h = 30000;
    require_index(image, 7, 29999, 4, "Is some of the arithmetic done in int?");
  });
  with_drawn_shape([](Size size, int channels) {
    H_data<float> image;
    open(image, size, channels);
    require_index(image, size.width - 2, size.height - 1, channels - 1, "");
  });
}

TEST_CASE("close and the destructor free the memory") {
  trial("closing twice, and opening again", [] {
    H_data<float> image;
    open(image, typical_size, 3);
    const float* memory = image.ptr;
    image.close();
    require_empty(image, "H_data", "After close()");
    require(kind_of(memory) != cudaMemoryTypeHost, "close() did not call cudaFreeHost.");
    image.close();
    open(image, {5, 9}, 2);
  });
  trial("going out of scope", [] {
    const float* memory = nullptr;
    {
      H_data<float> image;
      open(image, typical_size, 3);
      memory = image.ptr;
    }
    require(kind_of(memory) != cudaMemoryTypeHost, "The destructor did not free the memory.");
  });
}

TEST_CASE("opening an open image") {
  trial("with the same shape", [] {
    H_data<float> image;
    open(image, typical_size, 3);
    float* memory = image.ptr;
    memory[0] = 42;
    open(image, typical_size, 3);
    require(image.ptr == memory && memory[0] == 42, "It should keep the memory that it has.");
  });
  for (const Shape other : other_shapes) {
    trial("61x37x3 as " + text_of(other), [&] {
      H_data<float> image;
      open(image, typical_size, 3);
      const float* memory = image.ptr;
      const std::string message = require_throws<std::invalid_argument>(
          [&] { image.open(other.size.width, other.size.height, other.channels); },
          "open did not throw std::invalid_argument for another shape.");
      require(message.find("61x37x3") != std::string::npos &&
                  message.find(text_of(other)) != std::string::npos,
              "The message should give both shapes, and is: " + message);
      require(image.ptr == memory && shape_of(image) == "61x37x3", "open threw, but too late.");
    });
  }
  trial("a width of 0", [] {
    H_data<float> image;
    const std::string message = require_throws<std::invalid_argument>(
        [&] { image.open(0, 37, 3); }, "open did not call require_possible_shape.");
    require(message.find("0x37x3") != std::string::npos,
            "The message should give the shape 0x37x3, and is: " + message);
  });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("an allocation that fails") {
  trial("no memory left", [] {
    H_data<float> image;
    for (const char* function : {"cudaMallocHost", "cudaHostAlloc"}) {
      cpu_device::fail_call(function, 1, cudaErrorMemoryAllocation);
    }
    require_throws<dmem::CudaError>([&] { image.open(61, 37, 3); },
                                    "The allocation failed, and CUDA_CHECK did not throw.");
    require_empty(image, "H_data", "After a failed open");
  });
  trial("1048577x1048576x1 floats", [] {
    H_data<float> image;
    require_throws<dmem::CudaError>(
        [&] { image.open(1048577, 1048576); },
        "open found room for four terabytes. Is the size multiplied in int?");
  });
}
#endif
