#include "references.hpp"

#include <vector>

#include "each_sample.hpp"

namespace bench::reference {
namespace {

struct ColumnSums {
  double least;
  double most;
  double sum;
  double squares;
};

enum class Kernel { nearest, linear, cubic, area };

Kernel kernel_called(const std::string& how) {
  if (how == "nearest") return Kernel::nearest;
  if (how == "cubic") return Kernel::cubic;
  return how == "area" ? Kernel::area : Kernel::linear;
}

// Of a sample that lies `offset` pixels beyond the point. An area is `width` pixels wide.
__device__ double weight_at(Kernel kernel, double offset, double width) {
  const double d = fabs(offset);
  if (kernel == Kernel::nearest) return offset > -0.5 + 1e-9 && offset <= 0.5 + 1e-9 ? 1 : 0;
  if (kernel == Kernel::linear) return fmax(1 - d, 0.0);
  if (kernel == Kernel::area)
    return fmax(fmin(d + 0.5, width / 2) - fmax(d - 0.5, -width / 2), 0.0) / width;
  if (d <= 1) return 1.25 * d * d * d - 2.25 * d * d + 1;
  return d < 2 ? -0.75 * (d * d * d - 5 * d * d + 8 * d - 4) : 0;
}

template <typename Read>
__device__ double interpolate(Kernel kernel, double x, double y, double w, double h, Read read) {
  double sum = 0;
  for (int j = static_cast<int>(floor(y)) - 1; j <= floor(y) + 2; ++j) {
    for (int i = static_cast<int>(floor(x)) - 1; i <= floor(x) + 2; ++i) {
      sum += weight_at(kernel, i - x, w) * weight_at(kernel, j - y, h) * read(i, j);
    }
  }
  return sum;
}

template <typename T>
std::vector<T> download(const dmem::D_data<T>& image) {
  std::vector<T> samples(static_cast<std::size_t>(image.w) * image.h);
  CUDA_CHECK(cudaMemcpy2D(samples.data(), sizeof(T) * image.w, image.ptr, image.pitch,
                          sizeof(T) * image.w, image.h, cudaMemcpyDeviceToHost));
  return samples;
}

}  // namespace

Image<float> gaussian_weights(int radius) {
  Image<float> weights(2 * radius + 1, 1);
  const Floats view = weights;
  const double sigma = gaussian_sigma(radius);
  each_sample(view, [=] __device__(int x, int, int) {
    double total = 0;
    for (int d = -radius; d <= radius; ++d) total += exp(-0.5 * d * d / sigma / sigma);
    view.val(x) =
        static_cast<float>(exp(-0.5 * (x - radius) * (x - radius) / sigma / sigma) / total);
  });
  return weights;
}

void swap(const Samples& from, const Samples& to, int ch) {
  each_sample(to, [=] __device__(int x, int y, int) {
    put(to, x, y, 0, get(from, x % ch == 0 ? x + 2 : x % ch == 2 ? x - 2 : x, y));
  });
}

void to_planar(const Samples& from, const Samples& to) {
  each_sample(
      to, [=] __device__(int x, int y, int c) { put(to, x, y, c, get(from, to.ch * x + c, y)); });
}

void to_interleaved(const Samples& from, const Samples& to) {
  each_sample(to, [=] __device__(int x, int y, int) {
    put(to, x, y, 0, get(from, x / from.ch, y, x % from.ch));
  });
}

void transpose(const Samples& from, const Samples& to) {
  each_sample(to, [=] __device__(int x, int y, int) { put(to, x, y, 0, get(from, y, x)); });
}

void scale(const Samples& from, const Samples& to, double factor) {
  each_sample(to,
              [=] __device__(int x, int y, int) { put(to, x, y, 0, get(from, x, y) * factor); });
}

void threshold(const Samples& from, const Samples& to, double level) {
  each_sample(to, [=] __device__(int x, int y, int) {
    put(to, x, y, 0, get(from, x, y) > level ? 255 : 0);
  });
}

void add_or_divide(const Samples& a, const Samples& b, const Samples& to, bool divides) {
  each_sample(to, [=] __device__(int x, int y, int) {
    const double first = get(a, x, y), second = get(b, x, y);
    put(to, x, y, 0, !divides ? first + second : second == 0 && !to.is_real ? 0 : first / second);
  });
}

void project(const Samples& from, const Samples& to, bool takes_mean) {
  each_sample(to, [=] __device__(int x, int y, int) {
    double sum = 0, most = 0;
    for (int z = 0; z < from.ch; ++z) {
      sum += get(from, x, y, z);
      most = fmax(most, get(from, x, y, z));
    }
    put(to, x, y, 0, takes_mean ? sum / from.ch : most);
  });
}

void histogram(const Bytes& image, const Image<unsigned>& counts) {
  counts.set_bytes(0);
  unsigned* bins = counts.ptr;
  each_sample(image, [=] __device__(int x, int y, int) { atomicAdd(bins + image.val(x, y), 1u); });
}

std::array<double, 4> statistics(const Samples& image) {
  const Image<ColumnSums> of_columns(image.w, 1);
  ColumnSums* columns = of_columns.ptr;
  each_sample(of_columns, [=] __device__(int x, int, int) {
    ColumnSums column{INFINITY, 0, 0, 0};
    for (int y = 0; y < image.h; ++y) {
      const double sample = get(image, x, y);
      column = {fmin(column.least, sample), fmax(column.most, sample), column.sum + sample,
                column.squares + sample * sample};
    }
    columns[x] = column;
  });
  double least = INFINITY, most = 0, mean = 0, mean_square = 0;
  for (const ColumnSums& column : download(of_columns)) {
    least = fmin(least, column.least);
    most = fmax(most, column.most);
    mean += column.sum / image.w / image.h;
    mean_square += column.squares / image.w / image.h;
  }
  return {least, most, mean, sqrt(fmax(mean_square - mean * mean, 0.0))};
}

void gaussian(const Samples& from, const Samples& to, int radius) {
  const Image<float> weights = gaussian_weights(radius);
  const Image<double> between(from.w, from.h);
  const float* bell = weights.ptr + radius;
  for (const int down : {0, 1}) {
    const Samples in = down == 0 ? from : Samples(between);
    const Samples out = down == 0 ? Samples(between) : to;
    each_sample(out, [=] __device__(int x, int y, int) {
      double sum = 0;
      for (int d = -radius; d <= radius; ++d)
        sum += bell[d] * get_clamped(in, x + d * (1 - down), y + d * down);
      put(out, x, y, 0, sum);
    });
  }
}

void median(const Samples& from, const Samples& to, int side) {
  each_sample(to, [=] __device__(int x, int y, int) {
    float window[49];
    for (int i = 0; i < side * side; ++i)
      window[i] = get_clamped(from, x + i % side - side / 2, y + i / side - side / 2);
    float least = INFINITY;  // of those that more than half of the window does not exceed
    for (int i = 0; i < side * side; ++i) {
      if (window[i] >= least) continue;
      int within = 0;
      for (int j = 0; j < side * side; ++j) within += window[j] <= window[i] ? 1 : 0;
      if (2 * within > side * side) least = window[i];
    }
    put(to, x, y, 0, least);
  });
}

void erode_or_dilate(const Samples& from, const Samples& to, int side, bool dilates) {
  const Image<float> between(from.w, from.h);
  for (const int down : {0, 1}) {
    const Samples in = down == 0 ? from : Samples(between);
    const Samples out = down == 0 ? Samples(between) : to;
    each_sample(out, [=] __device__(int x, int y, int) {
      double extreme = get(in, x, y);
      for (int d = -(side / 2); d <= side / 2; ++d) {
        const double sample = get_clamped(in, x + d * (1 - down), y + d * down);
        extreme = dilates ? fmax(extreme, sample) : fmin(extreme, sample);
      }
      put(out, x, y, 0, extreme);
    });
  }
}

void resize(const Samples& from, const Samples& to, const std::string& how) {
  const Kernel kernel = kernel_called(how);
  const double w = 1.0 * from.w / to.w, h = 1.0 * from.h / to.h;
  each_sample(to, [=] __device__(int x, int y, int) {
    const auto read = [&](int i, int j) { return get_clamped(from, i, j); };
    put(to, x, y, 0, interpolate(kernel, (x + 0.5) * w - 0.5, (y + 0.5) * h - 0.5, w, h, read));
  });
}

void warp(const Samples& from, const Samples& to, const Matrix& back, const std::string& how) {
  const Kernel kernel = kernel_called(how);
  const double3 u{back[0], back[1], back[2]}, v{back[3], back[4], back[5]},
      s{back[6], back[7], back[8]};
  each_sample(to, [=] __device__(int x, int y, int) {
    const auto times = [&](double3 row) { return row.x * x + row.y * y + row.z; };
    const auto read = [&](int i, int j) {
      return i >= 0 && j >= 0 && i < from.w && j < from.h ? get(from, i, j) : 0;
    };
    put(to, x, y, 0, interpolate(kernel, times(u) / times(s), times(v) / times(s), 1, 1, read));
  });
}

void convolution(const Floats& from, const Floats& filter, const Floats& to) {
  each_sample(to, [=] __device__(int left, int top, int) {
    const int x = left + filter.w / 2;
    const int y = top + filter.h / 2;
    double sum = 0;
    for (int j = max(0, y - from.h + 1); j < min(filter.h, y + 1); ++j) {
      for (int i = max(0, x - from.w + 1); i < min(filter.w, x + 1); ++i) {
        sum += static_cast<double>(filter.val(i, j)) * from.val(x - i, y - j);
      }
    }
    to.val(left, top) = static_cast<float>(sum);
  });
}

void label(const Bytes& mask, const dmem::D_data<std::int32_t>& labels) {
  std::vector<std::uint8_t> unvisited = download(mask);
  std::vector<std::int32_t> found(unvisited.size());
  std::vector<std::size_t> todo;
  const std::size_t w = mask.w;
  std::int32_t count = 0;
  const auto visit = [&](std::size_t i) {
    if (std::exchange(unvisited[i], 0) == 0) return;
    found[i] = count;
    todo.push_back(i);
  };
  for (std::size_t first = 0; first < found.size(); ++first) {
    if (unvisited[first] == 0) continue;
    ++count;
    for (visit(first); !todo.empty();) {
      const std::size_t i = todo.back();
      todo.pop_back();
      if (i >= w) visit(i - w);
      if (i + w < found.size()) visit(i + w);
      if (i % w > 0) visit(i - 1);
      if (i % w + 1 < w) visit(i + 1);
    }
  }
  CUDA_CHECK(cudaMemcpy2D(labels.ptr, labels.pitch, found.data(), sizeof count * w,
                          sizeof count * w, mask.h, cudaMemcpyHostToDevice));
}

// First down each column and up again, and then outwards along the row for as long as that can
// help.
void distance(const Bytes& mask, const Floats& distances) {
  const Image<float> of_columns(mask.w, mask.h);
  const Floats in_column = of_columns;
  each_sample(mask.window(0, 0, mask.w, 1), [=] __device__(int x, int, int) {
    float since = INFINITY;
    for (int y = 0; y < mask.h; ++y)
      in_column.val(x, y) = since = mask.val(x, y) == 0 ? 0 : since + 1;
    for (int y = mask.h - 1; y >= 0; --y)
      in_column.val(x, y) = since = fminf(in_column.val(x, y), since + 1);
  });
  each_sample(distances, [=] __device__(int x, int y, int) {
    double least = INFINITY;
    for (int d = 0; 1.0 * d * d < least && d < mask.w; ++d) {
      const double down = fminf(x >= d ? in_column.val(x - d, y) : INFINITY,
                                x + d < mask.w ? in_column.val(x + d, y) : INFINITY);
      least = fmin(least, 1.0 * d * d + down * down);
    }
    distances.val(x, y) = static_cast<float>(sqrt(least));
  });
}

}  // namespace bench::reference
