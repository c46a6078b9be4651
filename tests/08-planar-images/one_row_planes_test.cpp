#include <cmath>
#include <harness/launch_checks.hpp>
#include <harness/picture.hpp>
#include <harness/planes.hpp>
#include <memory>

namespace exercise {
dmem::D_data<float> open_spectra(int w, int ch);
void upload_spectra(const float* host, dmem::D_data<float> spectra);
void subtract_dark(dmem::D_data<float> spectra);
}  // namespace exercise

using namespace harness;

namespace {

void for_each_shape(void (*body)(int width, int channels)) {
  for (const auto& shape : {std::pair{61, 4},
                            {128, 3},
                            {1031, 24},
                            {1, 2},
                            {300, 1},
                            {drawn_int("width", 130, 700), drawn_int("channels", 5, 11)}}) {
    trial(fmt::format("{} spectra of {} floats", shape.second, shape.first),
          [&] { body(shape.first, shape.second); });
  }
}

void open_and_fill(int width, int channels) {
  const auto view = exercise::open_spectra(width, channels);
  const std::unique_ptr<float, decltype(&cudaFree)> owner(view.ptr, cudaFree);
  require(view.w == width && view.h == 1 && view.ch == channels,
          fmt::format("The view says w = {}, h = {}, ch = {}, and should say {}, 1, {}.", view.w,
                      view.h, view.ch, width, channels));
  const auto stack = stacked(test_image<float>({width, 1}, channels));
  require(view.pitch >= stack.row_bytes(),
          fmt::format("The pitch is {}, so channel 1 starts {} bytes after channel 0, which is {} "
                      "bytes long. The channels alias: they share memory.",
                      view.pitch, view.pitch, stack.row_bytes()));
  require(cudaMemcpy2D(view.ptr, view.pitch, stack.data(), stack.row_bytes(), stack.row_bytes(),
                       channels, cudaMemcpyHostToDevice) == cudaSuccess,
          "The spectra do not fit your allocation. It needs a row for each channel.");
  require_image(download(view.ptr, view.pitch, {width, channels}, 1), stack);
}

void upload(int width, int channels) {
  const auto spectra = test_image<float>({width, 1}, channels);
  HostImage host(stacked(spectra));
  const DevicePlanes planes(poisoned_image<float>({width, 1}, channels));
  with_advice(fmt::format("One row of {0} channels is {0} pitched rows, {1} bytes apart.", channels,
                          planes.view().pitch),
              [&] {
                exercise::upload_spectra(host.data(), planes.view());
                require_image(planes.download(), spectra);
              });
}

void subtract(int width, int channels) {
  const auto input = test_image<float>({width, 1}, channels);
  auto expected = input;
  for (int x = 0; x < width; ++x) {
    for (int c = 1; c < channels; ++c) expected.at(x, 0, c) -= input.at(x, 0, 0);
  }
  const DevicePlanes planes(input);
  with_advice("Does the kernel get the view by value? Its address is a host address.", [&] {
    exercise::subtract_dark(planes.view());
    require(cudaDeviceSynchronize() == cudaSuccess, "The kernel did not get to its end.");
  });
  require_image(planes.download(), expected, input);
}

}  // namespace

TEST_CASE("open_spectra") { for_each_shape(open_and_fill); }

TEST_CASE("upload_spectra") { for_each_shape(upload); }

TEST_CASE("subtract_dark") {
  for_each_shape(subtract);
  require_kernel_does_the_work([] { subtract(61, 4); });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) {
    const DevicePlanes planes(poisoned_image<float>({size.width * size.height, 1}, 2));
    exercise::subtract_dark(planes.view());
  });
}
#endif

PICTURE_OF_PASS {
  constexpr int width = 301;
  const auto peak = [](int x, float centre) { return std::exp(-(x - centre) * (x - centre) / 40); };
  std::vector<float> host(std::size_t{3} * width);
  for (int x = 0; x < width; ++x) {
    host[x] = 0.3f + 0.1f * std::sin(x / 6.0f) + x / 400.0f;
    host[width + x] = host[x] + peak(x, 60) + 0.4f * peak(x, 205);
    host[2 * width + x] = host[x] + 0.7f * peak(x, 130) + peak(x, 250);
  }
  const dmem::D_data<float> spectra = exercise::open_spectra(width, 3);
  const std::unique_ptr<float, decltype(&cudaFree)> owner(spectra.ptr, cudaFree);
  const auto plot = [&](const std::string& caption) {
    const auto lines = download(spectra.ptr, spectra.pitch, {width, 3}, 1);
    std::vector<std::vector<double>> curves;
    curves.reserve(3);
    for (int c = 0; c < 3; ++c) curves.emplace_back(&lines.at(0, c), &lines.at(0, c) + width);
    show_plot(caption, curves);
  };
  exercise::upload_spectra(host.data(), spectra);
  plot("the dark spectrum in red, and two others");
  exercise::subtract_dark(spectra);
  plot("after the dark spectrum has been subtracted from the other two");
}
