// NumPy's .npy: a Python dictionary such as the following, and then the samples.
//
//   {'descr': '<u2', 'fortran_order': False, 'shape': (24, 480, 640), }
#include "io/decoder.hpp"
#include "io/stored_rows.hpp"
#include "npy/axes.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace img {
namespace {

constexpr std::string_view axis_letters = "TZCYX";
enum Axis { time_axis, slice_axis, channel_axis, row_axis, column_axis };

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
  if (shape.empty() || shape.size() > axis_letters.size()) {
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

    std::array<int, 5> sizes{1, 1, 1, 1, 1};
    std::uint64_t size_bytes = bytes_of(type);
    for (std::size_t i = shape.size(); i-- > 0;) {
      if (shape[i] < 1 || shape[i] > INT32_MAX) {
        throw std::runtime_error("an array with a side of " + std::to_string(shape[i]) +
                                 " is no picture");
      }
      const std::size_t axis = axis_letters.find(axes[i]);
      sizes[axis] = shape[i];
      stride_bytes_[axis] = size_bytes;
      if (__builtin_mul_overflow(size_bytes, shape[i], &size_bytes)) refuse_too_little_data();
    }
    input.require(samples_offset_, size_bytes);
    declare({sizes[column_axis], sizes[row_axis],
             std::int64_t{sizes[time_axis]} * sizes[slice_axis] * sizes[channel_axis], type,
             sizes[slice_axis], sizes[time_axis]},
            options);
    stored_axes_ = axes;
    description.layout = axes.back() == 'C' ? Layout::interleaved : Layout::planar;
    description.photometric =
        colours ? usual_photometric(sizes[channel_axis], type) : Photometric::min_is_black;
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
      return Bytes(stored_axes_).has(stored_axes_.size() - end.size(), end);
    };
    const bool interleaved = ends_in("YXC");
    if (!interleaved && !ends_in("YX")) return decode_in_any_order(raster);
    const Interval runs = interleaved ? Interval{0, 1} : selection.channels;
    for (int t = selection.frames.first; t < selection.frames.end(); ++t) {
      for (int z = selection.slices.first; z < selection.slices.end(); ++z) {
        for (int c = runs.first; c < runs.end(); ++c) {
          const Run run{0, 0, description.width, plane_at({t, z, c}), interleaved ? channels : 1};
          read_rows(input_, {run, description.height, swapped_, offset_of({t, z, c})}, raster);
        }
      }
    }
  }

 private:
  using Position = std::array<int, 5>;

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
    for (const SampleType type : sample_types) {
      if (code.size() != 3 || std::string_view("<>|=").find(code[0]) == std::string_view::npos)
        break;
      const char kind = code.substr(1) == "b1" ? 'u' : code[1];
      if (kind != name_of(type)[0] || code[2] != static_cast<char>('0' + bytes_of(type))) continue;
      swapped_ = code[0] == (machine_is_little_endian ? '>' : '<');
      return type;
    }
    throw std::runtime_error("NumPy's type " + quoted_excerpt(code) +
                             " is not supported; save the array with astype() as integers of up "
                             "to 32 bits, float32 or float64");
  }

  std::string choose_axes(std::string_view header, const std::vector<std::int64_t>& shape,
                          const ReadOptions& options) {
    std::string axes = options.axes;
    if (const std::size_t at = header.find(npy_axes_comment);
        axes.empty() && at != std::string_view::npos) {
      header.remove_prefix(at + npy_axes_comment.size());
      axes = header.substr(0, header.find_first_not_of(axis_letters));
    }
    if (axes.empty()) axes = evident_axes(shape);
    if (axes.empty()) {
      const std::string outer = std::string("TZ").substr(5 - shape.size());
      throw std::runtime_error("an array of shape " + shape_text(shape) +
                               " may have its channels before its rows or last; `axes=" + outer +
                               "CYX` or `axes=" + outer + "YXC` settles it");
    }
    const auto is_valid = [&](char axis) {
      return axis_letters.find(axis) != std::string_view::npos &&
             axes.find(axis) == axes.rfind(axis);
    };
    if (axes.size() != shape.size() || !std::all_of(axes.begin(), axes.end(), is_valid)) {
      throw std::runtime_error("the axes " + quoted_excerpt(axes) + " do not fit the shape " +
                               shape_text(shape) +
                               ": each dimension needs its own letter of TZCYX");
    }
    return axes;
  }

  int plane_at(const Position& at) const {
    return (at[time_axis] * description.depth + at[slice_axis]) * description.channels_per_slice() +
           at[channel_axis];
  }

  std::uint64_t offset_of(const Position& at) const {
    std::uint64_t offset = samples_offset_;
    for (std::size_t axis = 0; axis < at.size(); ++axis) offset += at[axis] * stride_bytes_[axis];
    return offset;
  }

  // As in Fortran's order. The selected samples are visited one by one, in the order of the file.
  void decode_in_any_order(const Raster& raster) const {
    constexpr std::uint64_t window_bytes = 1 << 16;
    const Interval wanted[] = {selection.frames, selection.slices, selection.channels,
                               selection.rows, selection.columns};
    const std::size_t sample_bytes = raster.sample_bytes();
    Position at{};
    for (std::size_t axis = 0; axis < at.size(); ++axis) at[axis] = wanted[axis].first;
    const auto advance = [&] {
      for (auto letter = stored_axes_.rbegin(); letter != stored_axes_.rend(); ++letter) {
        const std::size_t axis = axis_letters.find(*letter);
        if (++at[axis] < wanted[axis].end()) return true;
        at[axis] = wanted[axis].first;
      }
      return false;
    };
    std::string window;
    std::uint64_t window_offset = 0;
    do {
      const std::uint64_t offset = offset_of(at);
      if (offset + sample_bytes > window_offset + window.size()) {
        window_offset = offset;
        window = input_.text_up_to(offset, window_bytes);
      }
      char* const sample = &window[offset - window_offset];
      if (swapped_) std::reverse(sample, sample + sample_bytes);
      raster.put({at[row_axis], at[column_axis], 1, plane_at(at), 1}, sample);
    } while (advance());
  }

  const Input& input_;
  std::uint64_t samples_offset_ = 0;
  bool swapped_ = false;
  std::string stored_axes_;  // the slowest first
  std::array<std::uint64_t, 5> stride_bytes_{};
};

}  // namespace

std::unique_ptr<Decoder> open_npy(const Input& input, const ReadOptions& options) {
  return std::make_unique<NpyDecoder>(input, options);
}

}  // namespace img
