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
img::ReadOptions volume(int frame = 0) { return {std::nullopt, std::nullopt, frame, true}; }

constexpr const char* hyperstack = "ImageJ=1.54f\nimages=12\nchannels=3\nslices=2\nframes=2\n";
constexpr const char* two_channels = R"(DimensionOrder="XYCZT" SizeC="2" SizeZ="1" SizeT="1")";

}  // namespace

TEST_CASE("a plain TIFF gives all its pages as slices, or the one that is chosen") {
  CHECK(pages_read(3, "") == "0 1 2");
  CHECK(pages_read(3, "", {2}) == "2");
  CHECK(pages_read(3, "", at(1, 0)) == "1");
  CHECK(pages_read(3, "a <b>remark</b>", volume()) == "0 1 2");
  CHECK_MENTIONS(pages_read(3, "", {3}), "there is no page 3; the file has 3, counted from 0");
  CHECK_MENTIONS(pages_read(3, "", {-1}), "there is no page -1");
  CHECK_MENTIONS(pages_read(3, "", {1, 0, 0, true}), "cannot be chosen together");

  const Scratch scratch;
  std::vector<Page> pages = numbered_pages(3, "");
  CHECK(img::Reader(make_tiff(scratch, pages)).description().depth == 3);
  pages[2].width = 1;
  CHECK_MENTIONS(
      failure_of([&] { img::Reader(make_tiff(scratch, pages)); }),
      "page 2 has 1 x 1 pixels of 1 x uint8, but page 0 has 2 x 1 pixels of 1 x uint8; `page=N`");
  CHECK(img::read_rgb(scratch.path()).width == 2);
}

TEST_CASE("thumbnails, overviews and masks are not pages") {
  const Scratch scratch;
  std::vector<Page> pages = numbered_pages(5, "");
  const auto mark = [&](int page, int kind) {
    pages[page].width = 1;
    pages[page].more_tags = [=](TIFF* tiff) { TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, kind); };
  };
  mark(0, FILETYPE_REDUCEDIMAGE);
  mark(2, FILETYPE_MASK);
  mark(4, FILETYPE_REDUCEDIMAGE | FILETYPE_MASK);
  const img::Reader reader(make_tiff(scratch, pages));
  CHECK(reader.description().pages == 2);
  CHECK(reader.notes() == std::vector<std::string>{"thumbnails and overviews are not read",
                                                   "the mask of valid pixels is not read"});
  CHECK(samples_of(img::Reader(scratch.path())) == File{1, 3, 101, 103});
  CHECK(samples_of(img::Reader(scratch.path(), {1})) == File{3, 103});

  INFO("the picture may hang below its thumbnail");
  pages.resize(2);
  pages[0].more_tags = [](TIFF* tiff) {
    std::uint64_t below = 0;  // libtiff fills in the next directory that is written
    TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, FILETYPE_REDUCEDIMAGE);
    TIFFSetField(tiff, TIFFTAG_SUBIFD, 1, &below);
  };
  CHECK(samples_of(img::Reader(make_tiff(scratch, pages))) == File{1, 101});
}

TEST_CASE("pages that a description does not explain are never dropped unasked") {
  img::ReadOptions options;
  CHECK_MENTIONS(pages_read(3, "ImageJ=1\nimages=2\n"), "explains only 2; `series=0` reads those");
  options.series = 0;
  CHECK(pages_read(3, "ImageJ=1\nimages=2\n", options) == "0 1");

  const std::string two =
      ome_xml(two_channels, "<TiffData PlaneCount='2'/></Pixels></Image><Image><Pixels " +
                                std::string(two_channels) + "><TiffData IFD='2' PlaneCount='2'/>");
  CHECK_MENTIONS(pages_read(4, two), "2 separate images; `series=N` chooses one");
  options.series = 1;
  CHECK(pages_read(4, two, options) == "2 3");
  options.series = 2;
  CHECK_MENTIONS(pages_read(4, two, options), "there is no series 2");
}

TEST_CASE("an OME-TIFF of several files is read from any of them") {
  constexpr int files = 40;  // more than are kept open
  const Scratch scratch;
  std::string planes;
  for (int z = 0; z < files; ++z) {
    planes += sys::replace_all(
        "<TiffData FirstZ='#' PlaneCount='2'><UUID FileName='z#.tif'>urn:#</UUID></TiffData>", "#",
        std::to_string(z));
  }
  const std::string image =
      "<Image><Pixels DimensionOrder='XYCZT' SizeC='2' SizeZ='40' SizeT='1'>" + planes +
      "</Pixels></Image>";
  const bool companion = GENERATE(false, true);
  sys::write_file(scratch.path("all.companion.ome"), "<OME UUID='urn:all'>" + image + "</OME>");
  File expected;
  const auto make = [&](int z, const std::string& uuid, const std::string& content) {
    std::vector<Page> pages = numbered_pages(2, "<OME UUID=\"" + uuid + "\">" + content + "</OME>");
    for (Page& page : pages) page.stored[1] = z;
    std::filesystem::rename(make_tiff(scratch, pages),
                            scratch.path("z" + std::to_string(z) + ".tif"));
  };
  for (std::uint8_t z = 0; z < files; ++z) {
    make(z, "urn:" + std::to_string(z),
         companion ? "<BinaryOnly MetadataFile='all.companion.ome'/>" : image);
    expected = expected + File{0, z, 1, z};
  }
  CHECK(samples_of(img::Reader(scratch.path("z7.tif")), img::Layout::planar) == expected);

  const auto refusal = [&] { return failure_of([&] { img::Reader(scratch.path("z7.tif")); }); };
  make(3, "urn:other", image);
  CHECK_MENTIONS(refusal(), "\"z3.tif\": it belongs to another image");
  std::filesystem::remove(scratch.path("z3.tif"));
  CHECK_MENTIONS(refusal(), "\"z3.tif\": No such file");
  CHECK(samples_of(img::Reader(scratch.path("z7.tif"), at(5, 0))) == File{0, 1, 5, 5});
  make(7, "urn:7", sys::replace_all(image, "z0.tif", "../z0.tif"));
  CHECK_MENTIONS(refusal(), "outside this file's folder");
}

TEST_CASE("an ImageJ file gives every plane, or those of the slice and frame that are chosen") {
  CHECK(pages_read(12, hyperstack) == "0 1 2 3 4 5 6 7 8 9 10 11");
  CHECK(pages_read(12, hyperstack, {{}, 1}) == "3 4 5 9 10 11");
  CHECK_MENTIONS(pages_read(12, hyperstack, {{}, {}, {}, true}), "`frame=N` chooses one");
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

TEST_CASE("MetaMorph's stacks, which count their planes in a tag, are read whole") {
  const Scratch scratch;
  {
    const Tiff tiff = open_with_libtiff(scratch.path(), "w");
    char name[] = "UIC2";
    const TIFFFieldInfo planes{33629, 3, 3, TIFF_LONG, FIELD_CUSTOM, 1, 0, name};
    const std::uint32_t unused[3] = {};
    TIFFMergeFieldInfo(tiff.get(), &planes, 1);
    Page{2, 1, 1, 8, {}}.set_tags(tiff.get());
    TIFFSetField(tiff.get(), planes.field_tag, unused);
    REQUIRE(TIFFWriteRawStrip(tiff.get(), 0, File{1, 2, 3, 4, 5, 6}.data(), 6) == 6);
    REQUIRE(TIFFWriteDirectory(tiff.get()) == 1);
  }
  CHECK(samples_of(img::Reader(scratch.path()), img::Layout::planar) == File{1, 2, 3, 4, 5, 6});
}

TEST_CASE("an OME file is read in its own order, or from the pages that it lists") {
  const auto ordered = [](const std::string& order) {
    return ome_xml("SizeC = '3' SizeZ='2' SizeT='2' DimensionOrder='" + order + "'", "<TiffData/>");
  };
  CHECK(pages_read(12, ordered("XYCZT"), at(1, 0)) == "3 4 5");
  CHECK(pages_read(12, ordered("XYZCT"), at(1, 0)) == "1 3 5");
  CHECK(pages_read(12, ordered("XYTZC"), at(0, 1)) == "1 5 9");
  CHECK(pages_read(12, ordered("XYZTC"), volume(1)) == "2 6 10 3 7 11");
  CHECK(pages_read(2, ome_xml(two_channels, R"(<ome:TiffData FirstC="1" IFD="0"/>
      <TiffData IFD="1"><UUID FileName="renamed.tif">urn:uuid:here</UUID></TiffData>)")) == "1 0");
}

TEST_CASE("tifffile's own description is followed") {
  CHECK(pages_read(6, R"({"shape": [3, 2, 1, 2], "axes": "CZYX"})", at(1, 0)) == "1 3 5");
  CHECK(pages_read(3, R"({"shape": [3, 1, 2]})") == "0 1 2");
  CHECK(pages_read(6, R"({"shape": [3, 2, 1, 2], "axes": "TZYX"})", at(1, 2)) == "5");
  CHECK(pages_read(3, R"({"shape": [1, 2], "axes": "YX"})") == "0 1 2");
  const std::vector<Page> with_more = numbered_pages(1, R"({"shape": [1, 2], "gain": 4})");
  CHECK_MENTIONS(img::Reader(make_tiff(Scratch(), with_more)).notes().at(0), "tifffile's metadata");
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
       "in another file, \"c1.tif\": No such file"},
  };
  for (const auto& [description, cause] : cases) {
    CHECK_MENTIONS(pages_read(2, description), cause);
    CHECK_MENTIONS(pages_read(2, description), "`page=N` reads one page alone");
    CHECK(pages_read(2, description, {1}) == "1");
  }
}
