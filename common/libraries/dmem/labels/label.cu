// Connected components by union-find. The mask is packed into words of 32 pixels, and a thread
// works on one word. The nodes of the forest are not pixels but segments: stretches of set bits
// within a word. A node's parent always has a lower number, so a root is its component's first
// segment, and counting the roots in order numbers the components.
//
// Each block first joins the segments of one tile, in shared memory. Only the joins across the
// edges of the tiles are made in global memory, and only the roots of the tiles have to follow
// them.
#include <dmem/labels.hpp>

#include "../kernel_pieces/operands.hpp"
#include "../kernel_pieces/scratch.hpp"

namespace dmem {
namespace detail {
namespace {

constexpr int word_bits = 32;
constexpr int most_segments = word_bits / 2;
constexpr int labelling_threads = 256;
constexpr int tile_across = 8;  // in words
constexpr int tile_down = 32;
constexpr int tile_words = tile_across * tile_down;

// Segment k of a word is node word * 16 + k.
struct Forest {
  int across;  // words in a row
  int words;
  unsigned* bits;
  int* parents;  // in the end, the root of a tile holds the negative of its label
  bool is_shared = false;

  // All first segments lie together, then all second ones, since most words have few.
  __device__ int place(int node) const {
    return static_cast<unsigned>(node) % most_segments * words +
           static_cast<unsigned>(node) / most_segments;
  }
  __device__ int& parent(int node) const { return parents[place(node)]; }

  // While other threads are joining trees. In global memory, atomics on one root would form a
  // queue.
  __device__ int read(int node) const {
    return is_shared ? atomicOr(&parent(node), 0) : *const_cast<volatile int*>(&parent(node));
  }

  // Each node on the way is hung from its grandparent.
  __device__ int root_of(int node) const {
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

// Bit k of each mask stands for segment k of a word.
struct Roots {
  unsigned* of_tiles;  // a mask for each word
  unsigned* of_image;  // the same, and above the mask, the count of roots before it in its block
  int* before_blocks;  // the count of roots before each block of threads
};

__device__ int own_word() { return blockIdx.x * labelling_threads + threadIdx.x; }
__device__ int lowest_bit(unsigned bits) { return __ffs(bits) - 1; }
__device__ unsigned starts_of(unsigned bits) { return bits & ~(bits << 1); }
__device__ int segments_of(unsigned bits) { return __popc(starts_of(bits)); }

// The node of the segment that holds a set bit.
__device__ int node_at(int word, unsigned bits, int bit) {
  return word * most_segments + __popc(starts_of(bits) << (word_bits - 1 - bit)) - 1;
}

// A word for the first `count` samples, or for 32.
template <typename T>
__device__ unsigned packed_bits(const T* first, int count) {
  constexpr int n = widest_run<T>;
  Run<T, n> runs[word_bits / n];
#pragma unroll
  for (int k = 0; k < word_bits / n; ++k) runs[k] = load_run<n>(first + k * n, count - k * n);
  unsigned bits = 0;
#pragma unroll
  for (int i = 0; i < word_bits; ++i) bits |= (runs[i / n][i % n] != 0 ? 1u : 0u) << i;
  return bits;
}

// Of the places where a word touches the one above it, the first in each of its segments. Adding a
// segment's lowest bit carries through the bits before that place.
__device__ unsigned first_contacts(unsigned mine, unsigned above) {
  return ((mine & ~above) + starts_of(mine)) & mine & above;
}

// A word, with the one above it.
struct WordPair {
  Forest forest;
  int word;
  int up;
  unsigned mine;
  unsigned above;

  __device__ WordPair(const Forest& of, int number)
      : forest(of),
        word(number),
        up(number - of.across),
        mine(of.bits[word]),
        above(up >= 0 ? of.bits[up] : 0) {}

  __device__ int node(int bit) const { return node_at(word, mine, bit); }
  __device__ int node_above(int bit) const { return node_at(up, above, bit); }

  // A segment begins as the child of the first that it touches above, which needs no atomic.
  __device__ void seed_parents() const {
    unsigned contacts = first_contacts(mine, above);
    for (int own = word * most_segments; own < word * most_segments + segments_of(mine); ++own) {
      const bool touches = contacts != 0 && node(lowest_bit(contacts)) == own;
      forest.parent(own) = touches ? node_above(lowest_bit(contacts)) : own;
      if (touches) contacts &= contacts - 1;
    }
  }

  // Joins the pixels `among` to those of the word above. A corner matters only where neither pixel
  // beside it is set.
  __device__ void join_above(unsigned among, bool joins_corners) const {
    const unsigned open = joins_corners ? mine & ~above : 0;
    const auto join_each = [&](unsigned todo, int to_right) {
      for (todo &= among; todo != 0; todo &= todo - 1) {
        forest.join(node(lowest_bit(todo)), node_above(lowest_bit(todo) + to_right));
      }
    };
    join_each(starts_of(mine & above), 0);
    join_each(open & above << 1 & ~(mine << 1), -1);
    join_each(open & above >> 1 & ~(mine >> 1), 1);
  }

  // Makes the joins among the four pixels where these two words meet the two to their left.
  __device__ void join_left(bool joins_corners) const {
    const WordPair left(forest, word - 1);
    const unsigned here = (mine & 1) + 2 * (above & 1);
    const unsigned there = (left.mine >> 31) + 2 * (left.above >> 31);
    // If both pixels above are set, the row above makes the connection.
    const bool is_joined = (here & there) == 1 || (joins_corners && here * there == 2);
    if (!is_joined) return;
    forest.join(here == 2 ? node_above(0) : node(0),
                there == 2 ? left.node_above(31) : left.node(31));
  }
};

// Packs a tile of the mask, and hangs each of its segments from its root within the tile.
template <typename T>
__global__ void __launch_bounds__(tile_words)
    join_in_tiles(D_data<T> mask, Forest forest, Roots roots, bool joins_corners, Tiles tiles) {
  __shared__ unsigned bits[tile_words];
  __shared__ int parents[most_segments * tile_words];
  const Forest own{tile_across, tile_words, bits, parents, true};
  const int3 tile = tiles.mine();
  const int column = tile.x * tile_across + threadIdx.x % tile_across;
  const int y = tile.y * tile_down + threadIdx.x / tile_across;
  const bool exists = column < forest.across && y < mask.h;
  const int x = column * word_bits;
  bits[threadIdx.x] = exists ? packed_bits(mask.row(y) + x, mask.w - x) : 0;
  __syncthreads();
  const WordPair pair(own, threadIdx.x);
  pair.seed_parents();
  __syncthreads();
  pair.join_above(~first_contacts(pair.mine, pair.above), joins_corners);
  if (threadIdx.x % tile_across != 0) pair.join_left(joins_corners);
  __syncthreads();
  if (!exists) return;

  const auto in_image = [&](unsigned in_tile) {
    return (tile.y * tile_down + in_tile / tile_across) * forest.across + tile.x * tile_across +
           in_tile % tile_across;
  };
  const int number = in_image(threadIdx.x);
  unsigned own_roots = 0;
  for (int k = 0; k < segments_of(pair.mine); ++k) {
    const unsigned node = threadIdx.x * most_segments + k;
    unsigned root = node;
    for (unsigned above = own.parent(root); above != root; above = own.parent(root)) root = above;
    if (root == node) own_roots |= 1u << k;
    forest.parents[k * forest.words + number] =
        in_image(root / most_segments) * most_segments + root % most_segments;
  }
  forest.bits[number] = pair.mine;
  roots.of_tiles[number] = own_roots;
}

constexpr int edge_threads = 4 * tile_across + tile_down;

// A block for each tile. A thread has a byte of its top edge, or a row of its left edge.
__global__ void join_tiles(Forest forest, int h, bool joins_corners, Tiles tiles) {
  const int3 tile = tiles.mine();
  const int thread = threadIdx.x;
  const bool is_on_top = thread < 4 * tile_across;
  const int column = tile.x * tile_across + (is_on_top ? thread / 4 : 0);
  const int y = tile.y * tile_down + (is_on_top ? 0 : thread - 4 * tile_across);
  if (column >= forest.across || y >= h) return;
  const WordPair pair(forest, y * forest.across + column);
  if (is_on_top) pair.join_above(0xFFu << 8 * (thread % 4), joins_corners);
  if (column > 0 && (!is_on_top || (joins_corners && thread % 4 == 0))) {
    pair.join_left(joins_corners);
  }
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

// Hangs each root of a tile from its root in the image, and counts those.
__global__ void rank_roots(Forest forest, Roots roots) {
  const int word = own_word();
  unsigned found = 0;
  for (unsigned todo = word < forest.words ? roots.of_tiles[word] : 0; todo != 0;
       todo &= todo - 1) {
    const int node = word * most_segments + lowest_bit(todo);
    const int root = forest.root_of(node);
    if (root == node) {
      found |= 1u << lowest_bit(todo);
    } else {
      atomicMin(&forest.parent(node), root);
    }
  }
  int total = 0;
  const int rank = sum_before(__popc(found), total);
  if (word < forest.words) roots.of_image[word] = rank << most_segments | found;
  if (threadIdx.x == 0) roots.before_blocks[blockIdx.x] = total;
}

// One block turns each block's count of roots into the count before it.
__global__ void add_up_blocks(int* counts, int blocks) {
  constexpr int each = 8;
  int earlier = 0;
  for (int start = 0; start < blocks; start += each * labelling_threads) {
    const int first = start + each * threadIdx.x;
    Run<int, each> run = load_run<each>(counts + first, blocks - first);
    int mine = 0;
#pragma unroll
    for (int i = 0; i < each; ++i) mine += run[i];
    int total = 0;
    int before = earlier + sum_before(mine, total);
#pragma unroll
    for (int i = 0; i < each; ++i) {
      const int count = run[i];
      run.set(i, before);
      before += count;
    }
    store_run(counts + first, blocks - first, run);
    earlier += total;
    __syncthreads();  // before sum_before uses its shared memory again
  }
}

__global__ void number_roots(Forest forest, Roots roots) {
  const int word = own_word();
  if (word >= forest.words) return;
  for (unsigned todo = roots.of_tiles[word]; todo != 0; todo &= todo - 1) {
    int& parent = forest.parent(word * most_segments + lowest_bit(todo));
    const int its_word = parent / most_segments;
    const unsigned ranks = roots.of_image[its_word];
    const int before = roots.before_blocks[its_word / labelling_threads] +
                       (ranks >> most_segments) +
                       __popc(ranks & ((1u << parent % most_segments) - 1));
    parent = -(before + 1);
  }
}

constexpr int painted_rows = 4;

// A thread writes four pixels in each of four rows. Four pixels belong to at most two segments.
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
  unsigned segments[painted_rows][2];  // the pixels of each
  int parents[painted_rows][2];
#pragma unroll
  for (int r = 0; r < painted_rows; ++r) {
    const unsigned four = bits[r] >> x % word_bits & 0xF;
    segments[r][1] = four & (four + (four & -four));  // the carry clears the first
    segments[r][0] = four ^ segments[r][1];
    const int last = node_at(word_of(r), bits[r], x % word_bits + 3);
    const int first = segments[r][1] != 0 ? last - 1 : last;
    parents[r][0] = segments[r][0] != 0 ? forest.parent(first) : -1;
    parents[r][1] = segments[r][1] != 0 ? forest.parent(last) : -1;
  }
#pragma unroll
  for (int i = 0; i < 2 * painted_rows; ++i) {
    int& parent = parents[i / 2][i % 2];
    if (parent >= 0) parent = forest.parent(parent);
  }
#pragma unroll
  for (int r = 0; r < painted_rows; ++r) {
    Run<std::int32_t, 4> run{};
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      if ((segments[r][0] >> i & 1) != 0) run.set(i, -parents[r][0]);
      if ((segments[r][1] >> i & 1) != 0) run.set(i, -parents[r][1]);
    }
    const int y = tile.y * painted_rows + r;
    if (y < labels.h) store_run(labels.row(y) + x, labels.w - x, run);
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
  const Scratch<unsigned> masks(std::size_t{3} * words, stream);
  const Scratch<int> parents(std::size_t{most_segments} * words, stream);
  const Scratch<int> counts(blocks, stream);
  const Forest forest{across, words, masks.get(), parents.get()};
  const Roots roots{forest.bits + words, forest.bits + words + words, counts.get()};
  const bool joins_corners = connectivity == Connectivity::eight;
  const Tiles tiles = tiles_of({across, mask.shape.h, 1}, tile_across, tile_down);
  const Tiles painted =
      tiles_of({mask.shape.w, mask.shape.h, 1}, 4 * labelling_threads, painted_rows);

  for (int c = 0; c < mask.shape.ch; ++c) {
    with_sample_type(mask, [&](auto sample) {
      join_in_tiles<<<tiles.blocks(), tile_words, 0, stream>>>(
          view_as<decltype(sample)>(mask.plane(c)), forest, roots, joins_corners, tiles);
    });
    join_tiles<<<tiles.blocks(), edge_threads, 0, stream>>>(forest, mask.shape.h, joins_corners,
                                                            tiles);
    rank_roots<<<blocks, labelling_threads, 0, stream>>>(forest, roots);
    add_up_blocks<<<1, labelling_threads, 0, stream>>>(roots.before_blocks, blocks);
    number_roots<<<blocks, labelling_threads, 0, stream>>>(forest, roots);
    paint_labels<<<painted.blocks(), labelling_threads, 0, stream>>>(
        forest, view_as<std::int32_t>(labels.plane(c)), painted);
    CUDA_CHECK(cudaGetLastError());
  }
}

}  // namespace dmem
