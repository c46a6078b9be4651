// Works out expressions for 2048 sets of inputs, half of them awkward, and prints a checksum of
// each. To find what differs, give the program an argument on both devices: it then prints every
// result.
#pragma once

#include <cmath>
#include <cstring>
#include <random>

#include "show.hpp"

using Word = unsigned long long;

// Three of each kind of operand.
struct Inputs {
  Word l[3];
  double d[3];
  float f[3];
  unsigned r[3];
  unsigned n[3];          // counts of bits, up to 71
  unsigned hh[3], bb[3];  // pairs of half and of bfloat16
  unsigned short h[3], b[3], s[3];
};

constexpr int sweep_size = 2048;
constexpr int first_ordinary = 1024;

struct Sweep {
  char label[60];
  int digits;  // to which an approximation is shown, or 0; negative to leave out the checksum
  Word results[sweep_size];
};

// One thread's way through the expressions.
struct Sweeper {
  Sweep* next;

  __device__ void operator()(const char* label, Word bits, int digits = 0) {
    store(next++, label, bits, digits);
  }
  __device__ static __noinline__ void store(Sweep* sweep, const char* label, Word bits,
                                            int digits) {
    const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
    sweep->results[thread] = bits;
    if (thread != 0) return;
    sweep->digits = digits;
    for (int i = 0; i < 59 && label[i] != 0; ++i) sweep->label[i] = label[i];
  }
};

template <typename T>
__host__ __device__ Word bits_of(T value) {
  Word bits = 0;
  memcpy(&bits, &value, sizeof value);
  return bits;
}
// Which of two NaNs a double keeps depends on the compiler's choice of registers.
__host__ __device__ inline Word bits_of(double value) {
  return isnan(value) ? ~Word{0} : bits_of<double>(value);
}

template <typename T>
__host__ __device__ T from_bits(Word bits) {
  T value;
  memcpy(static_cast<void*>(&value), &bits, sizeof value);
  return value;
}

#define EXACTLY(...) sweep(#__VA_ARGS__, bits_of(__VA_ARGS__))
#define TO_DIGITS(digits, ...) \
  sweep(#__VA_ARGS__, bits_of(static_cast<double>(__VA_ARGS__)), digits)
#define ORDINARILY(digits, ...) TO_DIGITS(-(digits), __VA_ARGS__)

// Of a float with so many bits of exponent and of fraction. Odd choices are negative.
inline Word awkward_real(int exponent_bits, int fraction_bits, unsigned choice) {
  const Word unit = Word{1} << fraction_bits;
  const Word one = ((Word{1} << (exponent_bits - 1)) - 1) * unit;
  const Word infinity = 2 * one + unit;
  const auto power = [&](int exponent) { return std::min(one + exponent * unit, infinity - unit); };
  const Word sizes[] = {0,
                        1,
                        unit - 1,
                        unit,
                        one - unit,
                        one - 1,
                        one,
                        one + 1,
                        one + unit / 2,
                        power(1) + unit / 4,
                        power(8) - unit / 256,
                        power(31),
                        power(63),
                        infinity - 1,
                        infinity,
                        infinity + unit / 2 + 5};
  return sizes[choice / 2 % 16] | Word{choice % 2} << (exponent_bits + fraction_bits);
}

inline Word awkward_integer(int bits, unsigned choice) {
  const Word top = Word{1} << (bits - 1);
  const Word sizes[] = {0,          1,       2,           0x7F,           0x80,     0xFF,
                        0x801,      0x7FFF,  0x8000,      0xFFF0,         0x800000, 0x1010001,
                        0x7F80FF01, top - 1, top / 2 + 1, top + top / 128};
  return choice % 2 == 0 ? sizes[choice / 2 % 16] : ~sizes[choice / 2 % 16];
}

inline Inputs make_inputs(unsigned index, std::mt19937_64& random) {
  Inputs in{};
  for (int i = 0; i < 3; ++i) {
    const Word bits = random();
    in.n[i] = bits % 72;
    if (index < first_ordinary) {
      const unsigned choice = i == 0 ? index / 32 : i == 1 ? index % 32 : bits >> 59;
      in.l[i] = awkward_integer(64, choice);
      in.r[i] = awkward_integer(32, choice);
      in.d[i] = from_bits<double>(awkward_real(11, 52, choice));
      in.f[i] = from_bits<float>(awkward_real(8, 23, choice));
      in.h[i] = awkward_real(5, 10, choice);
      in.b[i] = awkward_real(8, 7, choice);
    } else {
      // Sizes up to 1, 2, 8 and 32 come in turn. The last 256 are any bits at all.
      const int exponent = index % 4 == 0 ? 0 : index % 4 * 2 - 1;
      const double ordinary = std::ldexp(static_cast<long long>(bits) >> 10, exponent - 53);
      const bool is_wild = index >= sweep_size - 256;
      in.l[i] = bits;
      in.r[i] = bits >> 16;
      in.d[i] = is_wild ? from_bits<double>(bits) : ordinary;
      in.f[i] = is_wild ? from_bits<float>(bits) : static_cast<float>(ordinary);
      in.h[i] = is_wild ? bits : (bits & 0x8FFF) + 0x3800;
      in.b[i] = bits_of(in.f[i]) >> 16;
    }
    in.s[i] = in.r[i];
    in.hh[i] = in.h[i] | (bits >> 20) << 16;
    in.bb[i] = in.b[i] | (bits >> 20) << 16;
  }
  if (index >= first_ordinary + 512 && index % 2 == 0) {  // a fused sum that nearly cancels
    in.d[2] = -in.d[0] * in.d[1];
    in.f[2] = -in.f[0] * in.f[1];
    if (!std::isfinite(in.d[2]) || !std::isfinite(in.f[2])) in.d[2] = in.f[2] = 0;
  }
  return in;
}

inline void show_sweep(const Sweep& sweep) {
  Word sum = 0;
  for (int i = 0; i < (sweep.digits == 0 ? sweep_size : first_ordinary); ++i) {
    Word bits = sweep.results[i];
    // Of an approximation, only the sign counts, and whether it is 0, infinite or NaN.
    const double value = from_bits<double>(bits);
    if (sweep.digits != 0 && value != 0 && std::isfinite(value)) bits = value < 0 ? 1 : 2;
    sum = (sum ^ bits ^ bits >> 32) * 0x9E3779B97F4A7C15;
    sum ^= sum >> 29;
  }
  std::printf("%s:", sweep.label);
  if (sweep.digits >= 0) std::printf(" %08llx", sum >> 32);
  for (int i = 0; i < 6 && sweep.digits != 0; ++i) {
    std::printf(" %.*g", std::abs(sweep.digits),
                from_bits<double>(sweep.results[first_ordinary + i]));
  }
  std::printf("\n");
}

inline void run_sweeps(void (*kernel)(const Inputs*, Sweep*), int most_sweeps, bool prints_all) {
  std::mt19937_64 random;
  std::vector<Inputs> inputs(sweep_size);
  for (int i = 0; i < sweep_size; ++i) inputs[i] = make_inputs(i, random);
  Results<Inputs> on_device(sweep_size);
  Results<Sweep> sweeps(most_sweeps);
  cudaMemcpy(on_device, inputs.data(), sweep_size * sizeof(Inputs), cudaMemcpyHostToDevice);
  kernel<<<sweep_size / 128, 128>>>(on_device, sweeps);
  SHOW(cudaDeviceSynchronize());

  for (int number = 0; number < most_sweeps; ++number) {
    Sweep sweep{};
    cudaMemcpy(&sweep, sweeps + number, sizeof sweep, cudaMemcpyDeviceToHost);
    if (sweep.label[0] == 0) break;
    show_sweep(sweep);
    for (int i = 0; i < sweep_size && prints_all; ++i)
      std::printf(" %d %llx\n", i, sweep.results[i]);
  }
}
