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
};

struct ReadOptions {
  // That page of a TIFF alone, whatever the file says that its pages mean. All counts start at 0.
  std::optional<int> page{};

  // An ImageJ or OME file gives every channel of this slice and frame. In any other TIFF, each
  // page is a slice.
  int slice = 0;
  int frame = 0;
  bool volume = false;  // every slice of the frame: see Description::depth

  // A file whose samples would take more is refused before any memory is taken for them.
  std::uint64_t max_bytes = default_max_bytes;

  CsvOptions csv{};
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

  // What the file holds that is not read, such as further pages or a title: a sentence for each.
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

}  // namespace img
