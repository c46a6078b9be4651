// Reads a file in two steps, so that the caller can supply the memory:
//
//   img::Reader reader("cells.tif");
//   reader.require(img::sample_type_of<float>());
//   void* pinned = allocate(reader.description().size_bytes());
//   reader.read(pinned, reader.description().size_bytes());
//
// A file that cannot be read is a std::runtime_error: "cannot read PATH: CAUSE".
#pragma once

#include <img/description.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace img {

inline constexpr std::uint64_t default_max_bytes = std::uint64_t{16} << 30;

// What is left unset is worked out from the file. Where that would be a guess, the error names the
// option that settles it.
struct CsvOptions {
  enum class Delimiter { comma, semicolon, tab, bar, space };
  enum class DecimalMark { point, comma };
  std::optional<Delimiter> delimiter{};
  std::optional<DecimalMark> decimal_mark{};
  std::optional<int> skip_rows{};     // how many lines come before the numbers
  std::optional<int> skip_columns{};  // how many cells of each row do

  // These two are for a file that does not state its own, as those that write() makes do.
  // Without a type, it is the narrowest that holds every value. A value that does not fit an
  // integer type is an error.
  std::optional<SampleType> sample_type{};
  int channels = 1;  // the rows are this many planes, one below another

  // What a row of empty cells between two rows of numbers stands for.
  enum class EmptyRows { skip, nan };
  std::optional<EmptyRows> empty_rows{};
};

// In pixels, from the top left corner of the samples as they are stored.
struct Region {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

// With none of these set, every plane of the file is read. A file whose pictures do not form one
// stack is refused, and the message names the option that chooses. All counts start at 0.
struct ReadOptions {
  std::optional<int> page{};   // that picture alone, whatever the file says that its pages mean
  std::optional<int> slice{};  // in a TIFF that does not describe its pages, each is a slice
  std::optional<int> frame{};  // a time point
  bool volume = false;         // insist on one time point: a time series then needs `frame`

  // If the samples asked for would take more, the file is refused before memory is taken for them.
  std::uint64_t max_bytes = default_max_bytes;

  CsvOptions csv{};

  std::optional<int> channel{};
  std::optional<Region> region{};
  std::optional<int> series{};  // one of the separate images of an OME-TIFF

  bool indices = false;     // of a PNG's or BMP's palette, in place of its colours
  bool calibrated = false;  // apply ImageJ's calibration, which gives int16 or float32 samples
  std::string axes{};       // of a NumPy array, such as "YXC" or "TZCYX"
};

class Reader {
 public:
  // Tells the format from the content, and refuses a file that is cut short or too large. Decodes
  // nothing, though it has to look through the whole of a CSV file. The file stays open.
  explicit Reader(const std::string& path, const ReadOptions& options = {});
  ~Reader();
  Reader(Reader&&) noexcept;
  Reader& operator=(Reader&&) noexcept;

  const std::string& path() const;
  Format format() const;
  const Description& description() const;

  // What the file holds that is not read, such as a mask or a title: a sentence for each.
  const std::vector<std::string>& notes() const;

  // Throws, naming both types, unless the file's samples are of this one.
  void require(SampleType type) const;

  // Decodes into `samples`, whose size must be description().size_bytes(). The description's
  // layout is the fastest; the other is reordered on the way, with no second copy of the picture.
  // Damage inside compressed data is found only here, and leaves `samples` partly written.
  void read(void* samples, std::size_t size_bytes, std::optional<Layout> layout = {});

  // The same into samples of any type, by the rules of convert_samples(), whose count it returns.
  std::size_t read_converted(void* samples, std::size_t size_bytes, SampleType type,
                             std::optional<Layout> layout = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// These two open a file for a caller who holds samples of `type`. A bare CSV is parsed as that type
// by the first, which also calls require(). If the type has a sign, both give ImageJ's signed
// 16-bit samples their true values.
Reader open_exact(const std::string& path, ReadOptions options, SampleType type);
Reader open_converting(const std::string& path, ReadOptions options, SampleType type);

}  // namespace img
