// Parts of an image, foreign memory, and the image that has no host side.
#include <set>

#include "support.hpp"

namespace {

// Each sample is 10,000 * plane + 100 * y + x.
D_mem<float> numbered_stack(int w, int h, int slices, int channels) {
  D_mem<float> image;
  image.open_3d(w, h, slices, channels);
  for (int c = 0; c < slices * channels; ++c) {
    for (int i = 0; i < w * h; ++i) {
      const int y = i / w;
      image.h_data.val(i % w, y, c) = 10000 * c + 100 * y + i % w;
    }
  }
  image.h2d();
  return image;
}

}  // namespace

TEST_CASE_METHOD(Checked, "a band made by changing ptr and h reads its own pixels in every plane") {
  const D_mem<float> image = numbered_stack(9, 8, 1, 3);
  dmem::D_data<float> band = image.d_data;
  band.ptr = image.d_data.row(5);
  band.h = 2;
  CHECK(val_at(band, 4, 1, 2) == 20604);
  CHECK(tex_at(band, {{4, 1, 2}, {0, -3, 0}, {0, 9, 1}}) == std::vector<float>{20604, 500, 10600});
}

TEST_CASE_METHOD(Checked, "windows, channels, slices and frames read the right samples") {
  D_mem<float> image = numbered_stack(9, 8, 4, 3);
  const auto window = image.window(2, 3, 4, 2);
  CHECK(val_at(window, 1, 1, 7) == 70403);
  CHECK(tex_at(window, {{-5, -5, 1}, {50, 50, 1}}) == std::vector<float>{10302, 10405});
  CHECK(tex_at(image.window(0, 0, 3, 8), {{7, 0, 1}}) == std::vector<float>{10002});

  const auto green = window.channel(1);
  CHECK(std::tuple(green.ch, green.slices, green.channels()) == std::tuple(4, 4, 1));
  CHECK(val_at(green, 0, 0, 2) == 70302);
  CHECK(tex_at(green.slice(3), {{1, 0, 0}}) == std::vector<float>{100303});
  CHECK(val_at(image.slice(2), 0, 0, 2) == 80000);
  CHECK(val_at(image.planes(5, 2), 0, 0, 1) == 60000);

  dmem::D_data<float> movie = image.d_data;
  movie.slices = movie.frames = 2;
  CHECK(val_at(movie.frame(1).channel(2), 0, 0, 1) == 110000);
  CHECK(val_at(movie.slice(0, 1), 0, 0, 1) == 70000);

  image.use_tex(cudaFilterModeLinear);
  CHECK(tex_at(image.window(2, 3, 4, 2), {{0.5f, 0.5f, 0}, {3.5f, 1.5f, 0}}) ==
        std::vector<float>{352.5f, 405});
}

TEST_CASE_METHOD(Checked, "a part that is not inside the image is refused") {
  const D_mem<float> image = numbered_stack(9, 8, 4, 3);
  check_refused<std::invalid_argument>([&] { image.window(6, 0, 4, 1); }, {"columns", "has 9"});
  check_refused<std::invalid_argument>([&] { image.window(0, -1, 1, 1); }, {"rows"});
  check_refused<std::invalid_argument>([&] { image.window(1, 0, INT_MAX, 1); }, {"columns"});
  check_refused<std::invalid_argument>([&] { image.channel(3); }, {"channel", "has 3"});
  check_refused<std::invalid_argument>([&] { image.slice(4); }, {"slice", "has 4"});
  check_refused<std::invalid_argument>([&] { image.frame(1); }, {"frame"});
  check_refused<std::logic_error>([] { D_mem<float>().window(0, 0, 1, 1); }, {"has 0"});
}

TEST_CASE_METHOD(Checked, "two views are refused together exactly if they share a sample") {
  const D_mem<float> image = numbered_stack(6, 6, 2, 2);
  std::mt19937 random(1);
  for (int trial = 0; trial < 60; ++trial) {
    std::vector<dmem::D_data<float>> views;
    std::set<const float*> samples;
    for (int side = 0; side < 2; ++side) {
      const auto square = image.window(random() % 4, random() % 4, 3, 3);
      views.push_back(random() % 2 == 0 ? square.channel(random() % 2)
                                        : square.slice(random() % 2));
      for (int i = 0; i < 18; ++i) samples.insert(views.back().row(i / 3 % 3, i / 9) + i % 3);
    }
    if (samples.size() == 36) {
      CHECK_NOTHROW(dmem::transpose(views[0], views[1]));
    } else {
      CHECK_THROWS_AS(dmem::transpose(views[0], views[1]), std::invalid_argument);
    }
  }
}

TEST_CASE_METHOD(Checked, "an FFT of a window transforms each of its planes") {
  const D_mem<float> image = numbered_stack(9, 8, 1, 3);
  const auto window = image.window(2, 1, 4, 1);
  auto spectrum = dmem::spectrum_for(window);
  dmem::FftPlan(window, spectrum).forward(window, spectrum);
  CHECK(val_at(spectrum.d_data, 0, 0, 2).x == 4 * 20103.5f);
  dmem::FftPlan(window, spectrum, dmem::FftAxes::xyc).forward(window, spectrum);
  CHECK(std::abs(val_at(spectrum.d_data, 0, 0, 0).x - 12 * 10103.5f) < 0.1f);
  check_refused<std::invalid_argument>([&] { dmem::FftPlan(window, spectrum, dmem::FftAxes::x); },
                                       {"not evenly spaced"});
}

TEST_CASE_METHOD(Checked, "a D_image has the shape asked for, moves, and serves as an image") {
  const D_mem<float> image = numbered_stack(5, 5, 2, 3);
  auto first = dmem::D_image<float>::like(image);
  CHECK(std::tuple(first.d_data.ch, first.d_data.slices) == std::tuple(6, 2));
  dmem::transpose(image, first);
  dmem::D_image<float> second(1, 1);
  second = std::move(first);
  CHECK(val_at(second.slice(1), 3, 2, 0) == 30302);
  const auto foreign = dmem::view_of(second.d_data.ptr, second.d_data.pitch, 5, 5, 6);
  CHECK(val_at(foreign.channel(4), 1, 0, 0) == 40100);
  second.close();
  CHECK(!second.is_open());
  check_refused<std::invalid_argument>([] { dmem::D_image<float>(4, 4, 0); }, {"0 channels"});
}
