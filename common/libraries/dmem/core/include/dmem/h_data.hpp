// H_data: owns an image in page-locked host memory, planar and unpadded.
#pragma once

#include <cstring>
#include <dmem/cuda_check.hpp>
#include <dmem/detail/shape.hpp>
#include <dmem/file_info.hpp>
#include <img/reader.hpp>
#include <img/writer.hpp>
#include <memory>
#include <utility>

namespace dmem {

template <typename T>
class D_mem;

// A function that throws leaves the object as it was.
template <typename T>
class H_data {
 public:
  H_data() = default;
  H_data(H_data&& other) noexcept { swap(other); }
  H_data& operator=(H_data&& other) noexcept {
    H_data(std::move(other)).swap(*this);
    return *this;
  }
  ~H_data() {
    if (ptr != nullptr) cudaFreeHost(ptr);
  }

  // The samples are uninitialised. With the shape it already has, this does nothing.
  void open(int width, int height, int channels = 1) {
    const detail::Shape wanted{width, height, channels};
    if (is_open()) return detail::require_same(shape(), wanted, "open");
    T* memory = nullptr;
    CUDA_CHECK(cudaMallocHost(&memory, wanted.checked_bytes(sizeof(T))));
    ptr = memory;
    w = width;
    h = height;
    ch = channels;
  }

  // Opens an image for a result: with the shape of `source`, and with a copy of its info.
  template <typename Other>
  void open_like(const H_data<Other>& source) {
    detail::require_open(source.ptr, "open_like");
    FileInfo copy = source.info;
    open(source.w, source.h, source.ch);
    info = std::move(copy);
  }

  void close() noexcept { H_data().swap(*this); }
  bool is_open() const noexcept { return ptr != nullptr; }
  std::size_t size() const noexcept { return shape().rows() * w; }  // in samples

  // Checks no bounds.
  T& val(int x, int y = 0, int c = 0) { return ptr[index(x, y, c)]; }
  const T& val(int x, int y = 0, int c = 0) const { return ptr[index(x, y, c)]; }

  // Reads every plane of the file, unless the options choose some. Opens the image if it is empty,
  // and else insists on the same shape. A file of another sample type is an error.
  void imread(const std::string& path, const img::ReadOptions& options = {}) {
    read(open_file(path, options, false));
  }
  // Takes each value to the nearest that T has. Returns how many were rounded or clamped.
  std::size_t imread_converted(const std::string& path, const img::ReadOptions& options = {}) {
    return read(open_file(path, options, true));
  }
  void read_csv(const std::string& path, const img::CsvOptions& options = {}) {
    read(open_csv(path, options));
  }

  // The format follows from the extension. `options.losses` names what the file does not keep.
  void imwrite(const std::string& path, const img::WriteOptions& options = {}) const {
    imwrite(path, info.photometric, options);
  }
  void imwrite(const std::string& path, img::Photometric photometric,
               const img::WriteOptions& options = {}) const {
    img::write(path, describe(photometric), ptr, options);
  }
  void write_csv(const std::string& path) const {
    imwrite(path, img::WriteOptions{img::Format::csv});
  }

  // Read these; only the functions above may change them.
  T* ptr = nullptr;
  int w = 0;
  int h = 0;
  int ch = 0;

  FileInfo info;

 private:
  friend class D_mem<T>;

  detail::Shape shape() const noexcept { return {w, h, ch}; }
  std::size_t index(int x, int y, int c) const {
    return (static_cast<std::size_t>(c) * h + y) * w + x;
  }

  void swap(H_data& other) noexcept {
    std::swap(ptr, other.ptr);
    std::swap(w, other.w);
    std::swap(h, other.h);
    std::swap(ch, other.ch);
    std::swap(info, other.info);
  }

  img::Reader open_file(const std::string& path, const img::ReadOptions& options,
                        bool converting) const {
    img::Reader reader = (converting ? img::open_converting : img::open_exact)(
        path, options, img::sample_type_of<T>());
    const img::Description& found = reader.description();
    if (is_open()) detail::require_same(shape(), {found.width, found.height, found.channels}, path);
    return reader;
  }

  img::Reader open_csv(const std::string& path, const img::CsvOptions& options) const {
    img::ReadOptions all;
    all.csv = options;
    img::Reader reader = open_file(path, all, false);
    if (reader.format() == img::Format::csv) return reader;
    throw std::runtime_error("cannot read " + path + " as CSV: it is " +
                             img::name_of(reader.format()) + "; use imread");
  }

  // Returns how many samples changed their value.
  static std::size_t decode(img::Reader& reader, T* samples, img::Layout layout) {
    return reader.read_converted(samples, reader.description().sample_count() * sizeof(T),
                                 img::sample_type_of<T>(), layout);
  }

  // Damage deep in a file shows only while it is decoded, so an open image gets it second hand.
  std::size_t read(img::Reader reader) {
    FileInfo found = detail::info_of(reader, img::sample_type_of<T>());
    std::size_t changed = 0;
    if (is_open()) {
      const std::unique_ptr<T[]> samples(new T[size()]);
      changed = decode(reader, samples.get(), img::Layout::planar);
      std::memcpy(ptr, samples.get(), size() * sizeof(T));
    } else {
      H_data fresh;
      fresh.open(reader.description().width, reader.description().height,
                 reader.description().channels);
      changed = decode(reader, fresh.ptr, img::Layout::planar);
      swap(fresh);
    }
    info = std::move(found);
    return changed;
  }

  img::Description describe(img::Photometric photometric) const {
    detail::require_open(ptr, "imwrite");
    img::Description description = detail::describe(shape(), img::sample_type_of<T>(), info);
    description.photometric = photometric;
    if (info.photometric == img::Photometric::palette && photometric != info.photometric) {
      description.metadata.colour_tables.clear();
    }
    return description;
  }
};

}  // namespace dmem
