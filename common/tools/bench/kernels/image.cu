#include "each_sample.hpp"

namespace bench {
namespace {

// 24 bits from a multiplicative hash of the sample's number.
template <typename T>
struct SetRandom {
  float scale;

  __device__ void operator()(const dmem::D_data<T>& image, int x, int y, int c) const {
    std::uint64_t bits = (static_cast<std::uint64_t>(c) * image.h + y) * image.w + x + 1;
    for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 29) * 0x9E3779B97F4A7C15ull;
    image.val(x, y, c) = static_cast<T>(static_cast<float>(bits >> 40) / (1 << 24) * scale);
  }
};

template <typename T>
struct Compare {
  dmem::D_data<T> expected;
  unsigned long long* wrong;

  __device__ void operator()(const dmem::D_data<T>& image, int x, int y, int c) const {
    const double difference = static_cast<double>(image.val(x, y, c)) - expected.val(x, y, c);
    if (!(fabs(difference) <= 1e-5)) atomicAdd(wrong, 1ull);
  }
};

template <typename T>
unsigned long long compare(const dmem::D_data<T>& image, const dmem::D_data<T>& expected) {
  const Image<unsigned long long> counter(1, 1);
  counter.set_bytes(0);
  each_sample(image, Compare<T>{expected, counter.ptr});
  unsigned long long wrong = 0;
  CUDA_CHECK(cudaMemcpy(&wrong, counter.ptr, sizeof wrong, cudaMemcpyDeviceToHost));
  return wrong;
}

// The ballast is all zeros, so nothing is written; the compiler cannot know that.
struct Read {
  __device__ void operator()(const dmem::D_data<uint4>& image, int x, int y, int c) const {
    if (image.val(x, y, c).x != 0) image.val(x, y, c).x = 0;
  }
};

constexpr int ballast_w = 4096;

int ballast_rows() {
  int cache_bytes = 0;
  CUDA_CHECK(cudaDeviceGetAttribute(&cache_bytes, cudaDevAttrL2CacheSize, 0));
  return static_cast<int>(4ull * cache_bytes / (ballast_w * sizeof(uint4))) + 1;
}

}  // namespace

void fill_random(const Bytes& image) { each_sample(image, SetRandom<std::uint8_t>{256}); }
void fill_random(const Floats& image, float below) { each_sample(image, SetRandom<float>{below}); }

unsigned long long count_wrong(const Bytes& image, const Bytes& expected) {
  return compare(image, expected);
}
unsigned long long count_wrong(const Floats& image, const Floats& expected) {
  return compare(image, expected);
}
unsigned long long count_wrong(const Counts& image, const Counts& expected) {
  return compare(image, expected);
}

CacheFlush::CacheFlush() : ballast_(ballast_w, ballast_rows()) { ballast_.set_bytes(0); }
void CacheFlush::operator()() const { each_sample(ballast_, Read{}); }

}  // namespace bench
