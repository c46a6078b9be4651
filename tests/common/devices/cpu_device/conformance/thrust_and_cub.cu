// Thrust's algorithms, and CUB's for a warp, a block and the device. There are enough values for
// several blocks, so that each block of a scan must look back at the earlier ones.
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/device/device_histogram.cuh>
#include <cub/warp/warp_scan.cuh>

#include "show.hpp"

constexpr int count = 9001;
using Values = thrust::device_vector<int>;

struct Scramble {
  __device__ int operator()(int i) const { return i * 7919 % 1000; }
};

struct IsOdd {
  __device__ bool operator()(int value) const { return value % 2 != 0; }
};

void show_checksum(const char* label, const Values& values, std::size_t used = count) {
  const thrust::host_vector<int> host = values;
  unsigned checksum = 0;
  for (std::size_t i = 0; i < used; ++i) checksum = checksum * 31 + host[i];
  std::printf("%s: %zu values from %d to %d, checksum %u\n", label, used, host[0], host[used - 1],
              checksum);
}

__global__ void in_a_block(const int* values, int* out) {
  using Reduce = cub::BlockReduce<int, 96>;
  using Scan = cub::BlockScan<int, 96>;
  using Sort = cub::BlockRadixSort<int, 96, 1>;
  using WarpScan = cub::WarpScan<int>;
  __shared__ union {
    Reduce::TempStorage reduce;
    Scan::TempStorage scan;
    Sort::TempStorage sort;
    WarpScan::TempStorage warps[3];
  } storage;

  int own[1] = {values[threadIdx.x]};
  const int total = Reduce(storage.reduce).Sum(own[0], 90);
  if (threadIdx.x == 0) out[0] = total;
  __syncthreads();
  int before = 0;
  Scan(storage.scan).ExclusiveSum(own[0], before);
  __syncthreads();
  int in_warp = 0;
  WarpScan(storage.warps[threadIdx.x / 32]).InclusiveSum(own[0], in_warp);
  __syncthreads();
  Sort(storage.sort).Sort(own);
  if (threadIdx.x != 70) return;
  out[1] = before;
  out[2] = in_warp;
  out[3] = own[0];
}

int main() {
  std::vector<int> numbers(count);
  for (int i = 0; i < count; ++i) numbers[i] = i;
  Values places(numbers.begin(), numbers.end());
  Values values(count);
  Values results(count);
  const int* const first = thrust::raw_pointer_cast(values.data());

  thrust::transform(places.begin(), places.end(), values.begin(), Scramble());
  show_checksum("transform", values);
  SHOW_VALUE(thrust::reduce(values.begin(), values.end()));
  thrust::inclusive_scan(values.begin(), values.end(), results.begin());
  show_checksum("inclusive_scan", results);
  const auto end = thrust::copy_if(values.begin(), values.end(), results.begin(), IsOdd());
  show_checksum("copy_if", results, end - results.begin());

  Results<int> of_block(4);
  in_a_block<<<1, 96>>>(first, of_block);
  of_block.show("BlockReduce, BlockScan, WarpScan and BlockRadixSort");

  Results<int> bins(8);
  const auto histogram = [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceHistogram::HistogramEven(scratch, bytes, first, +bins, 9, 0, 808, count);
  };
  std::size_t bytes = 0;
  SHOW(histogram(nullptr, bytes));
  void* scratch = nullptr;
  cudaMalloc(&scratch, bytes);
  SHOW(histogram(scratch, bytes));
  bins.show("HistogramEven");
  cudaFree(scratch);

  thrust::stable_sort_by_key(values.begin(), values.end(), places.begin());
  show_checksum("sorted keys", values);
  show_checksum("their places", places);
}
