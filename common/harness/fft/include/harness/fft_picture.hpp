// Signals and spectra in the picture of a pass. Tests that include this have TEST_LINKS
// harness_fft.
#pragma once

#include <harness/picture.hpp>
#include <harness/signals.hpp>

namespace harness {

// For a scene whose spectrum the test itself computes, with the direct DFT.
constexpr Size dft_scene_size{180, 120};

// The scene, from 0 to 1, as one real signal of height x width for each channel.
inline Signals scene_signals(Scene which, int channels = 1, Size size = scene_size) {
  return signals_of(scene<float>(which, channels, size));
}

// The grey scene as a batch of real signals, one for each row.
Signals scene_rows(Scene which, Size size = scene_size);

// One real signal of rank 3: six grey slices of 90x60, which come ever closer to the scene.
Signals scene_volume(Scene which);

// Samples are drawn by their real parts, and bins by their magnitudes on a logarithmic scale, with
// frequency 0 in the middle of each dimension that has all its bins. Signals of rank 1 become the
// rows of one picture, and up to three of them a plot. Three signals of rank 2 are red, green and
// blue. A volume shows some of its slices.
void show_signals(const std::string& caption, const Signals& signals, Levels levels = {0, 1});

// `values` are cufftReal, cufftComplex or the like, packed like those of `layout`.
template <typename T>
void show_signals(const std::string& caption, const std::vector<T>& values, Signals layout,
                  Levels levels = {0, 1}) {
  for (std::size_t i = 0; i < layout.values.size(); ++i) layout.values[i] = value_of(values.at(i));
  show_signals(caption, layout, levels);
}

}  // namespace harness
