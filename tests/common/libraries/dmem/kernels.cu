#include <cstdint>
#include <dmem/cuda_check.hpp>
#include <memory>

#include "kernels.hpp"

namespace {

template <typename T>
__global__ void read_tex(dmem::D_data<T> image, const Place* places, Texel<T>* out) {
  const Place place = places[blockIdx.x];
  out[blockIdx.x] = image.tex(place.x, place.y, place.c);
}

template <typename T>
__global__ void read_val(dmem::D_data<T> image, int x, int y, int c, T* out) {
  *out = image.val(x, y, c);
}

template <typename T>
__global__ void write_val(dmem::D_data<T> image, int x, int y, int c, T value) {
  image.val(x, y, c) = value;
}

template <typename T>
auto managed(std::size_t count) {
  T* memory = nullptr;
  CUDA_CHECK(cudaMallocManaged(&memory, count * sizeof(T)));
  return std::unique_ptr<T[], cudaError_t (*)(void*)>(memory, cudaFree);
}

void finish() {
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
}

}  // namespace

template <typename T>
std::vector<Texel<T>> tex_at(dmem::D_data<T> image, const std::vector<Place>& places) {
  const auto in = managed<Place>(places.size());
  const auto out = managed<Texel<T>>(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) in[i] = places[i];
  read_tex<<<places.size(), 1>>>(image, in.get(), out.get());
  finish();
  return {out.get(), out.get() + places.size()};
}

template <typename T>
T val_at(dmem::D_data<T> image, int x, int y, int c) {
  const auto out = managed<T>(1);
  read_val<<<1, 1>>>(image, x, y, c, out.get());
  finish();
  return out[0];
}

template <typename T>
void set_val(dmem::D_data<T> image, int x, int y, int c, T value) {
  write_val<<<1, 1>>>(image, x, y, c, value);
  finish();
}

#define WITH_VAL(T)                                  \
  template T val_at(dmem::D_data<T>, int, int, int); \
  template void set_val(dmem::D_data<T>, int, int, int, T)
#define WITH_TEX(T) \
  WITH_VAL(T);      \
  template std::vector<Texel<T>> tex_at(dmem::D_data<T>, const std::vector<Place>&)  // NOLINT

WITH_TEX(std::uint8_t);
WITH_TEX(std::int8_t);
WITH_TEX(std::uint16_t);
WITH_TEX(std::int16_t);
WITH_TEX(std::uint32_t);
WITH_TEX(std::int32_t);
WITH_TEX(float);
WITH_TEX(float2);
WITH_VAL(double);
WITH_VAL(double2);
