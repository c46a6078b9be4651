// Pointers to a thread's own variables.
#include <cstdint>

#include "twins.hpp"

struct Pair {
  int first[4];
  int second[4];
};

__device__ void fill(int* values, int count) {
  // into_the_next_member finds array-index: index outside its array
  // member_of_an_element finds array-index: index outside its array
  // member_of_no_element finds array-index: index outside its array
  // from_an_element finds array-index: index outside its array
  for (int i = 0; i < count; ++i) values[i] = i;
}
__global__ void fill_member(int* out, int count) {
  Pair pair{};
  fill(pair.first, count);
  *out = pair.second[0];
}
CASE(into_the_next_member) { fill_member<<<1, 1>>>(Numbers<int>(1), faulty ? 5 : 4); }

__global__ void fill_element(int* out, int element, int count) {
  Pair pairs[2] = {};
  Pair* all = pairs;
  fill(all[element].first, count);
  *out = pairs[0].second[0];
}
CASE(member_of_an_element) { fill_element<<<1, 1>>>(Numbers<int>(1), 1, faulty ? 5 : 4); }
CASE(member_of_no_element) { fill_element<<<1, 1>>>(Numbers<int>(1), faulty ? 2 : 1, 4); }

__global__ void fill_rest(int* out, int count) {
  int rows[2][3] = {};
  fill(&rows[0][1], count);
  *out = rows[1][2];
}
CASE(from_an_element) { fill_rest<<<1, 1>>>(Numbers<int>(1), faulty ? 6 : 5); }

__global__ void read_either(int* out, int index) {
  const int small[2] = {1, 2};
  const int large[8] = {};
  const int* chosen = threadIdx.x == 7 ? small : threadIdx.x < 16 ? large : out + 32;
  // one_of_several finds array-index: index outside its array
  out[threadIdx.x] = chosen[index];
}
CASE(one_of_several) { read_either<<<1, 32>>>(Numbers<int>(40), faulty ? 2 : 1); }

struct Span {
  const int* values;
  int count;
};
__device__ int sum_of(Span span) {
  if (span.count == 0) return 0;
  // across_calls finds array-index: index outside its array
  const int value = *span.values;
  return value + sum_of({span.values + 1, span.count - 1});
}
__global__ void sum_own(int* out, int count) {
  const int values[3] = {1, 2, 3};
  *out = sum_of({values, count});
}
CASE(across_calls) { sum_own<<<1, 1>>>(Numbers<int>(1), faulty ? 4 : 3); }

// Pointers to one place must be equal, whichever arrays they were made from.
__global__ void compare_pointers(int count) {
  Pair pair{};
  char text[] = "text";
  int steps = 0;
  for (const int* value = &pair.first[count - 1]; value >= pair.first; --value) steps += *value + 1;
  const void* const whole = &pair;
  const auto distance =
      reinterpret_cast<std::uintptr_t>(pair.second) - reinterpret_cast<std::uintptr_t>(&pair);
  if (steps != count || pair.first + count != pair.second || whole != pair.first || distance != 16)
    __trap();
  __shared__ Pair shared;
  Pair* const elsewhere = &shared;
  fill(elsewhere->second, count);
  printf("%s\n", text);
}
CASE(pointers_keep_their_values) { compare_pointers<<<1, 1>>>(4); }

// NOLINTBEGIN(clang-diagnostic-return-stack-address)
__device__ const int& larger(const int& a, int b) {
  if (a >= b) return a;
  // reference_to_a_parameter finds use-after-free: return of a reference to a local variable
  return b;
}
// NOLINTEND(clang-diagnostic-return-stack-address)
__global__ void use_larger(int* out, int b) { *out = larger(5, b); }
CASE(reference_to_a_parameter) { use_larger<<<1, 1>>>(Numbers<int>(1), faulty ? 6 : 5); }

__device__ int* neighbours(int* room, bool has_room) {
  int own[3];
  int* cursor = own;
  *cursor++ = 1;
  // pointer_to_an_array finds use-after-free: return of a pointer to a local variable
  if (!has_room) return cursor - 1;
  room[0] = own[0];
  return room;
}
__global__ void use_neighbours(int* out, bool has_room) {
  int room[3];
  *out = *neighbours(room, has_room);
}
CASE(pointer_to_an_array) { use_neighbours<<<1, 1>>>(Numbers<int>(1), !faulty); }
