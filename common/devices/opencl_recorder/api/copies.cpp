// Copies and fills that stay on the device.
#include "driver.hpp"

#include "checks/bounds.hpp"
#include "enqueue.hpp"
#include "objects/query.hpp"
#include "objects/registry.hpp"

using namespace ocl_recorder;

namespace {

// PoCL 3.1 crashes on a rectangular copy to or from a sub-buffer, so those name the whole storage.
size_t offset_in_storage(const Memory& buffer, size_t offset) {
  return buffer.storage.guard_before + buffer.offset + offset;
}

bool is_pocl(cl_command_queue queue) {
  const auto device = get_info<cl_device_id>(DRIVER(clGetCommandQueueInfo), queue, CL_QUEUE_DEVICE);
  const auto platform =
      get_info<cl_platform_id>(DRIVER(clGetDeviceInfo), device, CL_DEVICE_PLATFORM);
  return get_info_text(DRIVER(clGetPlatformInfo), platform, CL_PLATFORM_NAME) ==
         "Portable Computing Language";
}

struct CopySide {
  cl_mem handle;
  std::array<size_t, 3> origin;
};

// Other drivers keep the sub-buffer: they may not take an origin that is beyond the row pitch.
CopySide copy_side(cl_command_queue queue, const Memory& buffer, const size_t* origin) {
  if (!is_pocl(queue))
    return {static_cast<cl_mem>(buffer.handle), {origin[0], origin[1], origin[2]}};
  return {buffer.storage.handle, {offset_in_storage(buffer, origin[0]), origin[1], origin[2]}};
}

}  // namespace

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem source, cl_mem target,
                           size_t source_offset, size_t target_offset, size_t size,
                           cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    Enqueue enqueue(call, queue, wait_count, wait_list, event);
    const Memory& from = use_buffer(call, source);
    const Memory& to = use_buffer(call, target);
    enqueue.reads(from, range_in(from, source_offset, size));
    enqueue.writes(to, range_in(to, target_offset, size));
    enqueue.submit(DRIVER(clEnqueueCopyBuffer), source, target, source_offset, target_offset, size);
  });
}

cl_int clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem source, cl_mem target,
                               const size_t* source_origin, const size_t* target_origin,
                               const size_t* size, size_t source_row_pitch,
                               size_t source_slice_pitch, size_t target_row_pitch,
                               size_t target_slice_pitch, cl_uint wait_count,
                               const cl_event* wait_list, cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    Enqueue enqueue(call, queue, wait_count, wait_list, event);
    const Memory& from = use_buffer(call, source);
    const Memory& to = use_buffer(call, target);
    enqueue.reads(
        from, rectangle_in(call, from, source_origin, size, source_row_pitch, source_slice_pitch));
    enqueue.writes(
        to, rectangle_in(call, to, target_origin, size, target_row_pitch, target_slice_pitch));
    const CopySide in = copy_side(queue, from, source_origin);
    const CopySide out = copy_side(queue, to, target_origin);
    enqueue.submit(DRIVER(clEnqueueCopyBufferRect), in.handle, out.handle, in.origin.data(),
                   out.origin.data(), size, source_row_pitch, source_slice_pitch, target_row_pitch,
                   target_slice_pitch);
  });
}

cl_int clEnqueueCopyImage(cl_command_queue queue, cl_mem source, cl_mem target,
                          const size_t* source_origin, const size_t* target_origin,
                          const size_t* size, cl_uint wait_count, const cl_event* wait_list,
                          cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    Enqueue enqueue(call, queue, wait_count, wait_list, event);
    const Memory& from = use_image(call, source);
    const Memory& to = use_image(call, target);
    enqueue.reads(from, pixels_in(call, from, source_origin, size));
    enqueue.writes(to, pixels_in(call, to, target_origin, size));
    enqueue.submit(DRIVER(clEnqueueCopyImage), source, target, source_origin, target_origin, size);
  });
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem source, cl_mem target,
                                  const size_t* origin, const size_t* size, size_t offset,
                                  cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    Enqueue enqueue(call, queue, wait_count, wait_list, event);
    const Memory& from = use_image(call, source);
    const Memory& to = use_buffer(call, target);
    const Region pixels = pixels_in(call, from, origin, size);
    enqueue.reads(from, pixels);
    enqueue.writes(to, range_in(to, offset, pixels.bytes()));
    enqueue.submit(DRIVER(clEnqueueCopyImageToBuffer), source, to.storage.handle, origin, size,
                   offset_in_storage(to, offset));
  });
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem source, cl_mem target,
                                  size_t offset, const size_t* origin, const size_t* size,
                                  cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    Enqueue enqueue(call, queue, wait_count, wait_list, event);
    const Memory& from = use_buffer(call, source);
    const Memory& to = use_image(call, target);
    const Region pixels = pixels_in(call, to, origin, size);
    enqueue.reads(from, range_in(from, offset, pixels.bytes()));
    enqueue.writes(to, pixels);
    enqueue.submit(DRIVER(clEnqueueCopyBufferToImage), from.storage.handle, target,
                   offset_in_storage(from, offset), origin, size);
  });
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem handle, const void* pattern,
                           size_t pattern_size, size_t offset, size_t size, cl_uint wait_count,
                           const cl_event* wait_list, cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    Enqueue enqueue(call, queue, wait_count, wait_list, event);
    const Memory& buffer = use_buffer(call, handle);
    enqueue.writes(buffer, range_in(buffer, offset, size));
    enqueue.submit(DRIVER(clEnqueueFillBuffer), handle, pattern, pattern_size, offset, size);
  });
}

cl_int clEnqueueFillImage(cl_command_queue queue, cl_mem handle, const void* colour,
                          const size_t* origin, const size_t* size, cl_uint wait_count,
                          const cl_event* wait_list, cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    Enqueue enqueue(call, queue, wait_count, wait_list, event);
    const Memory& image = use_image(call, handle);
    enqueue.writes(image, pixels_in(call, image, origin, size));
    enqueue.submit(DRIVER(clEnqueueFillImage), handle, colour, origin, size);
  });
}

cl_int clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint count, const cl_mem* objects,
                                  cl_mem_migration_flags flags, cl_uint wait_count,
                                  const cl_event* wait_list, cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    Enqueue enqueue(call, queue, wait_count, wait_list, event);
    for (cl_uint i = 0; objects && i < count; ++i) use<Memory>(call, objects[i]);
    enqueue.submit(DRIVER(clEnqueueMigrateMemObjects), count, objects, flags);
  });
}
