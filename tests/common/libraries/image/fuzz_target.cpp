// Any bytes must give a picture or a std::runtime_error, and a picture that can be read can be
// shown and written. libFuzzer calls this, and so does damage_test.cpp. The bytes are tried as a
// file, and as the description of a TIFF's pages.
#include <img/files.hpp>

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace {

// An OME-TIFF may name its neighbours, so the files have a folder to themselves.
struct FuzzFolder {
  FuzzFolder() : path(std::filesystem::temp_directory_path() / "fuzz-image-XXXXXX") {
    if (mkdtemp(path.data()) == nullptr) std::abort();
  }
  ~FuzzFolder() { std::filesystem::remove_all(path); }
  std::string path;
};

std::string fresh_path(const std::string& name) {
  static const FuzzFolder folder;
  std::string path = folder.path + "/" + name;
  unlink(path.c_str());
  return path;
}

// A failure here is not caught.
void write_and_compare(const img::Description& found, const std::vector<std::uint8_t>& samples,
                       const char* name) {
  const std::string path = fresh_path(name);
  img::write(path, found, samples.data());
  std::vector<std::uint8_t> again(samples.size());
  img::Reader(path).read(again.data(), again.size(), found.layout);
  if (again != samples) std::abort();
}

void try_file(std::string_view content, img::ReadOptions options) {
  options.max_bytes = 1 << 16;
  const std::string path = fresh_path("input");
  std::ofstream(path, std::ios::binary) << content;
  img::Description found;
  std::vector<std::uint8_t> samples;
  try {
    img::Reader reader(path, options);
    found = reader.description();
    if (found.size_bytes() > options.max_bytes) std::abort();
    samples.resize(found.size_bytes());
    reader.read(samples.data(), samples.size());
    img::read_rgb(reader);
  } catch (const std::runtime_error&) {
    return;
  }
  write_and_compare(found, samples, options.region ? "output.ome.tif" : "output.tif");
  try {
    img::write(fresh_path("output.png"), found, samples.data());
  } catch (const std::invalid_argument&) {
    return;
  }
}

// Twelve pages of one pixel, each of which is the file's first byte of text.
std::string tiff_described_as(std::string_view text) {
  constexpr std::size_t pages = 12, directory_bytes = 2 + 7 * 12 + 4;
  constexpr std::size_t text_offset = 8 + pages * directory_bytes;
  std::string file = "II";
  const auto append = [&](std::size_t value, int count) {
    for (int i = 0; i < count; ++i) file += static_cast<char>(value >> 8 * i);
  };
  const auto tag = [&](int id, int type, std::size_t count, std::size_t value) {
    append(id, 2), append(type, 2), append(count, 4), append(value, 4);
  };
  append(42, 2), append(8, 4);
  for (std::size_t page = 1; page <= pages; ++page) {
    append(7, 2);
    tag(256, 3, 1, 1), tag(257, 3, 1, 1), tag(258, 3, 1, 8), tag(262, 3, 1, 1);
    tag(270, 2, text.size() + 1, text_offset), tag(273, 4, 1, text_offset), tag(279, 4, 1, 1);
    append(page < pages ? 8 + page * directory_bytes : 0, 4);
  }
  return file.append(text) + '\0';
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  try_file(text, {});

  img::ReadOptions other = img::one_picture({});
  other.region = img::Region{static_cast<int>(size % 2), 0, 1, 1};
  other.indices = other.calibrated = true;
  other.csv.sample_type = img::sample_types[size % 8];
  other.csv.empty_rows = img::CsvOptions::EmptyRows::nan;
  if (size % 3 == 0) other.csv.skip_columns = other.channel = 1;
  if (size % 5 == 0) other.csv.skip_rows = 1;
  if (size % 7 == 0) other.csv.delimiter = img::CsvOptions::Delimiter::space;
  try_file(text, other);
  if (text.find('\0') == std::string_view::npos)
    try_file(tiff_described_as(text), size % 2 ? other : img::ReadOptions{});
  return 0;
}
