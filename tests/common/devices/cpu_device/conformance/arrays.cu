// Arrays of every shape, as textures and as surfaces.
#include "show.hpp"

constexpr int samples = 32;

enum Read { volume, lines, planes, cube, cubes, levels, gathered };

// A slanting line that starts and ends outside the array.
__global__ void sample(cudaTextureObject_t texture, Read read, float* out) {
  const int t = threadIdx.x;
  const float x = (t * 337 - 2500) / 4096.0f;
  const float y = (3000 - t * 149) / 2048.0f;
  const float z = (t * t * 71 % 1900 - 700) / 1024.0f;
  if (read == volume) out[t] = tex3D<float>(texture, x, y, z);
  if (read == lines) out[t] = tex1DLayered<float>(texture, x, t % 5 - 1);
  if (read == planes) out[t] = tex2DLayered<float>(texture, x, y, t % 5 - 1);
  if (read == cube) out[t] = texCubemap<float>(texture, x - 0.5f, y, 2 * z);
  if (read == cubes) out[t] = texCubemapLayered<float>(texture, x - 0.5f, y, 2 * z, t % 3);
  if (read == levels) out[t] = tex2DLod<float>(texture, x, y, (t * 33 - 100) / 256.0f);
  if (read == gathered) {
    const float4 four = tex2Dgather<float4>(texture, x, y);
    out[t] = four.x + 101 * four.y - 10000 * four.z + 0.5f * four.w;
  }
}

__global__ void read_srgb(cudaTextureObject_t texture, float* out) {
  const float4 color = tex1D<float4>(texture, threadIdx.x * 8.25f);
  out[threadIdx.x] = threadIdx.x % 4 == 3 ? color.w : color.y;
}

void fill(cudaArray_t array, int seed) {
  cudaMemcpy3DParms copy{};
  cudaArrayGetInfo(nullptr, &copy.extent, nullptr, array);
  for (std::size_t* size : {&copy.extent.height, &copy.extent.depth}) *size += *size == 0 ? 1 : 0;
  std::vector<float> host(copy.extent.width * copy.extent.height * copy.extent.depth);
  for (std::size_t i = 0; i < host.size(); ++i) host[i] = float((i * i * 37 + seed) % 101);
  copy.srcPtr = {host.data(), copy.extent.width * sizeof(float), 0, copy.extent.height};
  copy.dstArray = array;
  copy.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&copy);
}

void show_reads(const char* name, const cudaResourceDesc& resource, Read read) {
  Results<float> out(samples);
  for (int variant = 0; variant < 8; ++variant) {
    cudaTextureDesc reading{};
    for (auto& mode : reading.addressMode) mode = static_cast<cudaTextureAddressMode>(variant % 4);
    reading.normalizedCoords = 1;
    reading.filterMode = static_cast<cudaTextureFilterMode>(variant / 4);
    reading.mipmapFilterMode = static_cast<cudaTextureFilterMode>(variant % 2);
    reading.mipmapLevelBias = variant == 3 ? 0.25f : 0;
    reading.maxMipmapLevelClamp = variant == 1 ? 1.5f : 9;
    reading.disableTrilinearOptimization = variant == 7;
    cudaTextureObject_t texture = 0;
    cudaCreateTextureObject(&texture, &resource, &reading, nullptr);
    sample<<<1, samples>>>(texture, read, out);
    std::printf("%s %d", name, variant);
    out.show("");
    cudaDestroyTextureObject(texture);
  }
}

const cudaChannelFormatDesc floats = cudaCreateChannelDesc<float>();

void show_array(const char* name, Read read, cudaExtent extent, unsigned flags) {
  cudaResourceDesc resource{};
  cudaMalloc3DArray(&resource.res.array.array, &floats, extent, flags);
  fill(resource.res.array.array, 11);
  show_reads(name, resource, read);
  cudaFreeArray(resource.res.array.array);
}

void show_mipmap() {
  cudaResourceDesc resource{cudaResourceTypeMipmappedArray};
  SHOW(cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &floats, {11, 4, 0}, 9));
  cudaArray_t level = nullptr;
  for (int i = 0; cudaGetMipmappedArrayLevel(&level, resource.res.mipmap.mipmap, i) == 0; ++i) {
    cudaExtent extent{};
    cudaArrayGetInfo(nullptr, &extent, nullptr, level);
    std::printf("level %d is %zux%zux%zu\n", i, extent.width, extent.height, extent.depth);
    fill(level, 20 * i);
  }
  show_reads("levels", resource, levels);
  SHOW(cudaFreeMipmappedArray(resource.res.mipmap.mipmap));
}

void show_srgb() {
  uchar4 host[256];
  for (int i = 0; i < 256; ++i) host[i] = make_uchar4(i, i, i, i);
  cudaResourceDesc resource{};
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<uchar4>();
  cudaMallocArray(&resource.res.array.array, &format, 256);
  cudaMemcpy2DToArrayAsync(resource.res.array.array, 0, 0, host, sizeof host, sizeof host, 1,
                           cudaMemcpyHostToDevice);
  Results<float> out(samples);
  for (const auto filter : {cudaFilterModePoint, cudaFilterModeLinear}) {
    cudaTextureDesc reading{};
    reading.readMode = cudaReadModeNormalizedFloat;
    reading.filterMode = filter;
    reading.sRGB = 1;
    cudaTextureObject_t texture = 0;
    cudaCreateTextureObject(&texture, &resource, &reading, nullptr);
    read_srgb<<<1, samples>>>(texture, out);
    out.show("sRGB");
    cudaDestroyTextureObject(texture);
  }
  cudaFreeArray(resource.res.array.array);
}

// One thread, so that the order of the accesses is fixed.
__global__ void use_surface(cudaSurfaceObject_t surface, Read shape, float* out) {
  for (const auto mode : {cudaBoundaryModeZero, cudaBoundaryModeClamp}) {
    for (int i = -1; i < 5; ++i) {
      const int x = 4 * i;
      const int y = i == 1 ? 7 : 1;
      const int z = i == 2 ? -1 : i == 0 ? 9 : 1;
      const float value = 200.0f + i;
      if (shape == volume) *out++ = surf3Dread<float>(surface, x, y, z, mode);
      if (shape == volume) surf3Dwrite(value, surface, x, y, z, mode);
      if (shape == planes) *out++ = surf2DLayeredread<float>(surface, x, y, z, mode);
      if (shape == planes) surf2DLayeredwrite(value, surface, x, y, z, mode);
      if (shape == lines) surf1DLayeredread(out++, surface, x, z, mode);
      if (shape == lines) surf1DLayeredwrite(value, surface, x, z, mode);
      if (shape == gathered) *out++ = surf2Dread<float>(surface, x, y, mode);
      if (shape == gathered) surf2Dwrite(value, surface, x, y, mode);
    }
  }
  if (shape != gathered) return;
  surf2Dwrite(make_float2(-1, -2), surface, 8, 0);
  *out++ = surf2Dread<unsigned char>(surface, 15, 0);
  *out = surf2Dread<float4>(surface, 0, 0).z;
}

void show_surface(const char* name, Read shape, cudaExtent extent, unsigned flags) {
  cudaResourceDesc resource{};
  cudaArray_t& array = resource.res.array.array;
  cudaMalloc3DArray(&array, &floats, extent, flags | cudaArraySurfaceLoadStore);
  fill(array, 11);
  cudaSurfaceObject_t surface = 0;
  SHOW(cudaCreateSurfaceObject(&surface, &resource));
  Results<float> out(14);
  use_surface<<<1, 1>>>(surface, shape, out);
  out.show(name);
  float host[16] = {};
  cudaMemcpy3DParms copy{};
  copy.srcArray = array;
  copy.srcPos = {1, 0, 0};
  copy.dstPtr = {host, 4 * sizeof(float), 0, 2};
  copy.extent = {3, extent.height == 0 ? 1u : 2u, extent.depth == 0 ? 1u : 2u};
  copy.kind = cudaMemcpyDeviceToHost;
  SHOW(cudaMemcpy3D(&copy));
  show_values("left in it", host, 16);
  copy.extent.width = 4;
  SHOW(cudaMemcpy3D(&copy));
  SHOW(cudaDestroySurfaceObject(surface));
  cudaFreeArray(array);
}

#define SHOW_MADE(...)                                                            \
  array = nullptr;                                                                \
  std::printf("%s -> %s\n", #__VA_ARGS__,                                         \
              cudaGetErrorName(cudaMalloc3DArray(&array, &floats, __VA_ARGS__))); \
  cudaFreeArray(array)

void show_errors() {
  cudaArray_t array = nullptr;
  SHOW_MADE({0, 0, 0}, 0);
  SHOW_MADE({4, 0, 4}, 0);
  SHOW_MADE({4, 4, 0}, cudaArrayLayered);
  SHOW_MADE({4, 4, 2049}, cudaArrayLayered);
  SHOW_MADE({16385, 4, 4}, 0);
  SHOW_MADE({4, 4, 16385}, 0);
  SHOW_MADE({4, 5, 6}, cudaArrayCubemap);
  SHOW_MADE({4, 4, 12}, cudaArrayCubemap);
  SHOW_MADE({4, 4, 4}, cudaArrayTextureGather);
  cudaResourceDesc resource{};
  cudaSurfaceObject_t surface = 0;
  cudaMallocArray(&resource.res.array.array, &floats, 4, 4);
  cudaMallocArray(&array, &floats, 4, 4);
  fill(array, 3);
  float host[2] = {};
  SHOW(cudaMemcpy2DArrayToArray(resource.res.array.array, 4, 1, array, 8, 2, 8, 2));
  SHOW(
      cudaMemcpy2DFromArray(host, 8, resource.res.array.array, 4, 2, 8, 1, cudaMemcpyHostToDevice));
  SHOW(
      cudaMemcpy2DFromArrayAsync(host, 8, resource.res.array.array, 4, 2, 8, 1, cudaMemcpyDefault));
  cudaDeviceSynchronize();
  show_values("from array to array", host, 2);
  SHOW(cudaCreateSurfaceObject(&surface, &resource));
  SHOW(cudaDestroySurfaceObject(surface));
  cudaFreeArray(resource.res.array.array);
  cudaFreeArray(array);
  resource.resType = cudaResourceTypeLinear;
  SHOW(cudaCreateSurfaceObject(&surface, &resource));
}

int main() {
  show_array("volume", volume, {5, 3, 4}, 0);
  show_array("lines", lines, {5, 0, 3}, cudaArrayLayered);
  show_array("planes", planes, {5, 3, 3}, cudaArrayLayered);
  show_array("cube", cube, {4, 4, 6}, cudaArrayCubemap);
  show_array("cubes", cubes, {4, 4, 12}, cudaArrayCubemap | cudaArrayLayered);
  show_array("gathered", gathered, {5, 3, 0}, cudaArrayTextureGather);
  show_mipmap();
  show_srgb();
  show_surface("volume", volume, {4, 2, 2}, 0);
  show_surface("planes", planes, {4, 2, 2}, cudaArrayLayered);
  show_surface("lines", lines, {4, 0, 2}, cudaArrayLayered);
  show_surface("plane", gathered, {4, 2, 0}, 0);
  show_errors();
}
