#include "sides.hpp"

using namespace sides;

namespace {

template <typename T>
void require_as_new(D_mem<T>& image) {
  forbid_ready_made(exercise::ready_made_open);
  forbid_ready_made(exercise::ready_made_use_tex);
  require_closed(image, "After open_2d threw");
  const auto picture = test_image<T>(drawn_size(), drawn_int("channels", 2, 7));
  fill(image, picture, picture);
  require_holds(image, picture, "After opening it with another shape");
}

}  // namespace

TEST_CASE("open_2d fails at its last step") {
  trial("doubles with linear filtering", [] {
    D_mem<double> image;
    require_throws<std::invalid_argument>(
        [&] { image.open_2d(61, 37, 3, cudaFilterModeLinear); },
        "make_texture's std::invalid_argument did not reach the caller.");
    require_as_new(image);
  });
  trial("floats, for which nothing fails", [] {
    D_mem<float> image;
    const auto picture = test_image<float>(typical_size, 3);
    fill(image, picture, picture, cudaFilterModeLinear);
    require_texture(image, cudaFilterModeLinear, "After open_2d");
    put_on_device(image, picture);
    const float* memory = image.d_data.ptr;
    image.open_2d(61, 37, 3);
    require(image.d_data.ptr == memory, "A second open_2d should keep the memory.");
    require_holds(image, picture, "After a second open_2d");
    require_texture(image, cudaFilterModePoint, "After a second open_2d");
  });
}

TEST_CASE("an open image survives a refusal") {
  trial("a filter that doubles cannot have", [] {
    D_mem<double> image;
    const auto picture = test_image<double>(typical_size, 3);
    fill(image, picture, picture);
    require_refusal<std::invalid_argument>(
        image, picture, [&] { image.open_2d(61, 37, 3, cudaFilterModeLinear); },
        "open_2d did not throw std::invalid_argument for linear filtering of doubles.");
    require(image.d_data.filter == cudaFilterModePoint,
            "use_tex threw, but had already changed d_data.filter.");
    require_refusal<std::invalid_argument>(
        image, picture, [&] { image.open_2d(37, 61, 3); },
        "open_2d did not throw std::invalid_argument for another shape.");
  });
  trial("use_tex on a closed image", [] {
    D_mem<float> image;
    require_throws<std::logic_error>([&] { image.use_tex(); },
                                     "use_tex did not throw std::logic_error.");
  });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("each call of open_2d fails in turn") {
  for (const std::string call : {"cudaMallocHost", "cudaMallocPitch", "cudaCreateTextureObject"}) {
    trial("when " + call + " fails", [&] {
      D_mem<float> image;
      cpu_device::fail_call(call, 1, cudaErrorMemoryAllocation);
      require_throws<dmem::CudaError>([&] { image.open_2d(61, 37, 3); },
                                      "The dmem::CudaError did not reach the caller.");
      require_as_new(image);
    });
  }
}

TEST_CASE("use_tex keeps the old texture until it has a new one") {
  trial("when making the new one fails", [] {
    D_mem<float> image;
    image.open_2d(61, 37, 3);
    cpu_device::fail_call("cudaCreateTextureObject", 1, cudaErrorMemoryAllocation);
    require_throws<dmem::CudaError>([&] { image.use_tex(cudaFilterModeLinear); },
                                    "The dmem::CudaError did not reach the caller.");
    require_texture(image, cudaFilterModePoint, "After use_tex threw");
    image.use_tex(cudaFilterModeLinear);
    require_texture(image, cudaFilterModeLinear, "After a second try");
  });
}

TEST_CASE("use_tex respects the kernels that have its texture") {
  trial("the same filter again", [] {
    D_mem<float> image;
    image.open_2d(61, 37, 3);
    const cudaTextureObject_t texture = image.d_data.texture;
    image.use_tex(cudaFilterModePoint);
    require(image.d_data.texture == texture,
            "The filter is the same, and use_tex replaced the texture. Copies of d_data are left "
            "with a dead one.");
  });
  trial("another filter, while the device is busy", [] {
    D_mem<float> image;
    image.open_2d(61, 37, 3);
    CUDA_CHECK(cudaMemsetAsync(image.d_data.ptr, 0, sizeof(float)));
    image.use_tex(cudaFilterModeLinear);
    require(!cpu_device::has_pending_work(),
            "use_tex destroyed the old texture without waiting for the device. A kernel may still "
            "be reading it.");
  });
}
#endif
