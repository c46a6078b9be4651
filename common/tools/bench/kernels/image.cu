#include "each_sample.hpp"

namespace bench {
namespace {

constexpr int ballast_w = 4096;

int ballast_rows() {
  int cache_bytes = 0;
  CUDA_CHECK(cudaDeviceGetAttribute(&cache_bytes, cudaDevAttrL2CacheSize, 0));
  return static_cast<int>(4ull * cache_bytes / (ballast_w * sizeof(uint4))) + 1;
}

// The ballast is all zeros, so nothing is written; the compiler cannot know that.
struct Read {
  dmem::D_data<uint4> image;

  __device__ void operator()(int x, int y, int c) const {
    if (image.val(x, y, c).x != 0) image.val(x, y, c).x = 0;
  }
};

}  // namespace

// From a multiplicative hash of the sample's number. Each call gives other samples.
void fill_random(const Samples& image, double scale) {
  static std::uint64_t calls = 0;
  const std::uint64_t first = ++calls << 40;
  each_sample(image, [=] __device__(int x, int y, int c) {
    std::uint64_t bits = first + (static_cast<std::uint64_t>(c) * image.h + y) * image.w + x;
    for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 29) * 0x9E3779B97F4A7C15ull;
    put(image, x, y, c, static_cast<double>(bits >> 11) / (1ULL << 53) * image.range() * scale);
  });
}

unsigned long long count_wrong(const Samples& image, const Samples& expected, double tolerance) {
  const Image<unsigned long long> counter(1, 1);
  counter.set_bytes(0);
  unsigned long long* count = counter.ptr;
  each_sample(image, [=] __device__(int x, int y, int c) {
    if (!(fabs(get(image, x, y, c) - get(expected, x, y, c)) <= tolerance)) atomicAdd(count, 1ull);
  });
  unsigned long long wrong = 0;
  CUDA_CHECK(cudaMemcpy(&wrong, count, sizeof wrong, cudaMemcpyDeviceToHost));
  return wrong;
}

CacheFlush::CacheFlush() : ballast_(ballast_w, ballast_rows()) { ballast_.set_bytes(0); }
void CacheFlush::operator()() const { each_sample(ballast_, Read{ballast_}); }

}  // namespace bench
