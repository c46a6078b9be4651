// fftshift and its inverse.
#include "planes.hpp"

namespace dmem::detail {
namespace {

// Samples are only moved, so T is any type of the right size.
template <typename T>
__global__ void rotate_samples(D_data<T> from, D_data<T> to, int3 by) {
  for_each_sample(to, [&](int x, int y, int c) {
    to.val(x, y, c) =
        from.val(rotated(x, by.x, to.w), rotated(y, by.y, to.h), rotated(c, by.z, to.ch));
  });
}

// Along the first `rank` axes, reverses the samples before `split` and those from it on.
template <typename T>
__global__ void reverse_parts(D_data<T> image, int3 split, int rank) {
  for_each_sample(image, [&](int x, int y, int c) {
    T& mine = image.val(x, y, c);
    T& partner = image.val(rotated(image.w - 1 - x, split.x, image.w),
                           rank >= 2 ? rotated(image.h - 1 - y, split.y, image.h) : y,
                           rank >= 3 ? rotated(image.ch - 1 - c, split.z, image.ch) : c);
    if (&mine >= &partner) return;  // one thread swaps each pair
    const T kept = mine;
    mine = partner;
    partner = kept;
  });
}

// In place and at an odd size, samples move in long cycles, which threads cannot share. But a
// rotation is also two reversals, of the parts and then of the whole, and those only swap pairs.
template <typename T>
void launch(const Planes& from, const Planes& to, FftAxes axes, bool back, cudaStream_t stream) {
  const int3 by = rotation(to.shape, axes, back);
  const dim3 grid = sample_grid(to.shape);
  if (from.ptr != to.ptr) {
    rotate_samples<<<grid, sample_block(), 0, stream>>>(view_as<T>(from), view_as<T>(to), by);
    return CUDA_CHECK(cudaGetLastError());
  }
  for (const int3 split : {by, make_int3(0, 0, 0)}) {
    reverse_parts<<<grid, sample_block(), 0, stream>>>(view_as<T>(to), split, rank_of(axes));
    CUDA_CHECK(cudaGetLastError());
  }
}

}  // namespace

void shift(const Planes& from, const Planes& to, FftAxes axes, bool back, StreamRef stream) {
  const char* function = back ? "ifftshift" : "fftshift";
  require_pair(from, to, function);
  require_same_or_apart(from, to, function);
  with_sample_size(to, function,
                   [&](auto sample) { launch<decltype(sample)>(from, to, axes, back, stream); });
}

}  // namespace dmem::detail
