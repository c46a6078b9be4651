// Races among lanes whose values lie one after another, which are checked eight at a time.
#include "twins.hpp"

// The faulty twin leaves out one barrier. Shared memory is first filled from `global`.
template <typename T, bool InShared>
__device__ T* memory(T* global) {
  __shared__ T tile[96];
  if (!InShared) return global;
  for (unsigned i = threadIdx.x; i < 96; i += blockDim.x) tile[i] = global[i];
  __syncthreads();
  return tile;
}

template <typename T, bool InShared>
__global__ void write_then_read(T* global, T* out, int distance, bool wait) {
  T* const values = memory<T, InShared>(global);
  values[threadIdx.x] = out[threadIdx.x];
  if (wait) __syncthreads();
  // shared_bytes finds shared-race: race in shared memory
  // shared_words finds shared-race: race in shared memory
  // shared_vectors finds shared-race: race in shared memory
  // global_shorts finds global-race: race in global memory
  // global_doubles finds global-race: race in global memory
  out[threadIdx.x] = values[threadIdx.x + distance];
}

template <typename T, bool InShared>
__global__ void read_then_write(T* global, T* out, int distance, bool wait) {
  T* const values = memory<T, InShared>(global);
  out[threadIdx.x] = values[threadIdx.x + distance];
  if (wait) __syncthreads();
  // shared_shorts finds shared-race: race in shared memory
  // shared_doubles finds shared-race: race in shared memory
  // global_bytes finds global-race: race in global memory
  // global_words finds global-race: race in global memory
  // global_vectors finds global-race: race in global memory
  values[threadIdx.x] = out[threadIdx.x];
}

template <typename T>
void shift(void (*kernel)(T*, T*, int, bool), int threads, int distance, bool faulty) {
  const Numbers<char> values(96 * sizeof(T));
  const Numbers<char> out(96 * sizeof(T));
  kernel<<<1, threads>>>(reinterpret_cast<T*>(+values), reinterpret_cast<T*>(+out), distance,
                         !faulty);
}
CASE(shared_bytes) { shift(write_then_read<char, true>, 32, 8, faulty); }
CASE(shared_shorts) { shift(read_then_write<short, true>, 32, 31, faulty); }
CASE(shared_words) { shift(write_then_read<int, true>, 8, 1, faulty); }
CASE(shared_doubles) { shift(read_then_write<double, true>, 64, 32, faulty); }
CASE(shared_vectors) { shift(write_then_read<uint4, true>, 32, 31, faulty); }
CASE(global_bytes) { shift(read_then_write<char, false>, 8, 1, faulty); }
CASE(global_shorts) { shift(write_then_read<short, false>, 16, 8, faulty); }
CASE(global_words) { shift(read_then_write<int, false>, 32, 31, faulty); }
CASE(global_doubles) { shift(write_then_read<double, false>, 32, 31, faulty); }
CASE(global_vectors) { shift(read_then_write<uint4, false>, 32, 8, faulty); }

__global__ void own_and_next(int* values, bool wait) {
  const int sum = values[threadIdx.x] + values[threadIdx.x + 1];
  if (wait) __syncwarp();
  // the_writer_has_read_first finds global-race: race in global memory
  values[threadIdx.x] = sum;
}
CASE(the_writer_has_read_first) { own_and_next<<<1, 32>>>(Numbers<int>(33), !faulty); }

__global__ void bytes_of_words(int* words, int* out, bool wait) {
  words[threadIdx.x] = 1;
  if (wait) __syncwarp();
  // written_wide_and_read_narrow finds global-race: race in global memory
  out[threadIdx.x] = reinterpret_cast<unsigned char*>(words)[threadIdx.x];
}
CASE(written_wide_and_read_narrow) {
  bytes_of_words<<<1, 32>>>(Numbers<int>(32), Numbers<int>(32), !faulty);
}

template <bool InShared>
__global__ void one_of_many_readers(int* global, bool whole_warp) {
  int* const values = memory<int, InShared>(global);
  const int value = values[0];
  __syncwarp(whole_warp ? 0xFFFFFFFF : 0xFFFFU << (threadIdx.x & 16));
  // half_of_the_shared_readers_meet finds shared-race: race in shared memory
  // half_of_the_global_readers_meet finds global-race: race in global memory
  if (threadIdx.x == 0) values[0] = value + 1;
}
CASE(half_of_the_shared_readers_meet) {
  one_of_many_readers<true><<<1, 32>>>(Numbers<int>(96), !faulty);
}
CASE(half_of_the_global_readers_meet) {
  one_of_many_readers<false><<<1, 32>>>(Numbers<int>(96), !faulty);
}

__global__ void relay(int* values, bool first_pair_meets) {
  const unsigned lane = threadIdx.x;
  if (lane == 0) values[0] = 5;
  if (lane < 2 && first_pair_meets) __syncwarp(0b011);
  if (lane > 0) __syncwarp(0b110);
  // order_is_passed_from_lane_to_lane finds global-race: race in global memory
  if (lane == 2) values[1] = values[0];
}
CASE(order_is_passed_from_lane_to_lane) { relay<<<1, 3>>>(Numbers<int>(2), !faulty); }
