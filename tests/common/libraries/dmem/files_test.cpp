// Reading and writing files through H_data and D_mem.
#include <img/files.hpp>
#include <sstream>

#include "support.hpp"

TEST_CASE_METHOD(Checked, "random images come back from the device, TIFF and CSV") {
  std::mt19937 random(20);
  const auto up_to = [&](unsigned most) { return static_cast<int>(1 + random() % most); };
  for (int round = 0; round < 8; ++round) {
    for_file_types([&](auto sample) {
      using T = decltype(sample);
      const int w = up_to(round == 0 ? 1 : 70), h = up_to(9), ch = up_to(round % 2 ? 4 : 30);
      INFO(w << "x" << h << "x" << ch);
      D_mem<T> image = random_image<T>(w, h, ch, random());
      const Bytes samples = host_bytes(image.h_data);
      randomize(image.h_data, 0);  // what is written is the device's image
      img::WriteOptions options;
      options.layout = random() % 2 ? img::Layout::planar : img::Layout::interleaved;
      image.imwrite(path("a.tif"), options);
      image.write_csv(path("a.csv"));

      D_mem<T> empty, open = random_image<T>(w, h, ch, 0);
      H_data<T> host;
      (round < 4 ? empty : open).imread(path("a.tif"));
      (round < 4 ? open : empty).read_csv(path("a.csv"));
      host.imread(path("a.tif"));
      CHECK(host_bytes(host) == samples);
      for (const D_mem<T>* read : {&empty, &open}) {
        CHECK((read->d_data.w == w && read->d_data.h == h && read->d_data.ch == ch));
        CHECK(host_bytes(read->h_data) == samples);
        CHECK(device_bytes(read->d_data) == samples);
      }
    });
  }
}

TEST_CASE_METHOD(Checked, "an interleaved file is reordered by a kernel, and a planar one is not") {
  D_mem<std::uint8_t> source = random_image<std::uint8_t>(67, 5, 3);
  const std::string name = GENERATE("a.png", "a.bmp", "a.tif");
  source.imwrite(path(name));
  CHECK(img::Reader(path(name)).description().layout == img::Layout::interleaved);
  CHECK(img::read_rgb(path(name)).samples == interleaved_bytes(source.h_data));
  source.h_data.imwrite(path("planar.tif"), {std::nullopt, false, false, img::Layout::planar});

  std::ostringstream log;
  D_mem<std::uint8_t> image;
  image.log_times_to(&log);
  image.imread(path(name));
  CHECK(host_bytes(image.h_data) == host_bytes(source.h_data));
  CHECK(device_bytes(image.d_data) == host_bytes(source.h_data));
  const auto* memory = image.d_data.ptr;
  image.imread(path("planar.tif"));
  CHECK(image.d_data.ptr == memory);
  CHECK(log.str().empty());
#ifdef CPU_DEVICE_RUNTIME
  CHECK(cpu_device::counts().launches.size() == 2);  // one to write the file, and one to read it
  cpu_device::mute_kernels(true);
  CUDA_CHECK(cudaMemset(image.d_data.ptr, 0, image.d_data.pitch * 15));
  image.imread(path(name));
  CHECK(host_bytes(image.h_data) == Bytes(image.h_data.size()));
#endif
}

#ifndef CPU_DEVICE_RUNTIME  // where it would take many seconds
TEST_CASE_METHOD(Checked, "an interleaved file of several bands and many blocks down comes back") {
  D_mem<float> source = random_image<float>(21, 300001, 3), image;
  source.imwrite(path("a.tif"));
  H_data<float> host;
  host.imread(path("a.tif"));
  image.imread(path("a.tif"));
  CHECK((host_bytes(host) == host_bytes(source.h_data)));
  CHECK((device_bytes(image.d_data) == host_bytes(source.h_data)));
}
#endif

TEST_CASE_METHOD(Checked, "a file that is damaged or does not fit leaves an open image whole") {
  random_image<std::uint8_t>(200, 90, 3, 2).imwrite(path("good.png"));
  std::string file = sys::read_file(path("good.png"));
  sys::write_file(path("short.png"), file.substr(0, file.size() / 2));
  file[file.size() - 100] ^= 1;
  sys::write_file(path("damaged.png"), file);
  REQUIRE_NOTHROW(img::Reader(path("damaged.png")));  // only decoding finds it
  random_image<std::uint8_t>(90, 200, 3).imwrite(path("turned.tif"));
  random_image<float>(200, 90, 3).imwrite(path("float.tif"));

  D_mem<std::uint8_t> image = random_image<std::uint8_t>(200, 90, 3), empty;
  const Bytes samples = host_bytes(image.h_data);
  const auto refuse_all = [&](auto& target) {
    for (const char* name : {"damaged.png", "short.png", "missing.png"}) {
      check_refused<std::runtime_error>([&] { target.imread(path(name)); }, {name});
    }
    check_refused<std::runtime_error>([&] { target.imread(path("float.tif")); },
                                      {"float32", "uint8"});
    check_refused<std::runtime_error>([&] { target.read_csv(path("good.png")); }, {"PNG"});
    if (!target.is_open()) return;
    check_refused<std::invalid_argument>([&] { target.imread(path("turned.tif")); },
                                         {"turned.tif", "200x90x3", "90x200x3"});
  };
  refuse_all(image);
  refuse_all(image.h_data);
  refuse_all(empty);
  refuse_all(empty.h_data);
  CHECK((host_bytes(image.h_data) == samples));
  CHECK((device_bytes(image.d_data) == samples));
  CHECK_FALSE((empty.is_open() || empty.h_data.is_open()));
}

TEST_CASE_METHOD(Checked, "imread_converted takes each value to the nearest") {
  sys::write_file(path("a.csv"), "-3,1.75\n300,7\n");
  H_data<float> source;
  source.read_csv(path("a.csv"));
  source.imwrite(path("a.tif"));
  D_mem<std::uint8_t> image;
  const std::string name = GENERATE("a.tif", "a.csv");
  CHECK(image.imread_converted(path(name)) == 3);
  CHECK(image.imread_converted(path(name)) == 3);  // now that it is open
  CHECK(H_data<std::int16_t>().imread_converted(path(name)) == 1);
  CHECK(device_bytes(image.d_data) == Bytes{0, 2, 255, 7});
}

TEST_CASE_METHOD(Checked, "resolution and colours pass from imread to imwrite") {
  D_mem<std::uint16_t> source = random_image<std::uint16_t>(5, 4, 4), image;
  source.h_data.info.resolution = img::Resolution{300, 150, img::Resolution::Unit::inch};
  source.imwrite(path("a.tif"), img::Photometric::cmyk);
  image.imread(path("a.tif"));
  image.imwrite(path("b.tif"));
  const img::Description found = img::Reader(path("b.tif")).description();
  CHECK(found.photometric == img::Photometric::cmyk);
  REQUIRE(found.resolution);
  CHECK(found.resolution->x_pixels_per_unit == 300);
  CHECK(found.resolution->y_pixels_per_unit == 150);
  CHECK(found.resolution->unit == img::Resolution::Unit::inch);
}

TEST_CASE_METHOD(Checked, "a stack is read whole, and its result takes its axes and metadata") {
  D_mem<std::uint16_t> source = random_image<std::uint16_t>(5, 4, 12);
  source.h_data.info.depth = 3;
  source.h_data.info.time_points = 2;
  source.h_data.info.channel_names = {"DAPI", "GFP"};
  source.h_data.info.slice_spacing = img::Quantity{3.5, "um"};
  source.imwrite(path("cells.ome.tif"));

  D_mem<std::uint16_t> counts;
  counts.imread(path("cells.ome.tif"));  // every channel, slice and frame
  D_mem<float> ratios;
  ratios.open_like(counts);
  CUDA_CHECK(cudaMemset(ratios.d_data.ptr, 0, ratios.d_data.pitch * 4 * 12));
  std::vector<std::string> losses;
  img::WriteOptions options;
  options.losses = &losses;
  ratios.imwrite(path("ratios.ome.tif"), options);

  CHECK(losses.empty());
  CHECK(device_bytes(counts.d_data) == host_bytes(source.h_data));
  CHECK((ratios.d_data.slices == 3 && ratios.d_data.frames == 2));
  H_data<float> result;
  result.imread(path("ratios.ome.tif"));
  CHECK(std::vector{result.ch, result.info.depth, result.info.time_points} ==
        std::vector{12, 3, 2});
  CHECK(result.info.channel_names == source.h_data.info.channel_names);
  CHECK(result.info.slice_spacing.value().value == 3.5);
  ratios.imwrite(path("ratios.csv"), options);
  CHECK(losses.at(0) == "the CSV file does not keep the channel names");

  D_mem<std::uint16_t> slice;
  slice.imread(path("cells.ome.tif"), {std::nullopt, 1, 0});
  CHECK(slice.h_data.info.notes.size() == 2);
  check_refused<std::invalid_argument>([&] { slice.imwrite(path("cells.ome.tif")); },
                                       {"2 of its 12 planes"});
  check_refused<std::invalid_argument>([&] { slice.open_like(counts); }, {"5x4x12"});
  check_refused<std::logic_error>([&] { slice.open_like(D_mem<float>()); }, {"open_like"});
}
