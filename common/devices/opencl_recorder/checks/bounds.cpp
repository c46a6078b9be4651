#include "bounds.hpp"

#include <fmt/core.h>

#include "objects/registry.hpp"

namespace ocl_recorder {
namespace {

void require_box(const std::size_t* origin, const std::size_t* size) {
  if (!origin || !size) throw Refusal{CL_INVALID_VALUE, "an origin or the region is null"};
  if (size[0] == 0 || size[1] == 0 || size[2] == 0) {
    throw Refusal{CL_INVALID_VALUE,
                  fmt::format("the region is {{{}, {}, {}}}, and no part of it may be 0; a flat "
                              "picture has a depth of 1",
                              size[0], size[1], size[2])};
  }
}

bool fits(std::size_t offset, std::size_t size, std::size_t limit) {
  return offset <= limit && size <= limit - offset;
}

}  // namespace

Memory& use_buffer(const Entry& call, cl_mem handle) {
  auto& memory = use<Memory>(call, handle);
  if (memory.is_buffer()) return memory;
  throw Refusal{CL_INVALID_MEM_OBJECT, "an image was given where a buffer belongs"};
}

Memory& use_image(const Entry& call, cl_mem handle) {
  auto& memory = use<Memory>(call, handle);
  if (memory.pixel_bytes > 0) return memory;
  throw Refusal{CL_INVALID_MEM_OBJECT, "a buffer was given where an image belongs"};
}

void require_no_properties(const cl_mem_properties* properties) {
  if (!properties || properties[0] == 0) return;
  throw Refusal{CL_INVALID_PROPERTY, "the workbook's checker knows no extension's properties"};
}

void require_host_pointer_flags(cl_mem_flags flags, const void* host_ptr) {
  if ((flags & CL_MEM_USE_HOST_PTR) && (flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR))) {
    throw Refusal{CL_INVALID_VALUE, "CL_MEM_USE_HOST_PTR excludes the other ..._HOST_PTR flags"};
  }
  const cl_mem_flags access = flags & (CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY);
  if (access & (access - 1)) {
    throw Refusal{CL_INVALID_VALUE,
                  "CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY and CL_MEM_READ_WRITE exclude each other"};
  }
  const bool wanted = flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR);
  if (wanted && !host_ptr) {
    throw Refusal{CL_INVALID_HOST_PTR, "the flags ask for a host pointer, and it is null"};
  }
  if (!wanted && host_ptr) {
    throw Refusal{CL_INVALID_HOST_PTR,
                  "a host pointer needs CL_MEM_COPY_HOST_PTR or CL_MEM_USE_HOST_PTR in the flags"};
  }
}

void require_host_access(const Memory& memory, bool reads, bool writes) {
  const cl_mem_flags forbidding = CL_MEM_HOST_NO_ACCESS | (reads ? CL_MEM_HOST_WRITE_ONLY : 0) |
                                  (writes ? CL_MEM_HOST_READ_ONLY : 0);
  if (!(memory.flags & forbidding)) return;
  throw Refusal{
      CL_INVALID_OPERATION,
      fmt::format("the {} was made with a CL_MEM_HOST_... flag that forbids this", memory.noun)};
}

Region range_in(const Memory& buffer, std::size_t offset, std::size_t size) {
  if (size == 0) throw Refusal{CL_INVALID_VALUE, "the size is 0 bytes"};
  if (fits(offset, size, buffer.size)) return {offset, size};
  throw Refusal{CL_INVALID_VALUE,
                fmt::format("{} bytes from offset {} go past the end of a buffer of {} bytes", size,
                            offset, buffer.size)};
}

Region rectangle(const char* side, const std::size_t* origin, const std::size_t* size,
                 std::size_t row_pitch, std::size_t slice_pitch) {
  require_box(origin, size);
  if (row_pitch == 0) row_pitch = size[0];
  if (row_pitch < size[0]) {
    throw Refusal{CL_INVALID_VALUE,
                  fmt::format("the {} row pitch is {} bytes, less than the {} bytes of a row", side,
                              row_pitch, size[0])};
  }
  if (slice_pitch == 0) slice_pitch = size[1] * row_pitch;
  if (slice_pitch / row_pitch < size[1]) {
    throw Refusal{CL_INVALID_VALUE,
                  fmt::format("the {} slice pitch is {} bytes, less than {} rows of {}; pass 0 for "
                              "a flat picture",
                              side, slice_pitch, size[1], row_pitch)};
  }
  const std::size_t start = origin[2] * slice_pitch + origin[1] * row_pitch + origin[0];
  return {start, size[0], size[1], size[2], row_pitch, slice_pitch};
}

Region rectangle_in(Entry& call, const Memory& buffer, const std::size_t* origin,
                    const std::size_t* size, std::size_t row_pitch, std::size_t slice_pitch) {
  const Region region = rectangle("buffer's", origin, size, row_pitch, slice_pitch);
  call.region.assign(size, size + 3);
  const bool sizes_fit = size[0] <= buffer.size && size[1] <= buffer.size && size[2] <= buffer.size;
  if (sizes_fit && fits(region.start, region.span(), buffer.size)) return region;
  throw Refusal{CL_INVALID_VALUE,
                fmt::format("{} rows of {} bytes, {} apart from offset {}, go past the end of a "
                            "buffer of {} bytes",
                            region.all_rows(), region.row_bytes, region.row_pitch, region.start,
                            buffer.size)};
}

Region pixels_in(Entry& call, const Memory& image, const std::size_t* origin,
                 const std::size_t* size) {
  require_box(origin, size);
  call.region.assign(size, size + 3);
  for (int axis = 0; axis < 3; ++axis) {
    if (fits(origin[axis], size[axis], image.extent[axis])) continue;
    throw Refusal{
        CL_INVALID_VALUE,
        fmt::format("the region {{{}, {}, {}}} at {{{}, {}, {}}} goes past the edge of an "
                    "image of {{{}, {}, {}}}; all of these count pixels, not bytes",
                    size[0], size[1], size[2], origin[0], origin[1], origin[2], image.extent[0],
                    image.extent[1], image.extent[2])};
  }
  const std::size_t origin_bytes[] = {origin[0] * image.pixel_bytes, origin[1], origin[2]};
  const std::size_t size_bytes[] = {size[0] * image.pixel_bytes, size[1], size[2]};
  const std::size_t row_pitch = image.extent[0] * image.pixel_bytes;
  return rectangle("image's", origin_bytes, size_bytes, row_pitch, row_pitch * image.extent[1]);
}

Region host_pixels(const Memory& image, const std::size_t* size, std::size_t row_pitch,
                   std::size_t slice_pitch) {
  const std::size_t origin[] = {0, 0, 0};
  const std::size_t size_bytes[] = {size[0] * image.pixel_bytes, size[1], size[2]};
  // The "rows" of an array of 1D images are a slice pitch apart.
  if (image.memory_type == CL_MEM_OBJECT_IMAGE1D_ARRAY && slice_pitch != 0) {
    return rectangle("host", origin, size_bytes, slice_pitch, 0);
  }
  return rectangle("host", origin, size_bytes, row_pitch, slice_pitch);
}

}  // namespace ocl_recorder
