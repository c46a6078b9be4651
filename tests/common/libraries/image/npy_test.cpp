// NumPy's own files are in outside/tifffile_test.py.
#include "support.hpp"

namespace {

std::string npy_file(const std::string& shape, std::size_t sample_bytes,
                     const std::string& type = "'|u1'") {
  const std::string header =
      "{'descr': " + type + ", 'fortran_order': False, 'shape': " + shape + ", }\n";
  return std::string("\x93NUMPY\1") + '\0' + static_cast<char>(header.size()) + '\0' + header +
         std::string(sample_bytes, 'a');
}

// "frames slices channels height width", or else the error.
std::string npy_shape(const std::string& file, const std::string& axes = "") {
  img::ReadOptions options;
  options.axes = axes;
  std::vector<std::string> sizes;
  const std::string message = failure_of([&] {
    const img::Description found = img::Reader(Scratch().holding(file), options).description();
    for (const int size :
         {found.time_points, found.depth, found.channels_per_slice(), found.height, found.width}) {
      sizes.push_back(std::to_string(size));
    }
  });
  return message + sys::join(sizes, " ");
}

}  // namespace

TEST_CASE("an array's axes are taken from its shape only where that leaves no doubt") {
  CHECK(npy_shape(npy_file("(5,)", 5)) == "1 1 1 1 5");
  CHECK(npy_shape(npy_file("(2L, 5L)", 10, "'|b1'")) == "1 1 1 2 5");
  CHECK(npy_shape(npy_file("(6, 7, 3)", 126)) == "1 1 3 6 7");
  CHECK(npy_shape(npy_file("(5, 6, 7)", 210)) == "1 1 5 6 7");
  CHECK(npy_shape(npy_file("(2, 3, 4, 5, 6)", 720)) == "2 3 4 5 6");
  for (const std::string& doubtful :
       {npy_file("(7, 7, 5)", 245), npy_file("(3, 7, 3)", 63), npy_file("(5, 5, 9)", 225)}) {
    CHECK_MENTIONS(npy_shape(doubtful), "`axes=CYX` or `axes=YXC` settles it");
  }
  CHECK_MENTIONS(npy_shape(npy_file("(7, 7, 5)", 245)), "`axes=ZYX` reads it as a volume");
  CHECK(npy_shape(npy_file("(7, 7, 5)", 245), "YXC") == "1 1 5 7 7");
  CHECK(npy_shape(npy_file("(7, 7, 5)", 245), "TYX") == "7 1 1 7 5");
  for (const char* axes : {"YX", "YYX", "QYX"}) {
    CHECK_MENTIONS(npy_shape(npy_file("(7, 7, 5)", 245), axes), "do not fit the shape (7, 7, 5)");
  }
}

TEST_CASE("an array that is no picture is refused with the cause") {
  CHECK_MENTIONS(npy_shape(npy_file("(2, 2)", 32, "'<c8'")),
                 "\"<c8\" is not supported; save the array with astype()");
  CHECK_MENTIONS(npy_shape(npy_file("(2, 2)", 32, "'|O'")), "\"|O\" is not supported");
  CHECK_MENTIONS(npy_shape(npy_file("(2,)", 8, "[('a', '<f4')]")), "array of records");
  CHECK_MENTIONS(npy_shape(npy_file("()", 1)), "0 dimensions");
  CHECK_MENTIONS(npy_shape(npy_file("(0, 2)", 0)), "a side of 0");
  CHECK_MENTIONS(npy_shape(npy_file("(2, x)", 4)), "no valid shape");
  CHECK_MENTIONS(npy_shape(npy_file("(2000000000, 2000000000)", 4)), "cut short");
  CHECK_MENTIONS(npy_shape(npy_file("(2, 2)", 4) + npy_file("(2, 2)", 4)), "more data follows");
}
