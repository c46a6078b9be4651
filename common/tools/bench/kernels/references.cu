#include "references.hpp"

#include "each_sample.hpp"

namespace bench::reference {
namespace {

struct Swap {
  Bytes from;
  __device__ void operator()(const Bytes& to, int x, int y, int) const {
    to.val(x, y) = from.val(x / 3 * 3 + 2 - x % 3, y);
  }
};

struct ToPlanar {
  Bytes from;
  __device__ void operator()(const Bytes& to, int x, int y, int c) const {
    to.val(x, y, c) = from.val(3 * x + c, y);
  }
};

struct ToInterleaved {
  Bytes from;
  __device__ void operator()(const Bytes& to, int x, int y, int) const {
    to.val(x, y) = from.val(x / 3, y, x % 3);
  }
};

struct Transpose {
  Floats from;
  __device__ void operator()(const Floats& to, int x, int y, int) const {
    to.val(x, y) = from.val(y, x);
  }
};

struct Bell {
  __device__ void operator()(const Floats& weights, int x, int, int) const {
    const auto bell = [](int d) { return exp(-0.5 * d * d / gaussian_sigma / gaussian_sigma); };
    double total = 0;
    for (int d = -gaussian_radius; d <= gaussian_radius; ++d) total += bell(d);
    weights.val(x) = static_cast<float>(bell(x - gaussian_radius) / total);
  }
};

struct Gaussian {
  Floats from;
  Floats weights;
  __device__ void operator()(const Floats& to, int x, int y, int) const {
    double sum = 0;
    for (int j = 0; j < weights.w; ++j) {
      for (int i = 0; i < weights.w; ++i) {
        sum += static_cast<double>(weights.val(i)) * weights.val(j) *
               from.val(min(max(x + i - gaussian_radius, 0), from.w - 1),
                        min(max(y + j - gaussian_radius, 0), from.h - 1));
      }
    }
    to.val(x, y) = static_cast<float>(sum);
  }
};

struct Count {
  Counts counts;
  __device__ void operator()(const Bytes& image, int x, int y, int) const {
    atomicAdd(&counts.val(image.val(x, y)), 1u);
  }
};

struct Convolution {
  Floats from;
  Floats filter;
  __device__ void operator()(const Floats& to, int x, int y, int) const {
    x += filter.w / 2;
    y += filter.h / 2;
    double sum = 0;
    for (int j = max(0, y - from.h + 1); j < min(filter.h, y + 1); ++j) {
      for (int i = max(0, x - from.w + 1); i < min(filter.w, x + 1); ++i) {
        sum += static_cast<double>(filter.val(i, j)) * from.val(x - i, y - j);
      }
    }
    to.val(x - filter.w / 2, y - filter.h / 2) = static_cast<float>(sum);
  }
};

}  // namespace

Image<float> gaussian_weights() {
  Image<float> weights(2 * gaussian_radius + 1, 1);
  each_sample(weights, Bell{});
  return weights;
}

void swap(const Bytes& from, const Bytes& to) { each_sample(to, Swap{from}); }
void to_planar(const Bytes& from, const Bytes& to) { each_sample(to, ToPlanar{from}); }
void to_interleaved(const Bytes& from, const Bytes& to) { each_sample(to, ToInterleaved{from}); }
void transpose(const Floats& from, const Floats& to) { each_sample(to, Transpose{from}); }

void gaussian(const Floats& from, const Floats& to) {
  const Image<float> weights = gaussian_weights();
  each_sample(to, Gaussian{from, weights});
  CUDA_CHECK(cudaDeviceSynchronize());
}

void histogram(const Bytes& image, const Image<unsigned>& counts) {
  counts.set_bytes(0);
  each_sample(image, Count{counts});
}

void convolution(const Floats& from, const Floats& filter, const Floats& to) {
  each_sample(to, Convolution{from, filter});
}

}  // namespace bench::reference
