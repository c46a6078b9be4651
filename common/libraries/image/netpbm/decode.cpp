// PGM and PPM, binary or as text. The samples are as stored, and the header's greatest value
// becomes the display range. Several binary pictures may follow one another in a file.
#include "io/decoder.hpp"
#include "io/stored_rows.hpp"

namespace img {
namespace {

// Reads a file as text, a little at a time.
class NetpbmScanner {
 public:
  NetpbmScanner(const Input& input, std::uint64_t offset) : input_(input), offset_(offset) {}

  std::uint64_t offset() const { return offset_; }

  // The next byte, or -1 at the end.
  int peek() {
    if (offset_ - buffer_offset_ >= buffer_.size()) {
      buffer_offset_ = offset_;
      buffer_ = input_.text_up_to(offset_, 4096);
    }
    return buffer_.empty() ? -1 : static_cast<unsigned char>(buffer_[offset_ - buffer_offset_]);
  }

  int take() {
    input_.require(offset_, 1);
    const int byte = peek();
    ++offset_;
    return byte;
  }

  void skip_space() {
    while (is_space(peek()) || peek() == '#') take_separator();
  }

  // Also takes the one separator after the number, which only the last sample may lack.
  std::int64_t number(const char* what) {
    constexpr std::int64_t most = std::int64_t{1} << 40;
    skip_space();
    input_.require(offset_, 1);
    std::int64_t value = 0;
    while (peek() >= '0' && peek() <= '9' && value < most) value = 10 * value + (take() - '0');
    if (peek() == -1) return value;
    if (!is_space(peek()) && peek() != '#') {
      throw std::runtime_error(std::string(what) + " at byte " + std::to_string(offset_) +
                               " is not a whole number that fits");
    }
    take_separator();
    return value;
  }

 private:
  static bool is_space(int byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

  // One byte of white space, or a comment with the end of its line.
  void take_separator() {
    if (take() != '#') return;
    while (peek() != -1 && peek() != '\n' && peek() != '\r') take();
    if (peek() != -1) take();
  }

  const Input& input_;
  std::uint64_t offset_;
  std::uint64_t buffer_offset_ = 0;
  std::string buffer_;
};

struct NetpbmPicture {
  Shape shape;
  bool is_text = false;
  std::int64_t greatest = 0;
  std::uint64_t samples_offset = 0;
  std::uint64_t end_offset = 0;
};

NetpbmPicture scan_picture(const Input& input, std::uint64_t offset) {
  NetpbmScanner scanner(input, offset);
  const int letter = scanner.take();
  const int kind = letter == 'P' ? scanner.take() - '0' : 0;
  if (kind != 2 && kind != 3 && kind != 5 && kind != 6) {
    throw std::runtime_error("more data follows at byte " + std::to_string(offset) +
                             " than the header declares, and it is no further picture");
  }
  NetpbmPicture picture;
  picture.is_text = kind < 5;
  picture.shape.planes = kind % 3 == 0 ? 3 : 1;
  picture.shape.width = scanner.number("the width");
  picture.shape.height = scanner.number("the height");
  picture.greatest = scanner.number("the greatest value");
  if (picture.greatest < 1 || picture.greatest > 65535) {
    throw std::runtime_error("the header's greatest value is " + std::to_string(picture.greatest) +
                             ", and must be 1 to 65535");
  }
  picture.shape.type = picture.greatest > 255 ? SampleType::uint16 : SampleType::uint8;
  picture.shape.require_at_most(INT64_MAX);
  picture.samples_offset = scanner.offset();

  const std::uint64_t count = picture.shape.width * picture.shape.height * picture.shape.planes;
  const std::uint64_t least_bytes = count * (picture.is_text ? 1 : bytes_of(picture.shape.type));
  input.require(picture.samples_offset, least_bytes);
  // The format ends a header with one byte, but programs on Windows end it with two.
  if (!picture.is_text && input.text_up_to(picture.samples_offset - 1, 2) == "\r\n" &&
      input.holds(picture.samples_offset + 1, least_bytes)) {
    scanner.take();
    ++picture.samples_offset;
  }
  for (std::uint64_t i = 0; picture.is_text && i < count; ++i) {
    if (scanner.number("the sample") <= picture.greatest) continue;
    throw std::runtime_error("sample " + std::to_string(i) +
                             " is above the header's greatest value");
  }
  NetpbmScanner rest(input, scanner.offset() + (picture.is_text ? 0 : least_bytes));
  rest.skip_space();
  picture.end_offset = rest.offset();
  return picture;
}

class NetpbmDecoder : public Decoder {
 public:
  NetpbmDecoder(const Input& input, const ReadOptions& options) : input_(input) {
    const int wanted = options.page ? *options.page : options.series.value_or(0);
    description.pages = 0;
    for (std::uint64_t offset = 0; offset < input.size();) {
      const NetpbmPicture picture = scan_picture(input, offset);
      if (description.pages++ == wanted) picture_ = picture;
      offset = picture.end_offset;
    }
    choose_picture(options, description.pages);
    has_other_pictures = description.pages > 1;
    declare(picture_.shape, options);
    description.photometric =
        description.channels == 3 ? Photometric::rgb : Photometric::min_is_black;
    if (picture_.greatest != 255 && picture_.greatest != 65535) {
      description.metadata.display_ranges.assign(description.channels,
                                                 {0, static_cast<double>(picture_.greatest)});
    }
  }

  void decode(const Raster& raster) override {
    if (!picture_.is_text) {
      return read_rows(
          input_,
          {raster.row(0), description.height, machine_is_little_endian, picture_.samples_offset},
          raster);
    }
    NetpbmScanner scanner(input_, picture_.samples_offset);
    std::vector<std::uint16_t> numbers(std::size_t{1} * description.width * description.channels);
    const Buffer row = make_buffer(raster.size_bytes(raster.row(0)));
    for (int y = 0; y < selection.rows.end(); ++y) {
      for (std::uint16_t& number : numbers) number = scanner.number("the sample");
      convert_samples(numbers.data(), SampleType::uint16, row.get(), description.sample_type,
                      numbers.size());
      raster.put(raster.row(y), row.get());
    }
  }

 private:
  const Input& input_;
  NetpbmPicture picture_;
};

}  // namespace

std::unique_ptr<Decoder> open_netpbm(const Input& input, const ReadOptions& options) {
  return std::make_unique<NetpbmDecoder>(input, options);
}

}  // namespace img
