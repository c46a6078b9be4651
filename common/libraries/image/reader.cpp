#include <img/reader.hpp>

#include "io/calibration.hpp"
#include "io/decoder.hpp"
#include "io/source_guard.hpp"

namespace img {
namespace {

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

void note_choices(const Description& found, const Selection& part,
                  std::vector<std::string>& notes) {
  const auto note = [&](const std::string& what, Interval chosen, int count) {
    if (chosen.count == count) return;
    notes.push_back("only " + what + " " + std::to_string(chosen.first) + " of " +
                    std::to_string(count) + " is read; `" + what + "=N` chooses another");
  };
  note("slice", part.slices, found.slices);
  note("frame", part.frames, found.frames);
}

}  // namespace

struct Reader::State {
  State(const std::string& path, const ReadOptions& options)
      : input(path),
        decoder(open_decoder(input, options)),
        stored(describe_part(decoder->description, decoder->selection)) {
    stored.metadata.source = remember_source(input, *decoder);
    note_choices(stored, decoder->selection, decoder->notes);
    if (options.calibrated && stored.metadata.calibration) {
      calibrated = describe_calibrated(stored);
      Shape{stored.width, stored.height, stored.channels, calibrated->sample_type}.require_at_most(
          options.max_bytes);
    }
  }

  void decode(void* samples, Layout layout) const {
    reading(input.path(), [&] {
      decoder->decode(Raster(decoder->description, samples, layout, decoder->selection));
    });
  }

  Input input;
  std::unique_ptr<Decoder> decoder;
  Description stored;
  std::optional<Description> calibrated;
};

Reader::Reader(const std::string& path, const ReadOptions& options) {
  reading(path, [&] { state_ = std::make_unique<State>(path, options); });
}

Reader::~Reader() = default;
Reader::Reader(Reader&&) noexcept = default;
Reader& Reader::operator=(Reader&&) noexcept = default;

const std::string& Reader::path() const { return state_->input.path(); }
Format Reader::format() const { return state_->decoder->format; }
const Description& Reader::description() const {
  return state_->calibrated ? *state_->calibrated : state_->stored;
}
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
  const Description& stored = state_->stored;
  if (!state_->calibrated) return state_->decode(samples, layout.value_or(stored.layout));
  const Buffer buffer = make_buffer(stored.size_bytes());
  state_->decode(buffer.get(), layout.value_or(stored.layout));
  apply_calibration(stored, buffer.get(), samples);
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

Reader open_converting(const std::string& path, ReadOptions options, SampleType type) {
  Reader reader(path, options);
  const Description& found = reader.description();
  const std::optional<Calibration>& calibration = found.metadata.calibration;
  options.calibrated = found.sample_type == SampleType::uint16 && calibration &&
                       calibration->is_signed_16() && has_sign(type);
  return options.calibrated ? Reader(path, options) : std::move(reader);
}

Reader open_exact(const std::string& path, ReadOptions options, SampleType type) {
  options.csv.sample_type = type;
  Reader reader = open_converting(path, std::move(options), type);
  reader.require(type);
  return reader;
}

Description with_type(Description picture, SampleType type) {
  // The encoding of a* and b* depends on the type, so converted numbers are no longer colours.
  const bool lab =
      picture.photometric == Photometric::lab || picture.photometric == Photometric::icc_lab;
  if (lab && type != picture.sample_type) {
    picture.photometric = Photometric::min_is_black;
    picture.alpha = Alpha::none;
    picture.metadata.icc_profile.clear();
  }
  picture.sample_type = type;
  return picture;
}

}  // namespace img
