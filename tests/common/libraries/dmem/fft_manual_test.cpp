// The examples of docs/dmem-fft.md.
#include <img/files.hpp>

#include "fft_support.hpp"

TEST_CASE_METHOD(Checked, "the manual's round trip gives the picture back") {
  const sys::TempDir folder;
  const auto before = std::filesystem::current_path();
  std::filesystem::current_path(folder.path());
  img::Image8 picture(6, 5, 1, 10);
  picture.at(2, 3, 0) = 200;
  img::write("in.png", picture);

  dmem::D_mem<float> image;
  image.imread_converted("in.png");
  auto spectrum = dmem::spectrum_for(image);  // (w / 2 + 1) x h x ch, of cufftComplex
  dmem::FftPlan plan(image, spectrum);

  plan.forward(image, spectrum);
  dmem::spectrum_picture(spectrum, image.d_data.w).imwrite("spectrum.png");
  // Your kernel changes spectrum.d_data here.
  plan.inverse(spectrum, image);
  image.imwrite("out.tif");

  CHECK(img::read_converted<std::uint8_t>("out.tif").samples == picture.samples);
  CHECK(img::read<std::uint8_t>("spectrum.png").width == 6);
  std::filesystem::current_path(before);
}

TEST_CASE_METHOD(Checked, "the manual's image lives inside its spectrum") {
  const int w = 6;
  const int h = 5;
  const int ch = 2;
  const Signals input = noise<float>(Size{w, h, ch});

  dmem::D_mem<cufftComplex> spectrum;
  spectrum.open_2d(w / 2 + 1, h, ch);
  const dmem::D_data<float> image =
      dmem::real_view(spectrum, w);  // fill it with a kernel or a copy
  put(harness::elements<float>(input), image);
  dmem::FftPlan plan(image, spectrum);
  plan.forward(image, spectrum);

  check_near(spectrum.d_data, spectrum_of(input));
}

TEST_CASE_METHOD(Checked, "the manual's row of tiles") {
  const Signals input = noise<float>(Size{14, 7, 1});
  const auto image = image_of<float>(input, {14, 7, 1});
  const auto result = blank<cufftComplex>({2 * 7 * 4, 1, 1});
  const D_data<float> view = image.d_data;
  cufftComplex* spectra = result.d_data.ptr;

  dmem::FftLayout tiles;  // a row of 7x7 tiles, to packed spectra
  tiles.n = {7, 7};
  tiles.batch = view.w / 7;
  tiles.signal.embed = {7, static_cast<long long>(view.pitch / sizeof(float))};
  tiles.signal.distance = 7;
  dmem::FftPlanMany<float> plan(tiles);
  plan.forward(view.row(0), spectra);  // plan.spectrum_elements() of cufftComplex

  Signals cut(harness::Holds::real_samples, {7, 7}, 2);
  for (int i = 0; i < 98; ++i) cut.values[i] = input.values[i % 49 / 7 * 14 + i / 49 * 7 + i % 7];
  check_near(result.d_data, spectrum_of(cut));
}
