// Files written by other programs, in the folder that WORKBOOK_TEST_IMAGES names. Its expected.tsv
// has a line for each, with the columns below; the hash is of the samples of page 0, one channel
// after another.
#include "support.hpp"

#include <sys/process.hpp>

#include <harness/catch.hpp>

#include <cstdlib>

namespace {

enum Column { name, width, height, channels, sample_type, pages, sha256 };

std::string sha256_of(img::Reader& reader) {
  std::string planes(reader.description().size_bytes(), '\0');
  reader.read(planes.data(), planes.size(), img::Layout::planar);
  const Scratch scratch;
  sys::write_file(scratch.path(), planes);
  const sys::Command command({CMAKE_PROGRAM, "-E", "sha256sum", scratch.path()});
  return sys::run(command).output.substr(0, 64);
}

}  // namespace

// Hidden, so that it runs only as its own CTest test, which reports the message below as a skip.
TEST_CASE("real files are read as other decoders read them", "[.real_files]") {
  const char* const variable = std::getenv("WORKBOOK_TEST_IMAGES");
  const std::filesystem::path folder = variable == nullptr ? "" : variable;
  {
    INFO("skipped: WORKBOOK_TEST_IMAGES is not set");
    REQUIRE(!folder.empty());
  }

  int decoded = 0;
  for (const std::string& line : sys::split(sys::read_file(folder / "expected.tsv"), '\n')) {
    const std::vector<std::string> expected = sys::split(line, '\t');
    const std::filesystem::path path = folder / expected.at(name);
    CAPTURE(path);
    if (expected.at(name) == "file") continue;
    img::Reader reader(path, {0});
    const img::Description& found = reader.description();
    CHECK(found.width == std::stoi(expected.at(width)));
    CHECK(found.height == std::stoi(expected.at(height)));
    CHECK(found.channels == std::stoi(expected.at(channels)));
    CHECK(img::name_of(found.sample_type) == expected.at(sample_type));
    CHECK(found.pages == std::stoi(expected.at(pages)));
    CHECK(sha256_of(reader) == expected.at(sha256));
    CHECK(img::read_rgb(reader).samples.size() == std::size_t{3} * found.width * found.height);
    ++decoded;
  }
  CHECK(decoded > 0);
}
