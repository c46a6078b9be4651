#include <img/reader.hpp>

#include "io/decoder.hpp"
#include "io/descriptor.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

namespace img {
namespace {

// Mapped, so that only the parts that are looked at take memory.
class MappedFile {
 public:
  // Without O_NONBLOCK, opening a pipe could wait for ever.
  explicit MappedFile(const std::string& path)
      : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    struct stat status {};
    if (fstat(descriptor_.get(), &status) != 0) fail_with_errno();
    if (S_ISDIR(status.st_mode)) throw std::runtime_error("it is a folder, not a picture");
    if (!S_ISREG(status.st_mode)) throw std::runtime_error("it is not an ordinary file");
    size_ = status.st_size;
    if (size_ == 0) return;
    start_ = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, descriptor_.get(), 0);
    if (start_ == MAP_FAILED) fail_with_errno();
  }
  ~MappedFile() {
    if (size_ > 0) munmap(start_, size_);
  }
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;

  Input input() const { return {Bytes({static_cast<char*>(start_), size_}), descriptor_.get()}; }

 private:
  Descriptor descriptor_;
  void* start_ = nullptr;
  std::size_t size_ = 0;
};

template <typename Action>
void reading(const std::string& path, const Action& action) {
  try {
    action();
  } catch (const std::runtime_error& error) {
    throw std::runtime_error("cannot read " + path + ": " + error.what());
  }
}

void check_buffer_size(const void* samples, std::size_t size_bytes, std::size_t needed_bytes) {
  if (samples != nullptr && size_bytes == needed_bytes) return;
  throw std::invalid_argument("the picture takes " + std::to_string(needed_bytes) +
                              " bytes, but was given " +
                              (samples == nullptr ? "a null pointer" : std::to_string(size_bytes)));
}

}  // namespace

struct Reader::State {
  State(const std::string& name, const ReadOptions& options)
      : path(name), file(name), decoder(open_decoder(file.input(), options)) {}

  std::string path;
  MappedFile file;
  std::unique_ptr<Decoder> decoder;
};

Reader::Reader(const std::string& path, const ReadOptions& options) {
  reading(path, [&] { state_ = std::make_unique<State>(path, options); });
}

Reader::~Reader() = default;
Reader::Reader(Reader&&) noexcept = default;
Reader& Reader::operator=(Reader&&) noexcept = default;

const std::string& Reader::path() const { return state_->path; }
Format Reader::format() const { return state_->decoder->format; }
const Description& Reader::description() const { return state_->decoder->description; }
const std::vector<std::string>& Reader::notes() const { return state_->decoder->notes; }

void Reader::require(SampleType type) const {
  if (type == description().sample_type) return;
  reading(path(), [&] {
    throw std::runtime_error(std::string("its samples are ") + name_of(description().sample_type) +
                             ", not " + name_of(type) + "; read_converted converts them");
  });
}

void Reader::read(void* samples, std::size_t size_bytes, std::optional<Layout> layout) {
  check_buffer_size(samples, size_bytes, description().size_bytes());
  const Raster raster(description(), samples, layout.value_or(description().layout));
  reading(path(), [&] { state_->decoder->decode(raster); });
}

std::size_t Reader::read_converted(void* samples, std::size_t size_bytes, SampleType type,
                                   std::optional<Layout> layout) {
  const Description& found = description();
  if (type == found.sample_type) {
    read(samples, size_bytes, layout);
    return 0;
  }
  check_buffer_size(samples, size_bytes, found.sample_count() * bytes_of(type));
  const Buffer stored = make_buffer(found.size_bytes());
  read(stored.get(), found.size_bytes(), layout);
  return convert_samples(stored.get(), found.sample_type, samples, type, found.sample_count());
}

}  // namespace img
