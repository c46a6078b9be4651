// D_mem: owns an image on the host and the same image on the device.
#pragma once

#include <dmem/detail/rows.hpp>
#include <dmem/detail/views.hpp>
#include <dmem/h_data.hpp>
#include <dmem/stopwatch.hpp>
#include <optional>

namespace dmem {

// T is an integer of 8, 16 or 32 bits, float, double, cufftComplex or cufftDoubleComplex; files
// hold all but the last two. A function that throws leaves the object as it was, but for samples
// that it had begun to copy. The two sides are never copied unless a function says so.
template <typename T>
class D_mem : public detail::Views<D_mem<T>> {
 public:
  D_mem() = default;
  D_mem(D_mem&& other) noexcept { swap(other); }
  D_mem& operator=(D_mem&& other) noexcept {
    D_mem(std::move(other)).swap(*this);
    return *this;
  }
  ~D_mem() {
    if (is_open()) cudaFree(d_data.ptr);  // which waits for kernels that use the texture
    if (d_data.texture != 0) cudaDestroyTextureObject(d_data.texture);
  }

  // Allocates both sides, uninitialised, and a texture if the type and size allow one. Asking for
  // linear filtering insists on it. With the shape and filter it already has, this does nothing.
  // If only h_data is open, it keeps its samples.
  void open_2d(int w, int h, int ch = 1, cudaTextureFilterMode filter = cudaFilterModePoint) {
    const detail::Shape wanted{w, h, ch};
    wanted.checked_bytes(sizeof(T));
    if (h_data.is_open()) detail::require_same(h_data.shape(), wanted, "open_2d");
    if (is_open()) {
      detail::require_same(device_planes().shape, wanted, "open_2d");
      h_data.open(w, h, ch);
      if (filter != d_data.filter) use_tex(filter);
      return;
    }
    D_mem fresh;
    T* memory = nullptr;
    std::size_t pitch = 0;
    CUDA_CHECK(cudaMallocPitch(&memory, &pitch, sizeof(T) * w, wanted.rows()));
    fresh.d_data = view_of(memory, pitch, w, h, ch);
    fresh.d_data.texture_origin = memory;
    if (filter != cudaFilterModePoint || fresh.texture_obstacle(filter).empty())
      fresh.use_tex(filter);
    h_data.open(w, h, ch);  // last, because pinning is slow and the device is likelier to be full
    std::swap(d_data, fresh.d_data);
    d_data = view();
  }

  // A stack of slices, each of `channels` planes.
  void open_3d(int w, int h, int slices, int channels = 1) {
    const int planes = detail::count_planes(slices, channels);
    open_2d(w, h, planes, d_data.filter);
    h_data.info.depth = slices;
    h_data.info.time_points = 1;
    d_data = view();
  }

  // Opens an image for a result: with the shape of `source`, and with a copy of its info.
  template <typename Other>
  void open_like(const H_data<Other>& source) {
    detail::require_open(source.ptr, "open_like");
    FileInfo copy = source.info;
    open_2d(source.w, source.h, source.ch, d_data.filter);
    h_data.info = std::move(copy);
    d_data = view();
  }
  template <typename Other>
  void open_like(const D_mem<Other>& source) {
    open_like(source.h_data);
  }

  // One row for each channel.
  void open_1d(int w, int ch = 1) { open_2d(w, 1, ch); }

  // Replaces the texture, after waiting for the device; earlier copies of d_data lose their tex.
  // Throws with the reason if this image can have no such texture.
  void use_tex(cudaTextureFilterMode filter = cudaFilterModePoint) {
    detail::require_open(d_data.ptr, "use_tex");
    if (d_data.texture != 0 && filter == d_data.filter) return;
    if (const std::string obstacle = texture_obstacle(filter); !obstacle.empty()) {
      throw std::invalid_argument("tex is not available: " + obstacle);
    }
    if (d_data.texture != 0) CUDA_CHECK(cudaDeviceSynchronize());
    const auto old =
        std::exchange(d_data.texture,
                      detail::create_texture(device_planes(), cudaCreateChannelDesc<T>(), filter));
    d_data.filter = filter;
    if (old != 0) cudaDestroyTextureObject(old);
  }

  void close() noexcept {
    D_mem empty;
    empty.time_log_ = time_log_;
    swap(empty);
  }
  bool is_open() const noexcept { return d_data.ptr != nullptr; }

  // The device's side, with its planes grouped as h_data.info says. The functions window, planes,
  // channel, slice and frame give parts of it.
  D_data<T> view() const {
    D_data<T> whole = d_data;
    whole.slices = h_data.info.depth;
    whole.frames = h_data.info.time_points;
    return whole;
  }

  // Host to device, and back. These two wait.
  void h2d() { copy_and_wait("h2d", cudaMemcpyHostToDevice); }
  void d2h() { copy_and_wait("d2h", cudaMemcpyDeviceToHost); }

  // These two do not: leave h_data alone until the stream has caught up.
  void h2d(cudaStream_t stream) { copy("h2d", cudaMemcpyHostToDevice, stream); }
  void d2h(cudaStream_t stream) { copy("d2h", cudaMemcpyDeviceToHost, stream); }

  // From now on h2d() and d2h() each print their time there. Null, as at first, prints nothing.
  void log_times_to(std::ostream* out) noexcept { time_log_ = out; }

  // As H_data's, and afterwards both sides hold the planar image.
  void imread(const std::string& path, const img::ReadOptions& options = {}) {
    read(h_data.open_file(path, options, false));
  }
  std::size_t imread_converted(const std::string& path, const img::ReadOptions& options = {}) {
    return read(h_data.open_file(path, options, true));
  }
  void read_csv(const std::string& path, const img::CsvOptions& options = {}) {
    read(h_data.open_csv(path, options));
  }

  // These write the device's image, so they begin with d2h().
  void imwrite(const std::string& path, const img::WriteOptions& options = {}) {
    imwrite(path, h_data.info.photometric, options);
  }
  void imwrite(const std::string& path, img::Photometric photometric,
               const img::WriteOptions& options = {}) {
    const img::Description description = h_data.describe(photometric);
    d2h();
    detail::write_file(path, device_planes(), h_data.ptr, description, options, nullptr);
  }
  void write_csv(const std::string& path) { imwrite(path, img::WriteOptions{img::Format::csv}); }

  D_data<T> d_data;
  H_data<T> h_data;

 private:
  detail::Planes device_planes() const { return detail::planes_of(d_data); }

  std::string texture_obstacle(cudaTextureFilterMode filter) const {
    return detail::texture_obstacle(device_planes(), cudaCreateChannelDesc<T>(), filter);
  }

  void swap(D_mem& other) noexcept {
    std::swap(d_data, other.d_data);
    h_data.swap(other.h_data);
    std::swap(time_log_, other.time_log_);
  }

  void require_both_sides(const char* function) const {
    detail::require_open(d_data.ptr, function);
    detail::require_open(h_data.ptr, function);
    detail::require_same(h_data.shape(), device_planes().shape, function);
  }

  void copy(const char* function, cudaMemcpyKind kind, cudaStream_t stream) {
    require_both_sides(function);
    detail::copy_rows(device_planes(), h_data.ptr, kind, stream);
  }

  void copy_and_wait(const char* function, cudaMemcpyKind kind) {
    std::optional<Stopwatch> watch;
    if (time_log_ != nullptr) watch.emplace().start();
    copy(function, kind, nullptr);
    if (watch) watch->stop();
    CUDA_CHECK(cudaStreamSynchronize(nullptr));
    if (watch) watch->print(*time_log_, function + (" " + device_planes().shape.text()));
  }

  std::size_t read(img::Reader reader) {
    const img::Description& found = reader.description();
    if (is_open()) {
      require_both_sides("imread");
      const std::unique_ptr<T[]> samples(new T[found.sample_count()]);
      return load(reader, samples.get());
    }
    D_mem fresh;
    fresh.time_log_ = time_log_;
    fresh.open_2d(found.width, found.height, found.channels);
    const std::size_t changed = fresh.load(reader, fresh.h_data.ptr);
    swap(fresh);
    return changed;
  }

  std::size_t load(img::Reader& reader, T* samples) {
    const img::Layout layout = reader.description().layout;
    FileInfo info = detail::info_of(reader, img::sample_type_of<T>());
    const std::size_t changed = H_data<T>::decode(reader, samples, layout);
    detail::upload(device_planes(), samples, layout, nullptr);
    if (samples != h_data.ptr || layout != img::Layout::planar) {
      copy("imread", cudaMemcpyDeviceToHost, nullptr);
    }
    CUDA_CHECK(cudaStreamSynchronize(nullptr));
    h_data.info = std::move(info);
    d_data = view();
    return changed;
  }

  std::ostream* time_log_ = nullptr;
};

}  // namespace dmem
