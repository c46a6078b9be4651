// What the chapter's tests share: putting pictures on each side of a D_mem, and looking at both.
#pragma once

#include <algorithm>
#include <d_mem.hpp>
#include <harness/cuda.hpp>

namespace exercise {
template <typename T>
T probe_texture(const dmem::D_data<T>& image, float x);

// Each is null unless the answer includes the ready-made file of that name.
__attribute__((weak)) void ready_made_host();
__attribute__((weak)) void ready_made_close();
__attribute__((weak)) void ready_made_open();
__attribute__((weak)) void ready_made_use_tex();
__attribute__((weak)) void ready_made_moves();
__attribute__((weak)) void ready_made_transfers();
}  // namespace exercise

namespace sides {

using namespace harness;
using exercise::D_mem;
using exercise::H_data;
using exercise::shape_text;

inline void forbid_ready_made(void (*marker)()) {
  require(marker == nullptr,
          "The file includes the ready-made version of members that this exercise is about. "
          "Define them yourself.");
}

template <typename Side>
std::string shape_of(const Side& side) {
  return shape_text(side.w, side.h, side.ch);
}

inline cudaMemoryType kind_of(const void* pointer) {
  cudaPointerAttributes attributes{};
  CUDA_CHECK(cudaPointerGetAttributes(&attributes, pointer));
  return attributes.type;
}

// `when` begins a sentence: "After close()".
template <typename Side>
void require_empty(const Side& side, const std::string& name, const std::string& when) {
  require(side.ptr == nullptr, fmt::format("{}, {}.ptr should be null, and is not.", when, name));
  require_equal(shape_of(side), "0x0x0", fmt::format("{}, the shape in {}", when, name));
}

template <typename T>
void require_closed(const D_mem<T>& image, const std::string& when) {
  require_empty(image.d_data, "d_data", when);
  require_empty(image.h_data, "h_data", when);
  require(image.d_data.texture == 0, when + ", d_data.texture should be 0, and is not.");
}

template <typename T>
void require_open(const D_mem<T>& image, Size size, int channels, const std::string& when) {
  const std::string shape = shape_text(size.width, size.height, channels);
  require(image.h_data.ptr != nullptr, when + ", h_data.ptr is null: the host side is not open.");
  require(image.d_data.ptr != nullptr, when + ", d_data.ptr is null: the device side is not open.");
  require_equal(shape_of(image.h_data), shape, when + ", the shape in h_data");
  require_equal(shape_of(image.d_data), shape, when + ", the shape in d_data",
                "The view's h is the height of one channel; tex relies on that to stop a read "
                "from crossing into the next.");
}

// The texture must be alive, lie over this image, and have the filter that d_data says it has.
// To try it, this overwrites the first 2x2 samples on the device.
inline void require_texture(const D_mem<float>& image, cudaTextureFilterMode filter,
                            const std::string& when) {
  const dmem::D_data<float>& view = image.d_data;
  const bool is_linear = filter == cudaFilterModeLinear;
  const char* name = is_linear ? "linear" : "point";
  require(view.texture != 0, when + ", the image has no texture.");
  require(view.filter == filter,
          fmt::format("{}, d_data.filter should be {}, and is not.", when, name));

  const float known[4] = {4, 12, 4, 12};
  const std::size_t bytes = 2 * sizeof(float);
  const int rows = std::min(2, view.h * view.ch);
  CUDA_CHECK(cudaMemcpy2D(view.ptr, view.pitch, known, bytes, bytes, rows, cudaMemcpyHostToDevice));
  require_equal(exercise::probe_texture(view, 0.25F), is_linear ? 6.0F : 4.0F,
                when + ", tex(0.25) between samples of 4 and 12",
                fmt::format("The image should have a live texture with a {} filter.", name));
}

// visit(a sample of the picture, its index among unpadded planes)
template <typename Picture, typename Visit>
void for_each_sample(Picture& picture, Visit visit) {
  std::size_t index = 0;
  for (int c = 0; c < picture.channels; ++c) {
    for (int y = 0; y < picture.height; ++y) {
      for (int x = 0; x < picture.width; ++x) visit(picture.at(x, y, c), index++);
    }
  }
}

template <typename T>
std::vector<T> planes_of(const img::Image<T>& picture) {
  std::vector<T> planes(picture.samples.size());
  for_each_sample(picture, [&](T sample, std::size_t i) { planes[i] = sample; });
  return planes;
}

template <typename T>
void put_on_host(D_mem<T>& image, const img::Image<T>& picture) {
  for_each_sample(picture, [&](T sample, std::size_t i) { image.h_data.ptr[i] = sample; });
}

template <typename T>
void put_on_device(D_mem<T>& image, const img::Image<T>& picture) {
  const std::vector<T> planes = planes_of(picture);
  const std::size_t row_bytes = sizeof(T) * picture.width;
  CUDA_CHECK(cudaMemcpy2D(image.d_data.ptr, image.d_data.pitch, planes.data(), row_bytes, row_bytes,
                          planes.size() / picture.width, cudaMemcpyHostToDevice));
  CUDA_CHECK(cudaDeviceSynchronize());
}

// Opens `image`, and gives each side a picture of its own.
template <typename T>
void fill(D_mem<T>& image, const img::Image<T>& host, const img::Image<T>& device,
          cudaTextureFilterMode filter = cudaFilterModePoint) {
  image.open_2d(host.width, host.height, host.channels, filter);
  require_open(image, {host.width, host.height}, host.channels, "After open_2d");
  put_on_host(image, host);
  put_on_device(image, device);
}

// A picture of the shape of `model`.
template <typename T>
img::Image<T> from_planes(const T* planes, img::Image<T> model) {
  for_each_sample(model, [&](T& sample, std::size_t i) { sample = planes[i]; });
  return model;
}

template <typename T>
img::Image<T> on_device(const D_mem<T>& image) {
  const dmem::D_data<T>& view = image.d_data;
  return from_planes(download(view.ptr, view.pitch, {view.w, view.h * view.ch}, 1).data(),
                     img::Image<T>(view.w, view.h, view.ch));
}

template <typename T>
void require_side(const img::Image<T>& actual, const img::Image<T>& expected,
                  const std::string& what) {
  CompareOptions options;
  options.what = what;
  options.row_step_advice = "Only the device side has padding: does each side get its own pitch?";
  require_image(actual, expected, {}, options);
}

// Both sides must hold `picture`.
template <typename T>
void require_holds(const D_mem<T>& image, const img::Image<T>& picture, const std::string& when) {
  require_open(image, {picture.width, picture.height}, picture.channels, when);
  require_side(from_planes(image.h_data.ptr, picture), picture, "the host side");
  require_side(on_device(image), picture, "the device side");
}

// `call` must throw an Exception, and leave an open image with its memory and its samples.
template <typename Exception, typename T>
void require_refusal(const D_mem<T>& image, const img::Image<T>& held,
                     const std::function<void()>& call, const std::string& complaint) {
  const T* before = image.d_data.ptr;
  require_throws<Exception>(call, complaint);
  require(image.d_data.ptr == before && image.h_data.is_open(),
          "The call threw, as it should, but the image has lost the memory that it had.");
  require(
      std::equal(image.h_data.ptr, image.h_data.ptr + held.samples.size(), planes_of(held).begin()),
      "The call threw, as it should, but had already overwritten samples in h_data.");
  require_holds(image, held, "After the exception");
}

struct Shape {
  Size size;
  int channels;
};

// Each differs from typical_size with 3 channels; the last has just as many samples.
constexpr Shape other_shapes[] = {{{60, 37}, 3}, {{61, 38}, 3}, {{61, 37}, 2}, {{37, 61}, 3}};

inline std::string text_of(Shape shape) {
  return shape_text(shape.size.width, shape.size.height, shape.channels);
}

}  // namespace sides
