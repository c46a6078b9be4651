// NumPy's .npy: a Python dictionary such as the following, and then the samples.
//
//   {'descr': '<u2', 'fortran_order': False, 'shape': (24, 480, 640), }
#include "io/array.hpp"
#include "io/stored_rows.hpp"
#include "io/stored_types.hpp"
#include "npy/axes.hpp"

#include <algorithm>
#include <charconv>

namespace img {
namespace {

[[noreturn]] void refuse_npy_header(std::string_view key) {
  throw std::runtime_error("the NPY file's header has no valid " + std::string(key));
}

// The rest of the header, from the start of the key's value.
std::string_view value_of(std::string_view header, const std::string& key) {
  const std::size_t name = std::min(header.find("'" + key + "'"), header.find('"' + key + '"'));
  const std::size_t start = header.find_first_not_of(": ", header.find(':', name));
  if (start == std::string_view::npos) refuse_npy_header(key);
  return header.substr(start);
}

std::vector<std::int64_t> parse_shape(std::string_view text) {
  if (text[0] != '(') refuse_npy_header("shape");
  std::vector<std::int64_t> shape;
  for (std::size_t at = 1;;) {
    at = text.find_first_not_of(", L", at);  // Python 2 wrote 5L
    if (at == std::string_view::npos) refuse_npy_header("shape");
    if (text[at] == ')') break;
    const auto [end, error] =
        std::from_chars(text.data() + at, text.data() + text.size(), shape.emplace_back());
    if (error != std::errc()) refuse_npy_header("shape");
    at = end - text.data();
  }
  if (shape.empty() || shape.size() > ArrayOrder::letters.size()) {
    throw std::runtime_error("the array has " + std::to_string(shape.size()) +
                             " dimensions, and a picture has 1 to 5");
  }
  return shape;
}

std::string shape_text(const std::vector<std::int64_t>& shape) {
  std::string text;
  for (const std::int64_t size : shape) text += (text.empty() ? "(" : ", ") + std::to_string(size);
  return text + ")";
}

class NpyDecoder : public Decoder {
 public:
  NpyDecoder(const Input& input, const ReadOptions& options) : input_(input) {
    const std::string header = read_header();
    const SampleType type = parse_type(value_of(header, "descr"));
    const std::string_view order = value_of(header, "fortran_order").substr(0, 4);
    if (order != "True" && order != "Fals") refuse_npy_header("fortran_order");
    std::vector<std::int64_t> shape = parse_shape(value_of(header, "shape"));
    std::string axes = choose_axes(header, shape, options);
    const bool colours = axes.back() == 'C';
    if (order == "True") {
      std::reverse(shape.begin(), shape.end());
      std::reverse(axes.begin(), axes.end());
    }

    array_.emplace(axes, shape);
    std::uint64_t size_bytes = 0;
    if (__builtin_mul_overflow(array_->sample_count(), stored_bytes_, &size_bytes)) {
      refuse_too_little_data();
    }
    input.require(samples_offset_, size_bytes);
    declare(array_->shape(type), options);
    description.layout = axes.back() == 'C' ? Layout::interleaved : Layout::planar;
    description.photometric = colours ? usual_photometric(description.channels_per_slice(), type)
                                      : Photometric::min_is_black;
    if (input.size() - samples_offset_ > size_bytes) {
      // np.save may be called several times on one open file.
      if (!options.page && !options.series) {
        throw std::runtime_error(
            "more data follows the file's first array; `page=0` reads that one");
      }
      has_other_pictures = true;
    }
  }

  void decode(const Raster& raster) override {
    const int channels = description.channels_per_slice();
    const auto ends_in = [&](std::string_view end) {
      return Bytes(array_->axes()).has(array_->axes().size() - end.size(), end);
    };
    const bool interleaved = ends_in("YXC");
    if (stored_bytes_ != raster.sample_bytes() || (!interleaved && !ends_in("YX"))) {
      return decode_by_windows(raster);
    }
    const Interval runs = interleaved ? Interval{0, 1} : selection.channels;
    for (int t = selection.frames.first; t < selection.frames.end(); ++t) {
      for (int z = selection.slices.first; z < selection.slices.end(); ++z) {
        for (int c = runs.first; c < runs.end(); ++c) {
          const Run run{0, 0, description.width, array_->plane_at({t, z, c}),
                        interleaved ? channels : 1};
          read_rows(input_,
                    {run, description.height, swapped_, offset_of(array_->index_of({t, z, c}))},
                    raster);
        }
      }
    }
  }

 private:
  std::string read_header() {
    const std::string preamble = input_.text(0, 12);
    const int version = Bytes(preamble).at(6);
    if (version < 1 || version > 3) {
      throw std::runtime_error("version " + std::to_string(version) + " of NPY is not supported");
    }
    const int length_bytes = version == 1 ? 2 : 4;
    const std::uint64_t header_bytes = Bytes(preamble).little_endian(8, length_bytes);
    samples_offset_ = 8 + length_bytes + header_bytes;
    input_.require(0, samples_offset_);
    return input_.text(8 + length_bytes, std::min<std::uint64_t>(header_bytes, 1 << 16));
  }

  // Such as '<u2'. Booleans are bytes of 0 and 1.
  SampleType parse_type(std::string_view text) {
    if (text[0] == '[') throw std::runtime_error("an array of records is not supported");
    const std::string_view code = text.substr(1, text.find(text[0], 1) - 1);
    if (code.size() == 3 && std::string_view("<>|=").find(code[0]) != std::string_view::npos) {
      swapped_ = code[0] == (machine_is_little_endian ? '>' : '<');
      stored_bytes_ = code[2] - '0';
      std::string delivered(code.substr(1));
      if (delivered == "b1") delivered = "u1";
      if (delivered == "f2" || delivered == "i8" || delivered == "u8") delivered[1] = '4';
      for (const SampleType type : sample_types) {
        if (delivered == name_of(type)[0] + std::to_string(bytes_of(type))) return type;
      }
    }
    throw std::runtime_error("NumPy's type " + quoted_excerpt(code) +
                             " is not supported; save the array with astype() as integers, float32 "
                             "or float64");
  }

  std::string choose_axes(std::string_view header, const std::vector<std::int64_t>& shape,
                          const ReadOptions& options) {
    std::string axes = options.axes;
    if (const std::size_t at = header.find(npy_axes_comment);
        axes.empty() && at != std::string_view::npos) {
      header.remove_prefix(at + npy_axes_comment.size());
      axes = header.substr(0, header.find_first_not_of(ArrayOrder::letters));
    }
    if (axes.empty()) axes = evident_axes(shape);
    if (axes.empty()) {
      const std::string outer = std::string("TZ").substr(5 - shape.size());
      throw std::runtime_error("an array of shape " + shape_text(shape) +
                               " may have its channels before its rows or last; `axes=" + outer +
                               "CYX` or `axes=" + outer + "YXC` settles it" +
                               (outer.empty() ? ", and `axes=ZYX` reads it as a volume" : ""));
    }
    if (axes.size() != shape.size() || !ArrayOrder::are_valid(axes)) {
      throw std::runtime_error("the axes " + quoted_excerpt(axes) + " do not fit the shape " +
                               shape_text(shape) +
                               ": each dimension needs its own letter of TZCYX");
    }
    return axes;
  }

  std::uint64_t offset_of(std::uint64_t index) const {
    return samples_offset_ + index * stored_bytes_;
  }

  // For Fortran's order and the like, and for samples that are delivered in another type.
  void decode_by_windows(const Raster& raster) const {
    constexpr std::uint64_t window_samples = 1 << 14;
    const Buffer stored = make_buffer(window_samples * stored_bytes_);
    const Buffer converted = make_buffer(window_samples * raster.sample_bytes());
    array_->read(raster, [&](std::uint64_t first) {
      const std::uint64_t count = std::min(window_samples, array_->sample_count() - first);
      input_.read(offset_of(first), count * stored_bytes_, stored.get());
      if (swapped_) swap_bytes(stored.get(), count * stored_bytes_, stored_bytes_);
      if (stored_bytes_ == raster.sample_bytes())
        return ArrayOrder::Window{first, count, stored.get()};
      convert_to_32_bits(stored.get(), count, description.sample_type, converted.get());
      return ArrayOrder::Window{first, count, converted.get()};
    });
  }

  const Input& input_;
  std::uint64_t samples_offset_ = 0;
  std::size_t stored_bytes_ = 0;  // of one sample
  bool swapped_ = false;
  std::optional<ArrayOrder> array_;
};

}  // namespace

std::unique_ptr<Decoder> open_npy(const Input& input, const ReadOptions& options) {
  return std::make_unique<NpyDecoder>(input, options);
}

}  // namespace img
