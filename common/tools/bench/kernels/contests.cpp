// The inputs, the reference and the contenders of each kernel.
#include "contests.hpp"

#include <dmem/dmem.hpp>
#include <map>

#include "npp.hpp"
#include "references.hpp"

namespace bench {
namespace {

template <typename T>
Image<T> random_image(int w, int h, int ch = 1) {
  Image<T> image(w, h, ch);
  fill_random(image);
  return image;
}

// dmem's templates want a D_data itself.
template <typename T>
dmem::D_data<T> view(const Image<T>& image) {
  return image;
}

template <typename T>
using Reference = void (*)(const dmem::D_data<T>&, const dmem::D_data<T>&);

// From one image to another of as many bytes.
template <typename T>
Contest kernel_contest(const Image<T>& from, const Image<T>& to, Reference<T> reference,
                       const char* call, const Work& run) {
  const Image<T> expected(to.w, to.h, to.ch);
  reference(from, expected);
  Contest contest = contest_for(to, expected);
  contest.contenders = {device_copy(from, to), {ours, call, run}};
  return contest;
}

void add(Contest& contest, const Contenders& more) {
  contest.contenders.insert(contest.contenders.end(), more.begin(), more.end());
}

Contest swap_contest(Size size, std::vector<std::string>& notes) {
  const auto from = random_image<std::uint8_t>(3 * size.w, size.h);
  const Image<std::uint8_t> to(from.w, from.h);
  Contest contest = kernel_contest(from, to, reference::swap, "swap_red_blue", [=] {
    dmem::swap_red_blue(from.ptr, from.pitch, to.ptr, to.pitch, size.w, size.h);
  });
  try {
    contest.contenders.push_back(opencl_swap(from, to));
  } catch (const std::runtime_error& error) {
    notes.push_back("OpenCL is left out at " + size.text() + ": " + error.what());
  }
  if constexpr (npp::is_installed) add(contest, npp::swap(from, to));
  return contest;
}

Contest planar_contest(Size size) {
  const auto from = random_image<std::uint8_t>(3 * size.w, size.h);
  const Image<std::uint8_t> to(size.w, size.h, 3);
  Contest contest = kernel_contest(from, to, reference::to_planar, "to_planar",
                                   [=] { dmem::to_planar(from.ptr, from.pitch, to); });
  if constexpr (npp::is_installed) add(contest, npp::to_planar(from, to));
  return contest;
}

Contest interleaved_contest(Size size) {
  const auto from = random_image<std::uint8_t>(size.w, size.h, 3);
  const Image<std::uint8_t> to(3 * size.w, size.h);
  Contest contest = kernel_contest(from, to, reference::to_interleaved, "to_interleaved",
                                   [=] { dmem::to_interleaved(from, to.ptr, to.pitch); });
  if constexpr (npp::is_installed) add(contest, npp::to_interleaved(from, to));
  return contest;
}

Contest transpose_contest(Size size) {
  const auto from = random_image<float>(size.w, size.h);
  const Image<float> to(size.h, size.w);
  Contest contest = kernel_contest(from, to, reference::transpose, "transpose",
                                   [=] { dmem::transpose(view(from), view(to)); });
  if constexpr (npp::is_installed) add(contest, npp::transpose(from, to));
  return contest;
}

Contest gaussian_contest(Size size) {
  const auto from = random_image<float>(size.w, size.h);
  const Image<float> to(size.w, size.h);
  Contest contest = kernel_contest(from, to, reference::gaussian, "gaussian_blur", [=] {
    dmem::gaussian_blur(from, to, reference::gaussian_sigma, reference::gaussian_radius);
  });
  if constexpr (npp::is_installed) add(contest, npp::gaussian(from, to));
  return contest;
}

Contest histogram_contest(Size size, bool is_constant) {
  const auto image = random_image<std::uint8_t>(size.w, size.h);
  if (is_constant) image.set_bytes(128);
  const Image<unsigned> counts(256, 1);
  const Image<unsigned> expected(256, 1);
  reference::histogram(image, expected);
  Contest contest = contest_for(counts, expected);
  contest.contenders = {device_copy(image, Image<std::uint8_t>(size.w, size.h)),
                        {ours, "histogram", [=] { dmem::histogram(image, counts.ptr); }}};
  if constexpr (npp::is_installed) add(contest, npp::histogram(image, counts));
  return contest;
}

// NPP has no convolution by FFT.
Contest convolution_contest(Size size) {
  const auto from = random_image<float>(size.w, size.h);
  const Image<float> to(size.w, size.h);
  const Image<float> expected(size.w, size.h);
  const Image<float> filter(63, 63);
  fill_random(filter, 2.0f / 63 / 63);  // so that it adds up to about 1
  reference::convolution(from, filter, expected);
  const auto convolution = std::make_shared<dmem::FftConvolution>(filter);
  Contest contest = contest_for(to, expected);
  contest.contenders = {device_copy(from, to),
                        {ours, "FftConvolution", [=] { convolution->apply(from, to); }}};
  return contest;
}

}  // namespace

Contest make_contest(const std::string& work, Size size, std::vector<std::string>& notes) {
  if (work == "swap") return swap_contest(size, notes);
  static const std::map<std::string, Contest (*)(Size)> makers = {
      {"to_planar", planar_contest},
      {"to_interleaved", interleaved_contest},
      {"transpose", transpose_contest},
      {"gaussian", gaussian_contest},
      {"histogram", [](Size of) { return histogram_contest(of, false); }},
      {"histogram_constant", [](Size of) { return histogram_contest(of, true); }},
      {"convolution", convolution_contest},
      {"pipeline", pipeline_contest},
  };
  return makers.at(work)(size);
}

std::string card_name() {
  if (dmem::Stopwatch::is_simulated) return "";
  cudaDeviceProp card{};
  CUDA_CHECK(cudaGetDeviceProperties(&card, 0));
  return card.name;
}

}  // namespace bench
