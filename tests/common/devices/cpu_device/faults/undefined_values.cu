// Values that nothing has set. Making one is no mistake, and using it is.
#include "twins.hpp"

template <typename Choose>
__global__ void largest(const float* in, float* out, Choose choose, bool guard) {
  const unsigned mask = (1U << blockDim.x) - 1;
  float best = in[threadIdx.x];
  for (unsigned step = 8; step > 0; step /= 2) {
    // absent_lane_in_fmaxf finds uninitialized: use of a value shuffled from an absent lane
    // absent_lane_in_a_branch finds uninitialized: use of a value shuffled from an absent lane
    const float other = __shfl_down_sync(mask, best, step);
    if (!guard || threadIdx.x + step < blockDim.x) best = choose(best, other);
  }
  if (threadIdx.x == 0) *out = best;
}
struct ByFunction {
  __device__ float operator()(float a, float b) const { return fmaxf(a, b); }
};
struct ByBranch {
  __device__ float operator()(float a, float b) const {
    if (b > a) a = b * 1.0001f;
    return a;
  }
};
template <typename Choose>
void launch_largest(int threads, bool guard) {
  largest<<<1, threads>>>(Numbers<float>(32), Numbers<float>(1), Choose(), guard);
}
CASE(absent_lane_in_fmaxf) { launch_largest<ByFunction>(11, !faulty); }
CASE(absent_lane_in_a_branch) { launch_largest<ByBranch>(11, !faulty); }
CASE(absent_lanes_that_never_reach_lane_0) {
  launch_largest<ByFunction>(16, false);
  launch_largest<ByBranch>(16, false);
}

__global__ void through_shared(double* out, unsigned chosen) {
  __shared__ double cells[4];
  // absent_lane_through_memory finds uninitialized: use of a value shuffled from an absent lane
  const double local[2] = {1, __shfl_down_sync(0xF, 2.0, 1)};
  cells[threadIdx.x] = local[blockDim.x / 4];
  __syncthreads();
  const double each = cells[(threadIdx.x + chosen) % 4];
  if (threadIdx.x == 0) *out = each;
}
CASE(absent_lane_through_memory) { through_shared<<<1, 4>>>(Numbers<double>(1), faulty ? 3 : 2); }

__global__ void vote_on_neighbour(unsigned* out, unsigned kept) {
  // absent_lane_in_a_ballot finds uninitialized: use of a value shuffled from an absent lane
  const int next = __shfl_down_sync(0xF, 42, 1);
  const unsigned votes = __ballot_sync(0xF, next == 42) & kept;
  if (threadIdx.x == 0) atomicAdd(out, votes);
}
CASE(absent_lane_in_a_ballot) {
  vote_on_neighbour<<<1, 4>>>(Numbers<unsigned>(1), faulty ? 15 : 7);
}

template <typename Pixel>
class WithoutAlpha {
 public:
  WithoutAlpha() {
    cudaMalloc(&pixels_, 32 * sizeof(Pixel));
    cudaMemset2D(pixels_, sizeof(Pixel), 0, sizeof(Pixel) / 4 * 3, 32);
  }
  ~WithoutAlpha() { cudaFree(pixels_); }
  WithoutAlpha(const WithoutAlpha&) = delete;
  WithoutAlpha& operator=(const WithoutAlpha&) = delete;
  operator Pixel*() const { return pixels_; }

 private:
  Pixel* pixels_ = nullptr;
};

template <typename Pixel>
__global__ void pick_channel(const Pixel* in, float* out, bool alpha) {
  // alpha_of_bytes finds uninitialized: use of bytes that nothing wrote
  // alpha_of_floats finds uninitialized: use of bytes that nothing wrote
  const Pixel pixel = in[threadIdx.x];
  out[threadIdx.x] = alpha ? pixel.w : pixel.z;
}
CASE(alpha_of_bytes) {
  pick_channel<uchar4><<<1, 32>>>(WithoutAlpha<uchar4>(), Numbers<float>(32), faulty);
}
CASE(alpha_of_floats) {
  pick_channel<float4><<<1, 32>>>(WithoutAlpha<float4>(), Numbers<float>(32), faulty);
}

__global__ void grey_of_word(const unsigned* in, unsigned* out, unsigned mask) {
  // alpha_in_a_word finds uninitialized: use of bytes that nothing wrote
  const unsigned word = in[threadIdx.x];
  out[threadIdx.x] = (word >> 16 & mask) / 3;
}
CASE(alpha_in_a_word) {
  grey_of_word<<<1, 32>>>(WithoutAlpha<unsigned>(), Numbers<unsigned>(32), faulty ? 0xFFFF : 0xFF);
}

__global__ void fetch_channel(cudaTextureObject_t texture, float* out, bool alpha) {
  // alpha_of_a_texel finds uninitialized: use of bytes that nothing wrote
  const uchar4 texel = tex1Dfetch<uchar4>(texture, static_cast<int>(threadIdx.x));
  out[threadIdx.x] = alpha ? texel.w : texel.z;
}
CASE(alpha_of_a_texel) {
  const WithoutAlpha<uchar4> pixels;
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear = {+pixels, cudaCreateChannelDesc<uchar4>(), 32 * sizeof(uchar4)};
  const cudaTextureDesc reading{};
  cudaTextureObject_t texture = 0;
  cudaCreateTextureObject(&texture, &resource, &reading, nullptr);
  fetch_channel<<<1, 32>>>(texture, Numbers<float>(32), faulty);
  cudaDeviceSynchronize();
  cudaDestroyTextureObject(texture);
}

__global__ void brighten(uchar4* pixels, const unsigned char* table) {
  const uchar4 in = pixels[threadIdx.x];
  pixels[threadIdx.x] = {table[in.x], in.y, in.z, table[in.w > 9 ? in.w / 2 : in.w]};
}
__global__ void read_channel(const uchar4* pixels, int* out, bool alpha) {
  // alpha_stays_unwritten_in_a_copy finds uninitialized: read of memory that nothing wrote
  out[threadIdx.x] = (&pixels[threadIdx.x].x)[alpha ? 3 : 0];
}
CASE(alpha_stays_unwritten_in_a_copy) {
  const WithoutAlpha<uchar4> pixels;
  brighten<<<1, 32>>>(pixels, Numbers<unsigned char>(256));
  read_channel<<<1, 32>>>(pixels, Numbers<int>(32), faulty);
}

__global__ void sum_row(const uchar4* row, int* sum, unsigned width) {
  // padding_in_a_sum finds uninitialized: use of bytes that nothing wrote
  const uchar4 four = row[threadIdx.x];
  atomicAdd(sum, four.x + four.y + four.z + (4 * threadIdx.x + 3 < width ? four.w : 0));
}
__global__ void invert_words(unsigned* row) { row[threadIdx.x] = ~row[threadIdx.x]; }
CASE(padding_in_a_sum) {
  void* row = nullptr;
  std::size_t pitch = 0;
  cudaMallocPitch(&row, &pitch, 7, 2);
  cudaMemset2D(row, pitch, 1, 7, 2);
  invert_words<<<1, 2>>>(static_cast<unsigned*>(row));
  sum_row<<<1, 2>>>(static_cast<uchar4*>(row), Numbers<int>(1), faulty ? 8 : 7);
  cudaFree(row);
}

struct Record {
  char kind;
  double value;
  int spare[40];
};
__global__ void fill_records(Record* records, float4* colours) {
  Record record;
  record.kind = 1;
  record.value = 2;
  records[0] = record;
  records[1] = records[0];
  float4 colour;
  colour.x = colour.y = colour.z = 1;
  *colours = colour;
}
CASE(structs_with_members_left_out) {
  const Numbers<char> records(2 * sizeof(Record));
  const Numbers<float> colour(4);
  fill_records<<<1, 1>>>(reinterpret_cast<Record*>(+records), reinterpret_cast<float4*>(+colour));
}

// NOLINTBEGIN(clang-analyzer-core.*, clang-diagnostic-*): these read variables before they are set
__global__ void maximum_from_nothing(const float* in, float* out, int count, bool start) {
  float best;
  if (start) best = in[0];
  for (int i = 0; i < count; ++i) best = fmaxf(best, in[i]);
  // unset_variable finds uninitialized: use of a variable before it is set
  *out = best;
}
CASE(unset_variable) {
  maximum_from_nothing<<<1, 1>>>(Numbers<float>(4), Numbers<float>(1), 4, !faulty);
}

__global__ void set_when_needed(int* out, bool is_needed) {
  int value;
  int2 pair;
  int few[2];
  pair.x = few[0] = 1;
  if (threadIdx.x % 2 == 0) value = pair.y = few[1] = 3;
  if (threadIdx.x % 2 == 0) out[threadIdx.x] = value + pair.y + few[1];
  // unset_member finds uninitialized: use of a variable before it is set
  if (is_needed && pair.y > pair.x) atomicAdd(out + 1, 1);
}
CASE(unset_member) { set_when_needed<<<1, 4>>>(Numbers<int>(4), faulty); }

__global__ void local_histogram(const int* in, int* out, int cleared) {
  int counts[8];
  for (int i = 0; i < cleared; ++i) counts[i] = 0;
  // unset_local_array finds uninitialized: use of bytes that nothing wrote
  for (int i = 0; i < 8; ++i) ++counts[in[i]];
  for (int i = 0; i < 8; ++i) out[i] = counts[i];
}
CASE(unset_local_array) {
  local_histogram<<<1, 1>>>(Numbers<int>(8), Numbers<int>(8), faulty ? 7 : 8);
}

__device__ int relay(int value, int depth) {
  return depth == 0 ? value : relay(value, depth - 1) + 1;
}
__global__ void print_relayed(bool set, int depth) {
  int value;
  if (set) value = 1;
  // unset_through_calls finds uninitialized: use of a variable before it is set
  printf("%d\n", relay(value, depth));
}
CASE(unset_through_calls) { print_relayed<<<1, 1>>>(!faulty, 2); }
// NOLINTEND(clang-analyzer-core.*, clang-diagnostic-*)

__global__ void exchange_first(int* out, bool keep_old) {
  __shared__ int slot;
  // old_value_of_an_exchange finds uninitialized: read of shared memory that nothing wrote
  const int old = atomicExch(&slot, 1);
  *out = keep_old ? old : slot;
}
CASE(old_value_of_an_exchange) { exchange_first<<<1, 1>>>(Numbers<int>(1), faulty); }

__global__ void guard_comes_last(int* out, unsigned lanes) {
  // guard_after_the_test finds uninitialized: use of a value shuffled from an absent lane
  const int next = __shfl_down_sync(0x7, out[threadIdx.x], 1);
  int best = 0;
  if (next > best && threadIdx.x + 1 < lanes) best = next;
  if (next != best || threadIdx.x + 1 == lanes) out[threadIdx.x] = best;
}
CASE(guard_after_the_test) { guard_comes_last<<<1, 3>>>(Numbers<int>(3), faulty ? 4 : 3); }

__global__ void partial_tile(const float* in, float* out, unsigned filled, unsigned stored) {
  __shared__ float tile[32];
  if (threadIdx.x < filled) tile[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  // unfilled_cells_of_a_tile finds uninitialized: read of shared memory that nothing wrote
  const float twice = 2 * tile[threadIdx.x];
  if (threadIdx.x < stored) out[threadIdx.x] = twice;
}
CASE(unfilled_cells_of_a_tile) {
  partial_tile<<<1, 32>>>(Numbers<float>(32), Numbers<float>(32), 20, faulty ? 21 : 20);
}

struct Packed {
  unsigned red : 5, green : 6, blue : 5;
};
__global__ void set_fields(Packed* pixels) {
  pixels->red = pixels->green = 1;
  pixels->blue = pixels->green + 1;
}
__global__ void add_to_low_byte(unsigned* word) {
  for (unsigned seen = *word, assumed = ~seen; seen != assumed;) {
    assumed = seen;
    seen = atomicCAS(word, assumed, (assumed & ~0xFFU) | ((assumed + 1) & 0xFF));
  }
}
CASE(words_that_are_updated_in_part) {
  Packed* fresh = nullptr;
  cudaMalloc(&fresh, sizeof(Packed));
  set_fields<<<1, 1>>>(fresh);
  cudaFree(fresh);
  add_to_low_byte<<<1, 4>>>(WithoutAlpha<unsigned>());
}
