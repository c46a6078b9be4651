// Mapping and unmapping.
#include "driver.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checks/bounds.hpp"
#include "enqueue.hpp"
#include "objects/mappings.hpp"
#include "objects/registry.hpp"
#include "trial.hpp"

using namespace ocl_recorder;

namespace {

// Never the row's own length, so that code which ignores the pitch fails at every width.
size_t padded_pitch(size_t row_bytes) {
  constexpr size_t alignment = 64;
  return (row_bytes / alignment + 1) * alignment;
}

Mapping plan_mapping(Entry& call, Enqueue& enqueue, const Memory& memory, const Region& on_device) {
  const bool writes = call.map_flags != CL_MAP_READ;
  require_host_access(memory, call.map_flags & CL_MAP_READ, writes);
  enqueue.uses(memory, on_device, writes);
  Mapping mapping;
  mapping.memory_serial = memory.serial;
  mapping.access = access_to(memory, on_device, writes);
  mapping.stack = call.stack;
  mapping.trial_number = trial().number;
  return mapping;
}

// A map's function returns a pointer, and so does not have the shape that Enqueue::start calls.
template <class Function, class... Args>
void* start_map(Enqueue& enqueue, Function function, Args... args) {
  void* pointer = nullptr;
  const auto returning_status = [&](auto... all) {
    cl_int status = CL_SUCCESS;
    pointer = function(all..., &status);
    return status;
  };
  enqueue.started(enqueue.start(returning_status, args...));
  return pointer;
}

void* open_mapping(const Entry& call, Enqueue& enqueue, Mapping mapping) {
  if (!mapping.pointer) {
    mapping.copy = Bytes(mapping.region.row_offset(mapping.region.all_rows() - 1) +
                             std::max(mapping.region.row_pitch, mapping.region.row_bytes),
                         poison);
    mapping.pointer = mapping.copy.data();
  }
  enqueue.stage(Transfer::Direction::map, mapping.pointer, mapping.region);
  Transfer& transfer = *enqueue.command.transfer;
  mapping.region = transfer.region;
  if (!(call.map_flags & CL_MAP_WRITE_INVALIDATE_REGION)) {
    transfer.mapped = mapping.driver_pointer;
    transfer.mapped_region = mapping.driver_region;
  }
  mapping.command = enqueue.commit();
  return open_mappings().emplace_back(std::move(mapping)).pointer;
}

}  // namespace

void* clEnqueueMapBuffer(cl_command_queue queue, cl_mem handle, cl_bool blocking,
                         cl_map_flags flags, size_t offset, size_t size, cl_uint wait_count,
                         const cl_event* wait_list, cl_event* event, cl_int* status) {
  return enter(__func__, status, [&](Entry& call) {
    call.map_flags = flags;
    Enqueue enqueue(call, queue, wait_count, wait_list, event, blocking);
    const Memory& buffer = use_buffer(call, handle);
    Mapping mapping = plan_mapping(call, enqueue, buffer, range_in(buffer, offset, size));
    mapping.region = mapping.driver_region = {0, size};
    if (buffer.host_ptr) mapping.pointer = buffer.host_ptr + offset;
    mapping.driver_pointer =
        start_map(enqueue, DRIVER(clEnqueueMapBuffer), handle, CL_FALSE, flags, offset, size);
    return open_mapping(call, enqueue, std::move(mapping));
  });
}

void* clEnqueueMapImage(cl_command_queue queue, cl_mem handle, cl_bool blocking, cl_map_flags flags,
                        const size_t* origin, const size_t* size, size_t* row_pitch_out,
                        size_t* slice_pitch_out, cl_uint wait_count, const cl_event* wait_list,
                        cl_event* event, cl_int* status) {
  return enter(__func__, status, [&](Entry& call) {
    call.map_flags = flags;
    Enqueue enqueue(call, queue, wait_count, wait_list, event, blocking);
    const Memory& image = use_image(call, handle);
    const bool is_1d_array = image.memory_type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    const bool has_slices = is_1d_array || image.memory_type == CL_MEM_OBJECT_IMAGE2D_ARRAY ||
                            image.memory_type == CL_MEM_OBJECT_IMAGE3D;
    if (!row_pitch_out || (has_slices && !slice_pitch_out)) {
      throw Refusal{CL_INVALID_VALUE,
                    "the driver chooses the pitch, and needs somewhere to put it"};
    }
    Mapping mapping = plan_mapping(call, enqueue, image, pixels_in(call, image, origin, size));
    if (image.host_ptr) {
      const Region& layout = image.host_layout;
      mapping.pointer = image.host_ptr + origin[2] * layout.slice_pitch +
                        origin[1] * layout.row_pitch + origin[0] * image.pixel_bytes;
      mapping.region =
          host_pixels(image, size, layout.row_pitch, is_1d_array ? 0 : layout.slice_pitch);
    } else {
      mapping.region = host_pixels(image, size, padded_pitch(size[0] * image.pixel_bytes), 0);
    }

    size_t row_pitch = 0;
    size_t slice_pitch = 0;
    mapping.driver_pointer = start_map(enqueue, DRIVER(clEnqueueMapImage), handle, CL_FALSE, flags,
                                       origin, size, &row_pitch, &slice_pitch);
    mapping.driver_region = host_pixels(image, size, row_pitch, has_slices ? slice_pitch : 0);

    *row_pitch_out = call.host_row_pitch_bytes = mapping.region.row_pitch;
    const size_t slice_step = is_1d_array ? mapping.region.row_pitch : mapping.region.slice_pitch;
    if (slice_pitch_out) *slice_pitch_out = has_slices ? slice_step : 0;
    return open_mapping(call, enqueue, std::move(mapping));
  });
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem handle, void* pointer,
                               cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    Enqueue enqueue(call, queue, wait_count, wait_list, event);
    const auto& memory = use<Memory>(call, handle);
    call.memory.push_back(handle);
    const auto mapping =
        std::find_if(open_mappings().begin(), open_mappings().end(), [&](const Mapping& open) {
          return open.memory_serial == memory.serial && open.pointer == pointer;
        });
    if (mapping == open_mappings().end()) {
      throw Refusal{CL_INVALID_VALUE,
                    fmt::format("the pointer is not one that mapping this {} returned, or it has "
                                "been unmapped already",
                                memory.noun)};
    }
    call.bytes = mapping->region.bytes();
    if (mapping->access.writes) enqueue.command.accesses.push_back(mapping->access);
    write_back(*mapping, enqueue.command);
    enqueue.started(
        enqueue.start(DRIVER(clEnqueueUnmapMemObject), handle, mapping->driver_pointer));
    close_mapping(mapping, call.stack);
    enqueue.commit();
  });
}
