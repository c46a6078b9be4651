// A device image without its type, and the parts of the library that need no more than that.
#pragma once

#include <dmem/d_data.hpp>
#include <dmem/detail/shape.hpp>
#include <dmem/stream_ref.hpp>
#include <img/reader.hpp>
#include <img/writer.hpp>

namespace dmem::detail {

struct Planes {
  void* ptr;
  std::size_t pitch_bytes;
  Shape shape;
  std::size_t sample_bytes;
  std::size_t plane_pitch_bytes = 0;  // as D_data's plane_pitch

  std::size_t row_bytes() const { return sample_bytes * shape.w; }
  std::size_t plane_bytes() const {
    return plane_pitch_bytes != 0 ? plane_pitch_bytes : pitch_bytes * shape.h;
  }
  // Whether all rows of all planes are evenly spaced.
  bool is_stacked() const { return shape.ch == 1 || plane_bytes() == pitch_bytes * shape.h; }
  Planes plane(int c) const {
    return {static_cast<char*>(ptr) + c * plane_bytes(),
            pitch_bytes,
            {shape.w, shape.h, 1},
            sample_bytes};
  }
};

template <typename T>
Planes planes_of(const D_data<T>& image) {
  return {image.ptr, image.pitch, {image.w, image.h, image.ch}, sizeof(T), image.plane_pitch};
}

template <typename T>
D_data<T> view_as(const Planes& planes) {
  return view_of(static_cast<T*>(planes.ptr), planes.pitch_bytes, planes.shape.w, planes.shape.h,
                 planes.shape.ch, planes.plane_pitch_bytes);
}

// Rows [first_row, first_row + rows) of every plane, to or from that many interleaved rows.
void reorder(const Planes& planes, int first_row, int rows, void* interleaved,
             std::size_t interleaved_pitch_bytes, bool to_planar, StreamRef stream);

// To or from packed planar samples on the host. Does not wait.
void copy_rows(const Planes& planes, void* host, cudaMemcpyKind kind, StreamRef stream);

// From packed host samples in either layout, in a stream for which the caller waits.
void upload(const Planes& planes, void* samples, img::Layout layout, StreamRef stream);

// `planar` is the host's up-to-date copy. If the file is to be interleaved, the device reorders.
void write_file(const std::string& path, const Planes& planes, const void* planar,
                img::Description description, const img::WriteOptions& options, StreamRef stream);

// Why these planes can have no such texture; empty if they can.
std::string texture_obstacle(const Planes& planes, const cudaChannelFormatDesc& format,
                             cudaTextureFilterMode filter);
cudaTextureObject_t create_texture(const Planes& planes, const cudaChannelFormatDesc& format,
                                   cudaTextureFilterMode filter);

}  // namespace dmem::detail
