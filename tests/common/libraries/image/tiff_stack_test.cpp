// Pages as channels, slices and frames.
#include "tiff_maker.hpp"

namespace {

// The numbers of the pages that became the channels, as "4 5 6"; or else the error.
std::string pages_read(int count, const std::string& description,
                       const img::ReadOptions& options = {}) {
  const Scratch scratch;
  const std::string path = make_tiff(scratch, numbered_pages(count, description));
  std::vector<std::string> numbers;
  const std::string message = failure_of([&] {
    const img::Image8 image = img::read<std::uint8_t>(path, options);
    for (int c = 0; c < image.channels; ++c) {
      CHECK(image.at(1, 0, c) == 100 + image.at(0, 0, c));
      numbers.push_back(std::to_string(image.at(0, 0, c)));
    }
  });
  return message + sys::join(numbers, " ");
}

img::ReadOptions at(int slice, int frame) { return {std::nullopt, slice, frame}; }
img::ReadOptions volume(int frame = 0) { return {std::nullopt, 0, frame, true}; }

constexpr const char* hyperstack = "ImageJ=1.54f\nimages=12\nchannels=3\nslices=2\nframes=2\n";
constexpr const char* two_channels = R"(DimensionOrder="XYCZT" SizeC="2" SizeZ="1" SizeT="1")";

}  // namespace

TEST_CASE("a plain TIFF gives page 0, another page, or all as a volume") {
  CHECK(pages_read(3, "") == "0");
  CHECK(pages_read(3, "", {2}) == "2");
  CHECK(pages_read(3, "", at(1, 0)) == "1");
  CHECK(pages_read(3, "a <b>remark</b>", volume()) == "0 1 2");
  CHECK_MENTIONS(pages_read(3, "", {3}), "there is no page 3; the file has 3, counted from 0");
  CHECK_MENTIONS(pages_read(3, "", {-1}), "there is no page -1");
  CHECK_MENTIONS(pages_read(3, "", {1, 0, 0, true}), "cannot be chosen together");

  const Scratch scratch;
  std::vector<Page> pages = numbered_pages(3, "");
  CHECK_MENTIONS(img::Reader(make_tiff(scratch, pages)).notes().at(0), "only page 0 of 3");
  pages[2].width = 1;
  CHECK_MENTIONS(failure_of([&] { img::Reader(make_tiff(scratch, pages), volume()); }),
                 "page 2 has 1 x 1 pixels of 1 x uint8, but page 0 has 2 x 1");
}

TEST_CASE("an ImageJ file gives every channel of a slice and frame") {
  CHECK(pages_read(12, hyperstack) == "0 1 2");
  CHECK(pages_read(12, hyperstack, at(1, 0)) == "3 4 5");
  CHECK(pages_read(12, hyperstack, at(1, 1)) == "9 10 11");
  CHECK(pages_read(12, hyperstack, volume(1)) == "6 7 8 9 10 11");
  CHECK(pages_read(12, hyperstack, {4}) == "4");
  CHECK(pages_read(12, hyperstack + std::string("order=zct\n"), at(1, 0)) == "1 3 5");
  CHECK(pages_read(3, "ImageJ=1.54f\nimages=3\n", volume()) == "0 1 2");
  CHECK_MENTIONS(pages_read(12, hyperstack, at(2, 0)), "there is no slice 2");
  CHECK_MENTIONS(pages_read(12, hyperstack, at(0, 2)), "there is no frame 2");

  const Scratch scratch;
  const img::Reader reader(make_tiff(scratch, numbered_pages(12, hyperstack)), volume());
  const img::Description& found = reader.description();
  CHECK(std::vector{found.channels, found.depth, found.pages, found.slices, found.frames} ==
        std::vector{6, 2, 12, 2, 2});
  CHECK(found.layout == img::Layout::planar);
  CHECK(reader.notes() ==
        std::vector<std::string>{"only frame 0 of 2 is read; `frame=N` chooses another"});
}

TEST_CASE("ImageJ's largest files, which have one directory for all their pages, are read") {
  const Scratch scratch;
  const std::vector<std::uint16_t> samples{1, 2, 300, 400, 5000, 6000};
  Page page{2, 1, 1, 16, bytes_of(samples)};
  page.description = "ImageJ=1.54f\nimages=3\nchannels=3\n";
  {
    const Tiff tiff = open_with_libtiff(scratch.path(), "wb");
    page.set_tags(tiff.get());
    File swapped;
    for (const int sample : samples)
      swapped = swapped + File{File::value_type(sample >> 8), File::value_type(sample)};
    REQUIRE(TIFFWriteRawStrip(tiff.get(), 0, swapped.data(), 12) == 12);
  }
  CHECK(samples_of(img::Reader(scratch.path()), img::Layout::planar) == bytes_of(samples));
  CHECK_MENTIONS(pages_read(1, "ImageJ=1\nimages=900\nchannels=900\n"), "cut short");
}

TEST_CASE("an OME file is read in its own order, or from the pages that it lists") {
  const auto ordered = [](const std::string& order) {
    return ome_xml("SizeC = '3' SizeZ='2' SizeT='2' DimensionOrder='" + order + "'", "<TiffData/>");
  };
  CHECK(pages_read(12, ordered("XYCZT"), at(1, 0)) == "3 4 5");
  CHECK(pages_read(12, ordered("XYZCT"), at(1, 0)) == "1 3 5");
  CHECK(pages_read(12, ordered("XYTZC"), at(0, 1)) == "1 5 9");
  CHECK(pages_read(12, ordered("XYZTC"), volume(1)) == "2 6 10 3 7 11");
  CHECK(pages_read(4, ome_xml(two_channels, R"(<ome:TiffData FirstC="1" IFD="0"/>
      <TiffData IFD="3"><UUID FileName="renamed.tif">urn:uuid:here</UUID></TiffData>)")) == "3 0");
}

TEST_CASE("tifffile's own description is followed when it names channels") {
  CHECK(pages_read(6, R"({"shape": [3, 2, 1, 2], "axes": "CZYX"})", at(1, 0)) == "1 3 5");
  CHECK(pages_read(3, R"({"shape": [3, 1, 2]})") == "0");
}

TEST_CASE("the unit of an ImageJ file and the pixel size of an OME file make the resolution") {
  const Scratch scratch;
  std::vector<Page> pages = numbered_pages(2, "");
  pages[0].description =
      GENERATE(std::string("ImageJ=1\nimages=2\nunit=\\u00B5m\n"),
               ome_xml(std::string(two_channels) +
                           R"( PhysicalSizeX="0.25" PhysicalSizeY="500" PhysicalSizeYUnit="nm")",
                       ""));
  pages[0].more_tags = [](TIFF* tiff) {
    TIFFSetField(tiff, TIFFTAG_XRESOLUTION, 4.0);
    TIFFSetField(tiff, TIFFTAG_YRESOLUTION, 2.0);
    TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_NONE);
  };
  const auto found = img::Reader(make_tiff(scratch, pages)).description().resolution.value();
  CHECK(found.unit == img::Resolution::Unit::centimetre);
  CHECK(static_cast<float>(found.x_pixels_per_unit) == 40000);
  CHECK(static_cast<float>(found.y_pixels_per_unit) == 20000);
}

TEST_CASE("a description that cannot be followed is refused, never read as the first channel") {
  const std::string xml = ome_xml(two_channels, "<TiffData/>");
  const std::pair<std::string, const char*> cases[] = {
      {"ImageJ=1\nimages=3\nchannels=3\n", "calls for page 2, but the file has 2"},
      {"ImageJ=1\nimages=2\nchannels=3\n", "counts 2 images, but 3"},
      {"ImageJ=1\nchannels=two\n", "gives channels as \"two\""},
      {"ImageJ=1\nchannels=0\n", "counts 0 channels"},
      {"ImageJ=1\nchannels=65536\nslices=65536\n", "counts 65536 channels"},
      {xml.substr(0, xml.size() - 30), "damaged"},
      {"<OME><BinaryOnly MetadataFile='a.ome'/></OME>", "is kept in another file"},
      {ome_xml("DimensionOrder='XYCCT' SizeC='2' SizeZ='1' SizeT='1'", ""), "orders its pages"},
      {ome_xml(two_channels, "<TiffData IFD='0'/>"), "has no page for channel 1"},
      {ome_xml(two_channels, "<TiffData FirstC='2'/>"), "FirstC past the last"},
      {ome_xml(two_channels,
               "<TiffData IFD='0'/><TiffData FirstC='1' IFD='0'>"
               "<UUID FileName='c1.tif'>urn:uuid:there</UUID></TiffData>"),
       "channel 1 of slice 0, frame 0 in another file, \"c1.tif\""},
  };
  for (const auto& [description, cause] : cases) {
    CHECK_MENTIONS(pages_read(2, description), cause);
    CHECK_MENTIONS(pages_read(2, description), "`page=N` reads one page alone");
    CHECK(pages_read(2, description, {1}) == "1");
  }
}
