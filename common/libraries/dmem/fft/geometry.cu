// What a layout touches, and which layouts and addresses are refused.
#include <algorithm>
#include <climits>
#include <dmem/spectrum.hpp>

#include "geometry.hpp"

namespace dmem::detail {
namespace {

// So that a size in bytes, and the sum of a few, still fit.
constexpr long long most_elements = 1LL << 56;

[[noreturn]] void refuse(const std::string& reason) {
  throw std::invalid_argument("FFT layout: " + reason);
}

void require_at_least(long long least, long long value, const std::string& name) {
  if (value >= least) return;
  refuse(name + " is " + std::to_string(value) + ", and must be at least " + std::to_string(least));
}

long long times(long long a, long long b) {
  if (a != 0 && b > most_elements / a) refuse("it is larger than any memory");
  return a * b;
}

FftSide resolve(const std::string& name, const FftStorage& given,
                const std::vector<long long>& size, long long batch) {
  const int rank = static_cast<int>(size.size());
  FftSide side{given, {{batch, 1, 1, 1}, {0, 0, 0, 0}}, 1, 1};
  auto& [embed, stride, distance] = side.storage;
  if (embed.empty()) embed = size;
  if (embed.size() != size.size()) {
    refuse(name + ".embed has " + std::to_string(embed.size()) + " dimensions, and n has " +
           std::to_string(rank));
  }
  require_at_least(1, stride, name + ".stride");
  require_at_least(0, distance, name + ".distance");
  embed[0] = std::max(embed[0], size[0]);  // it counts only towards the default distance

  long long step = stride;
  for (int i = rank - 1; i >= 0; --i) {
    require_at_least(size[i], embed[i], name + ".embed[" + std::to_string(i) + "]");
    side.lattice.size[4 - rank + i] = size[i];
    side.lattice.step[4 - rank + i] = step;
    step = times(step, embed[i]);
  }
  if (distance == 0) distance = step;
  side.lattice.step[0] = distance;
  for (int i = 0; i < 4; ++i) {
    side.count = times(side.count, side.lattice.size[i]);
    side.extent += times(side.lattice.size[i] - 1, side.lattice.step[i]);
  }
  return side;
}

// Whether each row of the signal begins where its row of the spectrum does, and lies within it.
bool can_share_memory(const FftGeometry& geometry) {
  const Lattice& signal = geometry.signal.lattice;
  const Lattice& spectrum = geometry.spectrum.lattice;
  const int ratio = geometry.type.is_real ? 2 : 1;
  for (int i = 0; i < 3; ++i) {
    if (signal.size[i] > 1 && signal.step[i] != ratio * spectrum.step[i]) return false;
  }
  return signal.step[3] == spectrum.step[3] && (ratio == 1 || signal.step[3] == 1);
}

}  // namespace

FftGeometry::FftGeometry(FftType sample_type, const FftLayout& layout)
    : type(sample_type), n(layout.n), batch(layout.batch) {
  if (n.empty() || n.size() > 3) {
    refuse("n has " + std::to_string(n.size()) + " dimensions, and must have 1, 2 or 3");
  }
  for (std::size_t i = 0; i < n.size(); ++i) {
    require_at_least(1, n[i], "n[" + std::to_string(i) + "]");
  }
  require_at_least(1, batch, "batch");
  signal = resolve("signal", layout.signal, n, batch);
  std::vector<long long> kept = n;
  if (type.is_real) kept.back() = n.back() / 2 + 1;
  spectrum = resolve("spectrum", layout.spectrum, kept, batch);
  is_symmetric = !type.is_real && can_share_memory(*this);
}

void FftGeometry::require_fit(FftStep step, const void* signal_at, const void* spectrum_at) const {
  const auto fail = [step](const std::string& reason) {
    throw std::invalid_argument(name_of(step) + (": " + reason));
  };
  for (const void* address : {signal_at, spectrum_at}) {
    if (address == nullptr) fail("an address is null");
    if (reinterpret_cast<std::uintptr_t>(address) % type.spectrum_bytes() != 0) {
      fail("cuFFT needs addresses that are multiples of " + std::to_string(type.spectrum_bytes()) +
           " bytes, even for real samples");
    }
  }
  const FftSide& output = step == FftStep::forward ? spectrum : signal;
  if (output.count > output.extent) {
    fail("the outputs overlap: " + std::to_string(output.count) + " elements would share " +
         std::to_string(output.extent) + " places");
  }
  if (signal_at == spectrum_at) {
    if (can_share_memory(*this)) return;
    fail(type.is_real ? "in place, both sides need a stride of 1, and each real row must be padded "
                        "to the bytes of its complex row, at least 2 * (n / 2 + 1) samples"
                      : "in place, both sides need the same layout");
  }
  if (overlap(signal_at, signal.extent * type.signal_bytes(), spectrum_at,
              spectrum.extent * type.spectrum_bytes())) {
    fail("input and output overlap, and do not begin at the same address");
  }
}

const char* name_of(FftStep step) {
  if (step == FftStep::forward) return "forward";
  return step == FftStep::inverse ? "inverse" : "inverse_unscaled";
}

}  // namespace dmem::detail

namespace dmem {

int fft_fast_size(int n) {
  if (n < 1) throw std::invalid_argument("fft_fast_size: " + std::to_string(n) + " is not a size");
  long long best = 2LL * n;
  for (long long sevens = 1; sevens < best; sevens *= 7) {
    for (long long fives = sevens; fives < best; fives *= 5) {
      for (long long threes = fives; threes < best; threes *= 3) {
        long long size = threes;
        while (size < n) size *= 2;
        best = std::min(best, size);
      }
    }
  }
  if (best > INT_MAX) {
    throw std::invalid_argument("fft_fast_size: no fast size from " + std::to_string(n) +
                                " on fits an int");
  }
  return static_cast<int>(best);
}

}  // namespace dmem
