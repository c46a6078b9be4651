// Good files of every kind, cut short or with bytes changed.
#include "jpeg_maker.hpp"
#include "measured_stack.hpp"
#include "tiff_maker.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace {

std::vector<std::string> whole_files() {
  const Scratch scratch;
  std::vector<std::string> files{make_jpeg(random_image(9, 9, 3)),
                                 make_jpeg(random_image(9, 9, 1), true)};
  for (const img::Format format : {img::Format::tiff, img::Format::png, img::Format::bmp,
                                   img::Format::csv, img::Format::npy}) {
    for (const int channels : {1, 4}) {
      img::write(scratch.path(), random_image(3, 2, channels), {format});
      files.push_back(sys::read_file(scratch.path()));
    }
  }
  img::write(scratch.path(), random_image(3, 2, 3), {img::Format::ppm});
  files.push_back(sys::read_file(scratch.path()));
  const img::Description measured = measured_stack();
  img::write(scratch.path("a.ome.tif"), measured, File(measured.size_bytes()).data());
  files.push_back(sys::read_file(scratch.path("a.ome.tif")));
  const auto add = [&](const std::vector<Page>& pages, const char* mode) {
    files.push_back(sys::read_file(make_tiff(scratch, pages, mode)));
  };
  add(numbered_pages(2, "ImageJ=1\nimages=2\nchannels=2\nunit=um\n"), "wb");
  add(numbered_pages(
          2, ome_xml("DimensionOrder='XYCZT' SizeC='2' SizeZ='1' SizeT='1'",
                     "<TiffData IFD='0' PlaneCount='2'><UUID>urn:uuid:here</UUID></TiffData>")),
      "w8");
  Page tiled{18,  3, 3, 4, random_bytes(81, 1), PHOTOMETRIC_RGB, SAMPLEFORMAT_UINT, COMPRESSION_LZW,
             true};
  tiled.tile_width = 16;
  add({tiled}, "w");
  return files;
}

}  // namespace

TEST_CASE("a file of any format that is cut at any length is refused on opening") {
  const Scratch scratch;
  for (const std::string& whole : whole_files()) {
    REQUIRE(failure_of([&] { samples_of(img::Reader(scratch.holding(whole))); }).empty());
    std::size_t accepted = 0;
    for (std::size_t length = 0; length < whole.size(); ++length) {
      const std::string path = scratch.holding(whole.substr(0, length));
      const std::string message = failure_of([&] { return img::Reader(path); });
      accepted += !sys::starts_with(message, "cannot read " + path + ": ");
    }
    CAPTURE(whole.substr(0, 2), whole.size());
    CHECK(accepted == 0);
  }
}

TEST_CASE("a file with bytes changed gives a picture or a refusal") {
  std::mt19937 random(1);
  std::vector<std::string> files = whole_files();
  files.insert(files.end(), {"P2\n# a\n2 2\n300\n1 2\n3 300\n", make_mpo(files[1], 0x020002)});
  for (const std::string& whole : files) {
    for (int trial = 0; trial < 300; ++trial) {
      File changed(whole.begin(), whole.end());
      for (int i = 0; i <= trial % 3; ++i) {
        const std::size_t place = random() % changed.size();
        changed[place] = trial % 2 ? random() : changed[random() % changed.size()];
      }
      CHECK_NOTHROW(LLVMFuzzerTestOneInput(changed.data(), changed.size()));
    }
  }
}
