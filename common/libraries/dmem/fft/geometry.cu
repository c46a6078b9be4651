// What a layout touches, and which layouts and addresses are refused.
#include <algorithm>
#include <climits>
#include <dmem/spectrum.hpp>
#include <fft_layout/layout.hpp>

#include "geometry.hpp"

namespace dmem::detail {
namespace {

[[noreturn]] void refuse(const std::string& reason) {
  throw std::invalid_argument("FFT layout: " + reason);
}

const char* field_of(fft_layout::Side side) {
  return side == fft_layout::Side::input ? "signal" : "spectrum";
}

// Unlike cuFFT, an FftLayout may leave out one side's embed, and any distance.
void fill_in_defaults(fft_layout::Layout& layout, fft_layout::Side side) {
  auto& [embed, stride, distance] = layout.spacing(side);
  if (embed.empty()) embed = packed_embed(layout, side);
  if (embed.size() != layout.n.size()) {
    refuse(field_of(side) + (".embed has " + std::to_string(embed.size())) +
           " dimensions, and n has " + std::to_string(layout.n.size()));
  }
  embed[0] = std::max(embed[0], extents(layout, side)[0]);
  if (distance == 0) distance = std::max(packed_distance(layout, side), 1LL);
}

FftSide resolve(const fft_layout::Layout& layout, fft_layout::Side side) {
  const auto& [embed, stride, distance] = layout.spacing(side);
  for (const std::size_t axis : short_embeds(layout, side)) {
    refuse(field_of(side) + (".embed[" + std::to_string(axis)) + "] is " +
           std::to_string(embed[axis]) + ", and must be at least " +
           std::to_string(extents(layout, side)[axis]));
  }
  const fft_layout::Footprint touched = footprint(layout, side);
  const auto [b, z, y, x] = touched.as_four_axes();
  return {{embed, stride, distance},
          {{b.count, z.count, y.count, x.count}, {b.step, z.step, y.step, x.step}},
          touched.points() * layout.batch,
          touched.elements()};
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
  if (!fft_layout::is_valid_rank(n.size())) {
    refuse("n has " + std::to_string(n.size()) + " dimensions, and must have 1, 2 or 3");
  }
  fft_layout::Layout forward{
      n,
      {layout.signal.embed, layout.signal.stride, layout.signal.distance},
      {layout.spectrum.embed, layout.spectrum.stride, layout.spectrum.distance},
      type.is_real ? fft_layout::Type::r2c : fft_layout::Type::c2c,
      batch};
  for (const fft_layout::Side side : fft_layout::sides) fill_in_defaults(forward, side);
  for (const fft_layout::Refusal& refusal : refusals(
           forward, {"signal.stride", "signal.distance", "spectrum.stride", "spectrum.distance"})) {
    refuse(refusal.reason);
  }
  signal = resolve(forward, fft_layout::Side::input);
  spectrum = resolve(forward, fft_layout::Side::output);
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
