#include <harness/picture.hpp>

#include "files.hpp"

using namespace sides;
using Sample = std::uint16_t;

namespace {

template <typename T>
void read(Size size, int channels, const std::string& name, img::Layout layout) {
  const auto picture = test_image<T>(size, channels);
  D_mem<T> image;
  image.imread(Folder().with(name, picture, layout));
  require_holds(image, picture, "After imread");
}

template <typename T>
img::Photometric write(Size size, int channels, const std::string& name,
                       img::Photometric photometric = img::Photometric::automatic) {
  const Folder folder;
  const std::string path = folder.path(name);
  require_written(test_image<T>(size, channels), path,
                  [&](D_mem<T>& image) { image.imwrite(path, photometric); });
  return img::Reader(path).description().photometric;
}

}  // namespace

TEST_CASE("imread of a planar file") {
  for_each_size([](Size size) { read<Sample>(size, 5, "in.tif", img::Layout::planar); });
  trial("doubles", [] { read<double>(typical_size, 1, "in.tif", img::Layout::planar); });
  with_drawn_shape(
      [](Size size, int channels) { read<float>(size, channels, "in.tif", img::Layout::planar); });
}

TEST_CASE("imread of an interleaved file") {
  for_each_size([](Size size) { read<Sample>(size, 3, "in.png", img::Layout::interleaved); });
  with_drawn_shape([](Size size, int channels) {
    read<float>(size, channels, "in.tif", img::Layout::interleaved);
  });
  require_kernel_does_the_work(
      [] { read<float>(typical_size, 24, "in.tif", img::Layout::interleaved); });
}

TEST_CASE("imread into an open image") { require_shape_is_kept(&D_mem<float>::imread, "in.tif"); }

TEST_CASE("imread refuses a bad file, and loses nothing") {
  trial("int16 samples for a D_mem<std::uint16_t>", [] {
    require_bad_file<Sample>(
        &D_mem<Sample>::imread, Folder().with("in.tif", test_image<std::int16_t>(typical_size, 3)),
        "imread did not throw std::runtime_error for another sample type. Equal sizes are not "
        "enough: -1 would become 65,535.");
  });
  trial("a missing file", [] {
    require_bad_file<Sample>(&D_mem<Sample>::imread, Folder().path("missing.tif"),
                             "imread did not throw std::runtime_error for a missing file.");
  });
  trial("a file that is damaged near its end", [] {
    const Folder folder;
    std::string bytes = sys::read_file(folder.with("in.png", test_image<Sample>(typical_size, 3)));
    for (std::size_t i = bytes.size() - 200; i < bytes.size() - 100; ++i) bytes[i] ^= 0x55;
    require_bad_file<Sample>(&D_mem<Sample>::imread, folder.with_text("damaged.png", bytes),
                             "imread did not throw std::runtime_error for a damaged file.");
  });
}

TEST_CASE("imwrite") {
  for_each_size([](Size size) { write<Sample>(size, 3, "out.png"); });
  trial("24 channels of floats", [] { write<float>(typical_size, 24, "out.tif"); });
  with_drawn_shape([](Size size, int channels) { write<float>(size, channels, "out.tif"); });
  trial("three channels that are not colours", [] {
    const auto wanted = img::Photometric::min_is_black;
    require(write<Sample>(typical_size, 3, "out.tif", wanted) == wanted,
            "The file does not have the photometric that imwrite was given.");
  });
  trial("a closed image", [] {
    D_mem<float> image;
    require_throws<std::logic_error>([&] { image.imwrite(Folder().path("out.tif")); },
                                     "imwrite did not throw std::logic_error.");
  });
}

PICTURE_OF_PASS {
  const Folder folder;
  D_mem<Sample> image;
  image.imread(folder.with("in.tif", scene<Sample>(Scene::fractal, 3), img::Layout::interleaved));
  image.imwrite(folder.path("out.tif"), img::Photometric::automatic);
  show("on the device, after imread", on_device(image));
  show("the file that imwrite made of it", img::read<Sample>(folder.path("out.tif")));
}
