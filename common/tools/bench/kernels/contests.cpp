// The inputs, the reference and the contenders of the works that move, count and convolve.
#include <map>

#include "contest_parts.hpp"

namespace bench {
namespace {

template <typename T>
Contest move_contest_of(const WorkKind& kind, Size size) {
  if (kind.family == "transpose") {
    const auto from = random_image<T>(size.w, size.h);
    const Image<T> to(size.h, size.w);
    return with(image_contest(
                    from, to, 0, "transpose", [=] { dmem::transpose(from.view(), to.view()); },
                    [&](const Samples& right) { reference::transpose(from, right); }),
                npp::transpose(from, to));
  }
  const int ch = kind.number();
  const Image<T> pixels = random_image<T>(ch * size.w, size.h);
  if (kind.family == "swap") {
    const Image<T> to(pixels.w, pixels.h);
    const auto swap = [=] {
      dmem::swap_red_blue(pixels.ptr, pixels.pitch, to.ptr, to.pitch, size.w, size.h, ch);
    };
    return with(image_contest(pixels, to, 0, "swap_red_blue", swap,
                              [&](const Samples& right) { reference::swap(pixels, right, ch); }),
                npp::swap(pixels, to, ch));
  }
  const Image<T> planes = random_image<T>(size.w, size.h, ch);
  if (kind.family == "to_planar") {
    return with(image_contest(
                    pixels, planes, 0, "to_planar",
                    [=] { dmem::to_planar(pixels.ptr, pixels.pitch, planes); },
                    [&](const Samples& right) { reference::to_planar(pixels, right); }),
                npp::to_planar(pixels, planes));
  }
  return with(image_contest(
                  planes, pixels, 0, "to_interleaved",
                  [=] { dmem::to_interleaved(planes, pixels.ptr, pixels.pitch); },
                  [&](const Samples& right) { reference::to_interleaved(planes, right); }),
              npp::to_interleaved(planes, pixels));
}

Contest move_contest(const WorkKind& kind, Size size) {
  if (kind.type == "f64") return move_contest_of<double>(kind, size);
  return with_type(kind,
                   [&](auto sample) { return move_contest_of<decltype(sample)>(kind, size); });
}

// The swap of RGB8, which the OpenCL helpers have too.
Contest rgb_swap_contest(Size size, std::vector<std::string>& notes) {
  const auto from = random_image<std::uint8_t>(3 * size.w, size.h);
  const Image<std::uint8_t> to(from.w, from.h);
  const auto swap = [=] {
    dmem::swap_red_blue(from.ptr, from.pitch, to.ptr, to.pitch, size.w, size.h);
  };
  Contest contest = image_contest(from, to, 0, "swap_red_blue", swap,
                                  [&](const Samples& right) { reference::swap(from, right, 3); });
  try {
    contest.contenders.push_back(opencl_swap(from, to));
  } catch (const std::runtime_error& error) {
    notes.push_back("OpenCL is left out at " + size.text() + ": " + error.what());
  }
  return with(contest, npp::swap(from, to, 3));
}

Contest histogram_contest(const WorkKind& kind, Size size) {
  const auto image = random_image<std::uint8_t>(size.w, size.h);
  if (kind.variant == "constant") image.set_bytes(128);
  const Image<unsigned> counts(256, 1);
  const Contest contest = image_contest(
      image, counts, 0, "histogram", [=] { dmem::histogram(image, counts.ptr); },
      [&](const Image<unsigned>& right) { reference::histogram(image, right); });
  return with(with(contest, npp::histogram(image, counts.ptr)),
              cub_peer::histogram(image, counts.ptr));
}

// NPP has no convolution by FFT.
Contest convolution_contest(const WorkKind& kind, Size size) {
  const auto from = random_image<float>(size.w, size.h);
  const Image<float> to(size.w, size.h);
  const Image<float> filter(kind.number(), kind.number());
  fill_random(filter, 2.0 / filter.w / filter.h);  // so that it adds up to about 1
  const auto convolution = std::make_shared<dmem::FftConvolution>(filter);
  return image_contest(
      from, to, rounding<float>, "FftConvolution", [=] { convolution->apply(from, to); },
      [&](const Floats& right) { reference::convolution(from, filter, right); });
}

}  // namespace

Contest make_contest(const std::string& work, Size size, std::vector<std::string>& notes) {
  if (work == "swap") return rgb_swap_contest(size, notes);
  if (work == "pipeline") return pipeline_contest(size);
  static const std::map<std::string, Contest (*)(const WorkKind&, Size)> makers = {
      {"swap", move_contest},
      {"to_planar", move_contest},
      {"to_interleaved", move_contest},
      {"transpose", move_contest},
      {"histogram", histogram_contest},
      {"convolution", convolution_contest},
      {"convert", pointwise_contest},
      {"threshold", pointwise_contest},
      {"add", pointwise_contest},
      {"divide", pointwise_contest},
      {"statistics", statistics_contest},
      {"project", projection_contest},
      {"gaussian", filter_contest},
      {"median", filter_contest},
      {"erode", filter_contest},
      {"dilate", filter_contest},
      {"resize", resize_contest},
      {"warp", warp_contest},
      {"label", label_contest},
      {"distance", distance_contest},
  };
  const WorkKind& kind = work_kind(work);
  return makers.at(kind.family)(kind, size);
}

std::string card_name() {
  if (dmem::Stopwatch::is_simulated) return "";
  cudaDeviceProp card{};
  CUDA_CHECK(cudaGetDeviceProperties(&card, 0));
  return card.name;
}

}  // namespace bench
