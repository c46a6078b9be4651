// Surfaces, and textures on arrays.
#include "twins.hpp"

struct Image {
  Image() {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaResourceDesc resource{};
    const cudaTextureDesc reading{};
    cudaMalloc3DArray(&array, &format, {4, 1, 0}, cudaArraySurfaceLoadStore);
    resource.res.array.array = array;
    // surface_kept finds leak: surface leak
    cudaCreateSurfaceObject(&surface, &resource);
    cudaCreateTextureObject(&texture, &resource, &reading, nullptr);
  }
  ~Image() {
    cudaDeviceSynchronize();
    cudaDestroySurfaceObject(surface);
    cudaDestroyTextureObject(texture);
    cudaFreeArray(array);
  }
  Image(const Image&) = delete;
  Image& operator=(const Image&) = delete;

  cudaArray_t array = nullptr;
  cudaSurfaceObject_t surface = 0;
  cudaTextureObject_t texture = 0;
};

__global__ void paint(cudaSurfaceObject_t surface, int step_bytes) {
  // x_in_texels finds misaligned: write at a misaligned address
  // past_the_edge finds out-of-bounds: write out of bounds of a surface
  // dead_surface finds use-after-free: write of a surface that does not exist
  // one_texel_for_all finds global-race: race in global memory
  surf2Dwrite(1.0f * threadIdx.x, surface, threadIdx.x * step_bytes, 0);
}
CASE(x_in_texels) { paint<<<1, 4>>>(Image().surface, faulty ? 1 : 4); }
CASE(past_the_edge) { paint<<<1, faulty ? 5 : 4>>>(Image().surface, 4); }
CASE(one_texel_for_all) { paint<<<1, 4>>>(Image().surface, faulty ? 0 : 4); }
CASE(dead_surface) {
  const Image kept;
  const cudaSurfaceObject_t surface = faulty ? Image().surface : kept.surface;
  paint<<<1, 4>>>(surface, 4);
}
CASE(surface_kept) {
  Image image;
  if (faulty) image.surface = 0;
}

__global__ void look(cudaTextureObject_t texture, bool fetches, float* out) {
  // fetch_from_an_array finds texture-type: use of a texture with the wrong function
  // texel_never_painted finds uninitialized: read of memory that nothing wrote
  *out = fetches ? tex1Dfetch<float>(texture, 3) : tex2D<float>(texture, 3.5f, 0.5f);
}
CASE(fetch_from_an_array) {
  const Image image;
  paint<<<1, 4>>>(image.surface, 4);
  look<<<1, 1>>>(image.texture, faulty, Numbers<float>(1));
}
CASE(texel_never_painted) {
  const Image image;
  paint<<<1, faulty ? 3 : 4>>>(image.surface, 4);
  look<<<1, 1>>>(image.texture, false, Numbers<float>(1));
}

CASE(mipmap_kept) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMipmappedArray_t mipmap = nullptr;
  // mipmap_kept finds leak: memory leak
  cudaMallocMipmappedArray(&mipmap, &format, {8, 8, 0}, 3);
  if (!faulty) cudaFreeMipmappedArray(mipmap);
}
