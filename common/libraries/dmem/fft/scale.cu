// The kernel that makes an inverse transform undo the forward one.
#include <algorithm>

#include "geometry.hpp"

namespace dmem::detail {
namespace {

constexpr long long most_blocks = 65535;
constexpr unsigned block_threads = 256;
constexpr int loads_in_flight = 4;  // for each thread; one is too few to keep the memory busy

template <typename T, typename Real>
__device__ T multiplied(T value, Real factor) {
  if constexpr (std::is_same_v<T, Real>) {
    return value * factor;
  } else {
    return {value.x * factor, value.y * factor};
  }
}

template <typename T, typename Real>
__global__ void scale_elements(T* elements, Lattice lattice, long long lines, Real factor) {
  const auto& size = lattice.size;
  const auto& step = lattice.step;
  const long long first_x = blockIdx.x * blockDim.x + threadIdx.x;
  const long long across = static_cast<long long>(gridDim.x) * blockDim.x;
  const unsigned down = gridDim.y * blockDim.y;
  for (long long line = blockIdx.y * blockDim.y + threadIdx.y; line < lines; line += down) {
    const long long plane = line / size[2];
    T* first =
        elements + plane / size[1] * step[0] + plane % size[1] * step[1] + line % size[2] * step[2];
    for (long long start = first_x; start < size[3]; start += loads_in_flight * across) {
      T values[loads_in_flight] = {};
      for (int i = 0; i < loads_in_flight; ++i) {
        const long long x = start + i * across;
        if (x < size[3]) values[i] = first[x * step[3]];
      }
      for (int i = 0; i < loads_in_flight; ++i) {
        const long long x = start + i * across;
        if (x < size[3]) first[x * step[3]] = multiplied(values[i], factor);
      }
    }
  }
}

// The same elements, with the shortest step innermost and with loops joined where one continues
// another. Then neighbouring threads have neighbouring elements, in columns and pixels too.
Lattice in_memory_order(const Lattice& lattice) {
  int axes[] = {0, 1, 2, 3};
  std::sort(axes, axes + 4, [&](int a, int b) { return lattice.step[a] < lattice.step[b]; });
  Lattice ordered{{1, 1, 1, 1}, {0, 0, 0, 0}};
  int outermost = 4;
  for (const int axis : axes) {
    if (lattice.size[axis] == 1) continue;
    if (outermost == 4 || lattice.step[axis] != ordered.size[outermost] * ordered.step[outermost]) {
      ordered.step[--outermost] = lattice.step[axis];
    }
    ordered.size[outermost] *= lattice.size[axis];
  }
  return ordered;
}

template <typename T>
void launch(const FftSide& side, void* elements, double factor, cudaStream_t stream) {
  using Real = typename FftSample<T>::Real;
  const Lattice lattice = in_memory_order(side.lattice);
  const long long lines = side.count / lattice.size[3];
  const long long threads_for_line = (lattice.size[3] - 1) / (2LL * loads_in_flight) + 1;
  dim3 block(32, block_threads / 32);
  while (block.x < threads_for_line && block.y > 1) block = dim3(block.x * 2, block.y / 2);
  const dim3 grid(std::min((threads_for_line - 1) / block.x + 1, most_blocks),
                  std::min((lines - 1) / block.y + 1, most_blocks));
  scale_elements<<<grid, block, 0, stream>>>(static_cast<T*>(elements), lattice, lines,
                                             static_cast<Real>(factor));
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace

void scale(const FftGeometry& geometry, void* signal, double factor, cudaStream_t stream) {
  const bool is_double = geometry.type.is_double;
  const auto typed = geometry.type.is_real ? (is_double ? launch<double> : launch<float>)
                                           : (is_double ? launch<double2> : launch<float2>);
  typed(geometry.signal, signal, factor, stream);
}

}  // namespace dmem::detail
