// Connected components by union-find. The mask is packed into words of 32 pixels, and a thread
// works on one word. The nodes of the forest are not pixels but segments: stretches of set bits
// within a word. A node's parent always has a lower number, so a root is its component's first
// segment, and counting the roots in order numbers the components.
#include <dmem/labels.hpp>

#include "../kernel_pieces/operands.hpp"
#include "../kernel_pieces/scratch.hpp"

namespace dmem {
namespace detail {
namespace {

constexpr int word_bits = 32;
constexpr int most_segments = word_bits / 2;
constexpr int labelling_threads = 256;

// Segment k of a word is node word * 16 + k.
struct Forest {
  int across;  // words in a row
  int words;
  unsigned* bits;
  int* parents;       // in the end, a root holds the count of roots before it in its block
  int* roots_before;  // for each block of threads
  int* labels;        // for each node: first its root, and then its label

  // All first segments lie together, then all second ones, since most words have few.
  __device__ int place(int node) const {
    return static_cast<unsigned>(node) % most_segments * words +
           static_cast<unsigned>(node) / most_segments;
  }
  __device__ int& parent(int node) const { return parents[place(node)]; }

  // While other threads are joining trees. Each node on the way is hung from its grandparent.
  __device__ int root_of(int node) const {
    const auto read = [&](int of) { return *const_cast<volatile int*>(&parent(of)); };
    for (int above = read(node); above != node;) {
      const int next = read(above);
      if (next != above) atomicMin(&parent(node), next);
      node = above;
      above = next;
    }
    return node;
  }

  __device__ void join(int a, int b) const {
    for (a = root_of(a), b = root_of(b); a != b;) {
      const int higher = max(a, b);
      b = min(a, b);
      const int old = atomicCAS(&parent(higher), higher, b);
      if (old == higher) return;
      a = root_of(old);  // another thread hung it from something first
    }
  }
};

__device__ int own_word() { return blockIdx.x * labelling_threads + threadIdx.x; }
__device__ unsigned starts_of(unsigned bits) { return bits & ~(bits << 1); }
__device__ int segments_of(unsigned bits) { return __popc(starts_of(bits)); }

// The node of the segment that holds a set bit.
__device__ int node_at(int word, unsigned bits, int bit) {
  return word * most_segments + __popc(starts_of(bits) << (word_bits - 1 - bit)) - 1;
}

template <typename T>
__global__ void pack_mask(D_data<T> mask, Forest forest) {
  constexpr int n = widest_run<T>;
  const int word = own_word();
  if (word >= forest.words) return;
  const int x = word % forest.across * word_bits;
  const T* first = mask.row(word / forest.across) + x;
  Run<T, n> runs[word_bits / n];
#pragma unroll
  for (int k = 0; k < word_bits / n; ++k) runs[k] = load_run<n>(first + k * n, mask.w - x - k * n);
  unsigned bits = 0;
#pragma unroll
  for (int i = 0; i < word_bits; ++i) bits |= (runs[i / n][i % n] != 0 ? 1u : 0u) << i;
  forest.bits[word] = bits;
}

// Of the places where a word touches the one above it, the first in each of its segments. Adding a
// segment's lowest bit carries through the bits before that place.
__device__ unsigned first_contacts(unsigned mine, unsigned above) {
  return ((mine & ~above) + starts_of(mine)) & mine & above;
}

// A segment begins as the child of the first that it touches above, which needs no atomic.
__global__ void seed_parents(Forest forest) {
  const int word = own_word();
  if (word >= forest.words) return;
  const int up = word - forest.across;
  const unsigned mine = forest.bits[word];
  const unsigned above = up >= 0 ? forest.bits[up] : 0;
  unsigned contacts = first_contacts(mine, above);
  for (int node = word * most_segments; node < word * most_segments + segments_of(mine); ++node) {
    const int bit = __ffs(contacts) - 1;
    const bool touches = contacts != 0 && node_at(word, mine, bit) == node;
    forest.parent(node) = touches ? node_at(up, above, bit) : node;
    if (touches) contacts &= contacts - 1;
  }
}

__global__ void join_segments(Forest forest, bool joins_corners) {
  const int word = own_word();
  if (word >= forest.words || forest.bits[word] == 0) return;
  const int column = word % forest.across;
  const int up = word - forest.across;
  const auto bits_of = [&](int other, bool exists) { return exists ? forest.bits[other] : 0u; };
  const unsigned mine = forest.bits[word];
  const unsigned left = bits_of(word - 1, column > 0);
  const unsigned above = bits_of(up, up >= 0);
  const unsigned above_left = bits_of(up - 1, up >= 0 && column > 0);
  const auto join = [&](int bit, int other, unsigned other_bits, int other_bit) {
    forest.join(node_at(word, mine, bit), node_at(other, other_bits, other_bit));
  };

  for (unsigned todo = starts_of(mine & above) & ~first_contacts(mine, above); todo != 0;
       todo &= todo - 1) {
    join(__ffs(todo) - 1, up, above, __ffs(todo) - 1);
  }
  // If the two pixels above are set too, the row above makes this connection.
  if ((mine & left >> 31 & ~(above & above_left >> 31) & 1) != 0) join(0, word - 1, left, 31);
  if (!joins_corners) return;

  // A corner matters only where neither pixel beside it is set.
  const unsigned above_right = bits_of(up + 1, up >= 0 && column + 1 < forest.across);
  const unsigned open = mine & ~above;
  for (unsigned todo = open & above << 1 & ~(mine << 1); todo != 0; todo &= todo - 1) {
    join(__ffs(todo) - 1, up, above, __ffs(todo) - 2);
  }
  for (unsigned todo = open & above >> 1 & ~(mine >> 1); todo != 0; todo &= todo - 1) {
    join(__ffs(todo) - 1, up, above, __ffs(todo));
  }
  if ((open & above_left >> 31 & 1) != 0) join(0, up - 1, above_left, 31);
  if ((open >> 31 & above_right & 1) != 0) join(31, up + 1, above_right, 0);
}

// The sum of `count` over the threads before this one. `total` gets that of the whole block.
__device__ int sum_before(int count, int& total) {
  __shared__ int of_warps[labelling_threads / warp_lanes];
  const int lane = threadIdx.x % warp_lanes;
  const int warp = threadIdx.x / warp_lanes;
  int sum = count;
  for (int distance = 1; distance < warp_lanes; distance *= 2) {
    const int earlier = __shfl_up_sync(~0u, sum, distance);
    if (lane >= distance) sum += earlier;
  }
  if (lane == warp_lanes - 1) of_warps[warp] = sum;
  __syncthreads();
  total = 0;
  for (int other = 0; other < labelling_threads / warp_lanes; ++other) {
    if (other == warp) sum += total;
    total += of_warps[other];
  }
  return sum - count;
}

// Notes the root of each node in `labels`.
__global__ void find_roots(Forest forest) {
  const int word = own_word();
  const int segments = word < forest.words ? segments_of(forest.bits[word]) : 0;
  for (int node = word * most_segments; node < word * most_segments + segments; ++node) {
    forest.labels[forest.place(node)] = forest.root_of(node);
  }
}

__global__ void rank_roots(Forest forest) {
  const int word = own_word();
  const int segments = word < forest.words ? segments_of(forest.bits[word]) : 0;
  unsigned roots = 0;
  for (int k = 0; k < segments; ++k) {
    if (forest.parent(word * most_segments + k) == word * most_segments + k) roots |= 1u << k;
  }
  int total = 0;
  int rank = sum_before(__popc(roots), total);
  for (; roots != 0; roots &= roots - 1)
    forest.parent(word * most_segments + __ffs(roots) - 1) = rank++;
  if (threadIdx.x == 0) forest.roots_before[blockIdx.x] = total;
}

// One block turns each block's count of roots into the count before it.
__global__ void add_up_blocks(int* counts, int blocks) {
  const int each = (blocks - 1) / labelling_threads + 1;
  const int first = threadIdx.x * each;
  const int end = min(first + each, blocks);
  int mine = 0;
#pragma unroll 8
  for (int i = first; i < end; ++i) mine += counts[i];
  int total = 0;
  int before = sum_before(mine, total);
  for (int i = first; i < end; ++i) {
    const int count = counts[i];
    counts[i] = before;
    before += count;
  }
}

__global__ void number_segments(Forest forest) {
  const int word = own_word();
  const int segments = word < forest.words ? segments_of(forest.bits[word]) : 0;
  for (int node = word * most_segments; node < word * most_segments + segments; ++node) {
    int& label = forest.labels[forest.place(node)];
    label =
        forest.roots_before[label / most_segments / labelling_threads] + forest.parent(label) + 1;
  }
}

constexpr int painted_rows = 4;

// A thread writes four pixels in each of four rows.
__global__ void paint_labels(Forest forest, D_data<std::int32_t> labels, Tiles tiles) {
  const int3 tile = tiles.mine();
  const int x = 4 * (tile.x * labelling_threads + threadIdx.x);
  if (x >= labels.w) return;
  const auto word_of = [&](int r) {
    return min(tile.y * painted_rows + r, labels.h - 1) * forest.across + x / word_bits;
  };
  unsigned bits[painted_rows];
#pragma unroll
  for (int r = 0; r < painted_rows; ++r) bits[r] = forest.bits[word_of(r)];
  Run<std::int32_t, 4> runs[painted_rows] = {};
#pragma unroll
  for (int i = 0; i < 4 * painted_rows; ++i) {
    const int bit = x % word_bits + i % 4;
    if ((bits[i / 4] >> bit & 1) == 0) continue;
    runs[i / 4].set(i % 4, forest.labels[forest.place(node_at(word_of(i / 4), bits[i / 4], bit))]);
  }
#pragma unroll
  for (int r = 0; r < painted_rows; ++r) {
    const int y = tile.y * painted_rows + r;
    if (y < labels.h) store_run(labels.row(y) + x, labels.w - x, runs[r]);
  }
}

}  // namespace
}  // namespace detail

void label(const AnyImage& mask, const detail::PlanesOf<std::int32_t>& labels,
           Connectivity connectivity, StreamRef stream) {
  using namespace detail;
  require_filter_pair(mask, labels, "label");
  const int across = divide_up(mask.shape.w, word_bits);
  require_range(1LL * across * word_bits * mask.shape.h, 1, 4'000'000'000,
                "the number of pixels, with the width rounded up to 32,", "label");
  const int words = across * mask.shape.h;
  const int blocks = divide_up(words, labelling_threads);
  const Scratch<unsigned> bits(words, stream);
  const Scratch<int> parents(std::size_t{most_segments} * words, stream);
  const Scratch<int> roots_before(blocks, stream);
  const Scratch<int> numbers(std::size_t{most_segments} * words, stream);
  const Forest forest{across, words, bits.get(), parents.get(), roots_before.get(), numbers.get()};
  const Tiles tiles =
      tiles_of({mask.shape.w, mask.shape.h, 1}, 4 * labelling_threads, painted_rows);

  for (int c = 0; c < mask.shape.ch; ++c) {
    with_sample_type(mask, [&](auto sample) {
      pack_mask<<<blocks, labelling_threads, 0, stream>>>(view_as<decltype(sample)>(mask.plane(c)),
                                                          forest);
    });
    seed_parents<<<blocks, labelling_threads, 0, stream>>>(forest);
    join_segments<<<blocks, labelling_threads, 0, stream>>>(forest,
                                                            connectivity == Connectivity::eight);
    find_roots<<<blocks, labelling_threads, 0, stream>>>(forest);
    rank_roots<<<blocks, labelling_threads, 0, stream>>>(forest);
    add_up_blocks<<<1, labelling_threads, 0, stream>>>(forest.roots_before, blocks);
    number_segments<<<blocks, labelling_threads, 0, stream>>>(forest);
    paint_labels<<<tiles.blocks(), labelling_threads, 0, stream>>>(
        forest, view_as<std::int32_t>(labels.plane(c)), tiles);
    CUDA_CHECK(cudaGetLastError());
  }
}

}  // namespace dmem
