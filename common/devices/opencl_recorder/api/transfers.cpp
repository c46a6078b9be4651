// Reads and writes between the host and the device. The driver is always asked for a non-blocking
// copy of packed rows; Enqueue does the waiting, and Transfer the host's pitches.
#include "driver.hpp"

#include "checks/bounds.hpp"
#include "enqueue.hpp"

using namespace ocl_recorder;

namespace {

using Direction = Transfer::Direction;

constexpr size_t no_origin[] = {0, 0, 0};

// Returns the pointer for the driver.
void* prepare_transfer(Enqueue& enqueue, Direction direction, const Memory& memory,
                       const Region& on_device, const void* host, const Region& on_host) {
  if (!host) throw Refusal{CL_INVALID_VALUE, "the host pointer is null"};
  require_host_access(memory, direction == Direction::read, direction == Direction::write);
  enqueue.uses(memory, on_device, direction == Direction::write);
  return enqueue.stage(direction, static_cast<const unsigned char*>(host) + on_host.start, on_host);
}

void* prepare_range(Entry& call, Enqueue& enqueue, Direction direction, cl_mem handle,
                    size_t offset, size_t size, const void* host) {
  const Memory& buffer = use_buffer(call, handle);
  return prepare_transfer(enqueue, direction, buffer, range_in(buffer, offset, size), host,
                          {0, size});
}

void* prepare_pixels(Entry& call, Enqueue& enqueue, Direction direction, cl_mem handle,
                     const size_t* origin, const size_t* size, size_t row_pitch, size_t slice_pitch,
                     const void* host) {
  call.host_row_pitch_bytes = row_pitch;
  const Memory& image = use_image(call, handle);
  const Region on_device = pixels_in(call, image, origin, size);
  return prepare_transfer(enqueue, direction, image, on_device, host,
                          host_pixels(image, size, row_pitch, slice_pitch));
}

}  // namespace

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t size, void* host, cl_uint wait_count, const cl_event* wait_list,
                           cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    Enqueue enqueue(call, queue, wait_count, wait_list, event, blocking);
    void* staged = prepare_range(call, enqueue, Direction::read, buffer, offset, size, host);
    enqueue.submit(DRIVER(clEnqueueReadBuffer), buffer, CL_FALSE, offset, size, staged);
  });
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                            size_t size, const void* host, cl_uint wait_count,
                            const cl_event* wait_list, cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    Enqueue enqueue(call, queue, wait_count, wait_list, event, blocking);
    void* staged = prepare_range(call, enqueue, Direction::write, buffer, offset, size, host);
    enqueue.submit(DRIVER(clEnqueueWriteBuffer), buffer, CL_FALSE, offset, size, staged);
  });
}

cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem handle, cl_bool blocking,
                               const size_t* origin, const size_t* host_origin, const size_t* size,
                               size_t row_pitch, size_t slice_pitch, size_t host_row_pitch,
                               size_t host_slice_pitch, void* host, cl_uint wait_count,
                               const cl_event* wait_list, cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    call.host_row_pitch_bytes = host_row_pitch;
    Enqueue enqueue(call, queue, wait_count, wait_list, event, blocking);
    const Memory& buffer = use_buffer(call, handle);
    const Region on_device = rectangle_in(call, buffer, origin, size, row_pitch, slice_pitch);
    const Region on_host = rectangle("host", host_origin, size, host_row_pitch, host_slice_pitch);
    void* staged = prepare_transfer(enqueue, Direction::read, buffer, on_device, host, on_host);
    enqueue.submit(DRIVER(clEnqueueReadBufferRect), handle, CL_FALSE, origin, no_origin, size,
                   row_pitch, slice_pitch, 0, 0, staged);
  });
}

cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem handle, cl_bool blocking,
                                const size_t* origin, const size_t* host_origin, const size_t* size,
                                size_t row_pitch, size_t slice_pitch, size_t host_row_pitch,
                                size_t host_slice_pitch, const void* host, cl_uint wait_count,
                                const cl_event* wait_list, cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    call.host_row_pitch_bytes = host_row_pitch;
    Enqueue enqueue(call, queue, wait_count, wait_list, event, blocking);
    const Memory& buffer = use_buffer(call, handle);
    const Region on_device = rectangle_in(call, buffer, origin, size, row_pitch, slice_pitch);
    const Region on_host = rectangle("host", host_origin, size, host_row_pitch, host_slice_pitch);
    void* staged = prepare_transfer(enqueue, Direction::write, buffer, on_device, host, on_host);
    enqueue.submit(DRIVER(clEnqueueWriteBufferRect), handle, CL_FALSE, origin, no_origin, size,
                   row_pitch, slice_pitch, 0, 0, staged);
  });
}

cl_int clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                          const size_t* origin, const size_t* size, size_t row_pitch,
                          size_t slice_pitch, void* host, cl_uint wait_count,
                          const cl_event* wait_list, cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    Enqueue enqueue(call, queue, wait_count, wait_list, event, blocking);
    void* staged = prepare_pixels(call, enqueue, Direction::read, image, origin, size, row_pitch,
                                  slice_pitch, host);
    enqueue.submit(DRIVER(clEnqueueReadImage), image, CL_FALSE, origin, size, 0, 0, staged);
  });
}

cl_int clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                           const size_t* origin, const size_t* size, size_t row_pitch,
                           size_t slice_pitch, const void* host, cl_uint wait_count,
                           const cl_event* wait_list, cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    Enqueue enqueue(call, queue, wait_count, wait_list, event, blocking);
    void* staged = prepare_pixels(call, enqueue, Direction::write, image, origin, size, row_pitch,
                                  slice_pitch, host);
    enqueue.submit(DRIVER(clEnqueueWriteImage), image, CL_FALSE, origin, size, 0, 0, staged);
  });
}
