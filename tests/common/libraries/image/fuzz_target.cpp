// Any bytes must give a picture or a std::runtime_error. libFuzzer calls this, and so does
// damage_test.cpp. The bytes are tried as a file, and as the description of a TIFF's pages.
#include "io/decoder.hpp"
#include "io/descriptor.hpp"
#include "io/encoder.hpp"
#include "tiff/stack.hpp"

#include <sys/mman.h>

#include <cstdlib>

namespace {

void decode(const img::Input& input, img::ReadOptions options) {
  options.max_bytes = 1 << 20;
  try {
    const std::unique_ptr<img::Decoder> decoder = img::open_decoder(input, options);
    const img::Description& found = decoder->description;
    if (found.size_bytes() > options.max_bytes) std::abort();
    std::vector<std::uint8_t> samples(found.size_bytes());
    img::validated(found, samples.data());  // what can be read can be written
    const img::Layout layout = options.volume ? img::Layout::planar : img::Layout::interleaved;
    decoder->decode(img::Raster(found, samples.data(), layout));
  } catch (const std::runtime_error&) {
    return;
  }
}

void follow_description(std::string_view text, int samples_per_pixel) {
  try {
    const std::optional<img::Stack> stack = img::parse_stack(text, samples_per_pixel, 12);
    if (!stack) return;
    stack->planes();
    if (stack->page(stack->channels - 1, stack->slices - 1, stack->frames - 1) < 0) std::abort();
  } catch (const std::runtime_error&) {
    return;
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const img::Descriptor file(memfd_create("fuzzed", 0));
  img::sink_to(file.get())(data, size);
  const img::Input input{img::Bytes(text), file.get()};

  decode(input, {});
  img::ReadOptions other;
  other.volume = true;
  other.csv.sample_type = img::sample_types[size % 8];
  if (size % 3 == 0) other.csv.skip_columns = 1;
  if (size % 5 == 0) other.csv.skip_rows = 1;
  if (size % 7 == 0) other.csv.delimiter = img::CsvOptions::Delimiter::space;
  decode(input, other);
  follow_description(text, 1 + size % 3);
  return 0;
}
