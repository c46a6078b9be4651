// The cooperative groups that are parts of a block: coalesced groups and tiles.
#pragma once

#include <type_traits>

#include "groups.hpp"

namespace cooperative_groups {
namespace __v1 {
namespace details {

// The value that `lane` holds, moved a word at a time.
template <unsigned Offset = 0, typename T>
__device__ T value_of_lane(unsigned lanes, T value, unsigned lane) {
  static_assert(std::is_trivially_copyable<T>::value && sizeof(T) <= 32,
                "a group can only exchange trivially copyable values of at most 32 bytes");
  if constexpr (std::is_arithmetic<T>::value && sizeof(T) >= 4) {
    return __shfl_sync(lanes, value, lane);
  } else if constexpr (Offset >= sizeof(T)) {  // NOLINT(bugprone-sizeof-expression)
    return value;
  } else {
    constexpr unsigned bytes = sizeof(T) - Offset < 4 ? sizeof(T) - Offset : 4;
    char* const part = reinterpret_cast<char*>(&value) + Offset;
    unsigned word = 0;
    __builtin_memcpy(&word, part, bytes);
    word = __shfl_sync(lanes, word, lane);
    __builtin_memcpy(part, &word, bytes);
    return value_of_lane<Offset + 4>(lanes, value, lane);
  }
}

// The lanes of the tile of `size` threads, 32 at most, that holds this thread.
__device__ inline unsigned lanes_of_tile(unsigned size) {
  return (~0U >> (32 - size)) << (own_lane() & ~(size - 1));
}

// What the groups inside a warp share. Group::ranks_of turns a mask of lanes into one of ranks.
template <typename Group>
class LaneGroup : public thread_group {
 public:
  __device__ void sync() const { __syncwarp(lanes_); }
  __device__ int any(int predicate) const { return __any_sync(lanes_, predicate) != 0; }
  __device__ int all(int predicate) const { return __all_sync(lanes_, predicate) != 0; }
  __device__ unsigned ballot(int predicate) const {
    return ranks(__ballot_sync(lanes_, predicate));
  }
  template <typename T>
  __device__ unsigned match_any(T value) const {
    return ranks(__match_any_sync(lanes_, value));
  }
  template <typename T>
  __device__ unsigned match_all(T value, int& all_equal) const {
    return ranks(__match_all_sync(lanes_, value, &all_equal));
  }

  __device__ unsigned meta_group_rank() const { return place_; }
  __device__ unsigned meta_group_size() const { return siblings_; }

 protected:
  __device__ LaneGroup(unsigned lanes, unsigned place, unsigned siblings)
      : thread_group(Extent::lanes, lanes), place_(place), siblings_(siblings) {}

 private:
  __device__ unsigned ranks(unsigned lanes) const {
    return static_cast<const Group*>(this)->ranks_of(lanes & lanes_);
  }

  unsigned place_;
  unsigned siblings_;  // how many groups the parent was divided into
};

template <unsigned Size>
class LaneTile : public LaneGroup<LaneTile<Size>> {
 public:
  __device__ static constexpr unsigned num_threads() { return Size; }
  __device__ static constexpr unsigned size() { return Size; }
  __device__ static unsigned thread_rank() { return own_lane() % Size; }

  template <typename T>
  __device__ T shfl(T value, int rank) const {
    return value_of_lane(this->lanes_, value, first_lane() + (rank & (Size - 1)));
  }
  template <typename T>
  __device__ T shfl_up(T value, unsigned delta) const {
    return of_rank_or_own(value, thread_rank() - delta % 32);
  }
  template <typename T>
  __device__ T shfl_down(T value, unsigned delta) const {
    return of_rank_or_own(value, thread_rank() + delta % 32);
  }
  template <typename T>
  __device__ T shfl_xor(T value, unsigned flipped) const {
    const unsigned lane = own_lane() ^ (flipped % 32);
    return value_of_lane(this->lanes_, value, lane < first_lane() + Size ? lane : own_lane());
  }

 protected:
  __device__ LaneTile(unsigned place, unsigned siblings)
      : LaneGroup<LaneTile>(lanes_of_tile(Size), place, siblings) {}

 private:
  friend LaneGroup<LaneTile>;
  __device__ static unsigned first_lane() { return own_lane() & ~(Size - 1); }
  __device__ static unsigned ranks_of(unsigned lanes) { return lanes >> first_lane(); }

  template <typename T>
  __device__ T of_rank_or_own(T value, unsigned rank) const {
    return value_of_lane(this->lanes_, value, rank < Size ? first_lane() + rank : own_lane());
  }
};

// Each tile of 64 to 512 threads has a barrier of its own, above the 16 that PTX can name.
__device__ inline void sync_warps(unsigned threads) {
  const unsigned barrier = 16 + 1024 / threads + rank_in_block() / threads;
  asm volatile("barrier.sync %0, %1;" ::"r"(barrier), "r"(threads) : "memory");
}

// In a tile of several warps, one lane of each warp offers a value. `use` gets them all, in order.
template <unsigned Size, typename T, typename Use>
__device__ auto use_values_of_warps(bool is_offered, const T& value, Use use) {
  static_assert(std::is_trivially_copyable<T>::value && sizeof(T) <= 8,
                "a tile of several warps can only exchange trivially copyable values of at most "
                "8 bytes");
  alignas(T) __shared__ char storage[32 * sizeof(T)];
  T* const values = reinterpret_cast<T*>(storage);
  if (is_offered) __builtin_memcpy(values + rank_in_block() / 32, &value, sizeof(T));
  sync_warps(Size);
  const auto result = use(values + rank_in_block() / Size * (Size / 32));
  sync_warps(Size);
  return result;
}

template <unsigned Size>
class WarpTile {
 public:
  __device__ void sync() const { sync_warps(Size); }
  __device__ static constexpr unsigned num_threads() { return Size; }
  __device__ static constexpr unsigned size() { return Size; }
  __device__ static unsigned thread_rank() { return rank_in_block() % Size; }
  __device__ unsigned meta_group_rank() const { return place_; }
  __device__ unsigned meta_group_size() const { return siblings_; }

  // Every thread must give the same rank.
  template <typename T>
  __device__ T shfl(T value, unsigned rank) const {
    return use_values_of_warps<Size>(thread_rank() == rank % Size, value,
                                     [rank](const T* values) { return values[rank % Size / 32]; });
  }
  __device__ int any(int predicate) const {
    const int in_warp = __any_sync(~0U, predicate);
    return use_values_of_warps<Size>(own_lane() == 0, in_warp, [](const int* votes) {
      return __any_sync(~0U, votes[own_lane() % (Size / 32)]) != 0;
    });
  }
  __device__ int all(int predicate) const { return !any(predicate == 0); }

 protected:
  __device__ WarpTile(unsigned place, unsigned siblings) : place_(place), siblings_(siblings) {}

 private:
  unsigned place_;
  unsigned siblings_;
};

template <unsigned Size>
using Tile = std::conditional_t<(Size <= 32), LaneTile<Size>, WarpTile<Size>>;

}  // namespace details

class coalesced_group : public details::LaneGroup<coalesced_group> {
 public:
  __device__ unsigned num_threads() const { return __popc(lanes_); }
  __device__ unsigned size() const { return num_threads(); }
  __device__ unsigned thread_rank() const { return details::rank_among(lanes_); }

  template <typename T>
  __device__ T shfl(T value, unsigned rank) const {
    return details::value_of_lane(lanes_, value, __fns(lanes_, 0, rank + 1));
  }
  template <typename T>
  __device__ T shfl_up(T value, unsigned delta) const {
    return shfl(value, delta <= thread_rank() ? thread_rank() - delta : thread_rank());
  }
  template <typename T>
  __device__ T shfl_down(T value, unsigned delta) const {
    return shfl(value, delta < size() - thread_rank() ? thread_rank() + delta : thread_rank());
  }

 private:
  friend details::Internals;
  friend LaneGroup;
  __device__ coalesced_group(unsigned lanes, unsigned place, unsigned siblings)
      : LaneGroup(lanes, place, siblings) {}

  __device__ unsigned ranks_of(unsigned lanes) const {
    unsigned ranks = 0;
    for (unsigned rest = lanes; rest != 0; rest &= rest - 1) {
      ranks |= 1U << __popc(lanes_ & ((rest & -rest) - 1));
    }
    return ranks;
  }
};

template <unsigned Size, typename Parent = void>
class thread_block_tile;

template <unsigned Size>
class thread_block_tile<Size, void> : public details::Tile<Size> {
  static_assert(Size >= 1 && Size <= 1024 && (Size & (Size - 1)) == 0,
                "the size of a tile must be a power of two, from 1 to 1024");

 protected:
  friend details::Internals;
  __device__ thread_block_tile(unsigned place, unsigned siblings)
      : details::Tile<Size>(place, siblings) {}
};

template <unsigned Size, typename Parent>
class thread_block_tile : public thread_block_tile<Size, void> {
 public:
  __device__ static unsigned meta_group_rank() { return Parent::thread_rank() / Size; }
  __device__ static unsigned meta_group_size() { return (Parent::size() + Size - 1) / Size; }

 private:
  friend details::Internals;
  __device__ thread_block_tile()
      : thread_block_tile<Size, void>(meta_group_rank(), meta_group_size()) {}
};

}  // namespace __v1
}  // namespace cooperative_groups
