#include <harness/picture.hpp>

#include "files.hpp"

using namespace sides;

namespace {

template <typename T>
void write(Size size, int channels, const std::string& name = "out.csv") {
  const Folder folder;
  const std::string path = folder.path(name);
  require_written(test_image<T>(size, channels), path,
                  [&](D_mem<T>& image) { image.write_csv(path); });
  require(img::Reader(path).format() == img::Format::csv, "The file is not a CSV file.");
}

template <typename T>
void read(Size size, int channels) {
  const auto picture = test_image<T>(size, channels);
  D_mem<T> image;
  image.read_csv(Folder().with("in.csv", picture));
  require_holds(image, picture, "After read_csv");
}

}  // namespace

TEST_CASE("write_csv keeps every channel and digit") {
  trial("one channel of integers", [] { write<std::uint16_t>(typical_size, 1); });
  for_each_size([](Size size) { write<std::uint16_t>(size, 3); });
  trial("floats", [] { write<float>(typical_size, 2); });
  trial("doubles", [] { write<double>(typical_size, 1); });
  with_drawn_shape([](Size size, int channels) { write<float>(size, channels); });
}

TEST_CASE("write_csv at any path") {
  trial("a name that ends in .txt", [] { write<std::uint16_t>({7, 5}, 1, "out.txt"); });
  trial("a path that cannot be written", [] {
    const Folder folder;
    const std::string path = folder.with_text("file", "not a folder") + "/out.csv";
    const auto picture = test_image<float>({7, 5}, 1);
    D_mem<float> image;
    require_throws<std::logic_error>(
        [&] { image.write_csv(folder.path("out.csv")); },
        "write_csv did not throw std::logic_error for a closed image.");
    fill(image, picture, picture);
    require_throws<std::runtime_error>([&] { image.write_csv(path); },
                                       "Nothing was written, and write_csv did not say so.");
  });
}

TEST_CASE("read_csv fills both sides") {
  for_each_size([](Size size) { read<float>(size, 3); });
  trial("doubles", [] { read<double>(typical_size, 1); });
  with_drawn_shape(read<float>);
  trial("a bare table of whole numbers, which a D_mem<float> must read as floats", [] {
    img::Image<float> expected(3, 2, 1);
    expected.samples = {1, 2, 3, 40, 50, 60};
    D_mem<float> image;
    image.read_csv(Folder().with_text("in.csv", "1,2,3\n40,50,60\n"));
    require_holds(image, expected, "After read_csv");
  });
}

TEST_CASE("read_csv into an open image") {
  require_shape_is_kept(&D_mem<float>::read_csv, "in.csv");
}

TEST_CASE("read_csv refuses a bad file, and loses nothing") {
  using Sample = std::uint16_t;
  const FileMember<Sample> read_csv = &D_mem<Sample>::read_csv;
  trial("70000 for a D_mem<std::uint16_t>", [&] {
    require_bad_file(read_csv, Folder().with_text("in.csv", "1,2\n3,70000\n"),
                     "read_csv did not throw std::runtime_error for a value that does not fit.");
  });
  trial("a table of int16 for a D_mem<std::uint16_t>", [&] {
    require_bad_file(read_csv, Folder().with("in.csv", test_image<std::int16_t>(typical_size, 3)),
                     "read_csv did not throw std::runtime_error for another sample type.");
  });
  trial("a TIFF", [&] {
    require_bad_file(read_csv, Folder().with("in.tif", test_image<Sample>(typical_size, 3)),
                     "read_csv did not throw std::runtime_error for a file that is not CSV.");
  });
}

PICTURE_OF_PASS {
  const auto before = scene<float>(Scene::fractal, 3, {181, 121});
  const Folder folder;
  D_mem<float> written;
  fill(written, before, before);
  written.write_csv(folder.path("table.csv"));
  D_mem<float> image;
  image.read_csv(folder.path("table.csv"));
  show("before", before);
  show("written as a table, and read again", on_device(image));
}
