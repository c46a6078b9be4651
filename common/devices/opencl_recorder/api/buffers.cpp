// Making buffers, and asking about memory objects.
#include "driver.hpp"

#include "checks/bounds.hpp"
#include "checks/checks.hpp"
#include "objects/query.hpp"
#include "objects/registry.hpp"

using namespace ocl_recorder;

namespace {

constexpr cl_mem_flags host_pointer_flags =
    CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR;
constexpr cl_mem_flags kernel_access_flags =
    CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;

Memory& track_sub_buffer(Entry& call, const Storage& storage, cl_mem_flags flags, size_t offset,
                         size_t size) {
  const cl_buffer_region part{storage.guard_before + offset, size};
  cl_mem handle = make(DRIVER(clCreateSubBuffer), storage.handle, flags & ~host_pointer_flags,
                       CL_BUFFER_CREATE_TYPE_REGION, &part);
  auto& buffer = track<Memory>(call, handle);
  buffer.noun = "buffer";
  buffer.flags = flags;
  buffer.size = size;
  buffer.storage = storage;
  buffer.offset = offset;
  buffer.holds.push_back(storage.handle);
  return buffer;
}

void note_buffer_request(Entry& call, cl_mem_flags flags, size_t size) {
  call.flags = flags;
  call.bytes = size;
  call.memory_type = CL_MEM_OBJECT_BUFFER;
}

cl_mem make_buffer(Entry& call, cl_context context, cl_mem_flags flags, size_t size,
                   void* host_ptr) {
  note_buffer_request(call, flags, size);
  use<Context>(call, context);
  require_host_pointer_flags(flags, host_ptr);
  const Storage storage = make_storage(context, size, host_ptr);
  try {
    Memory& buffer = track_sub_buffer(call, storage, flags, 0, size);
    buffer.device_bytes = storage.guard_before + size + storage.guard_after;
    if (!host_ptr) buffer.written = std::make_shared<Bytes>(size);
    if (flags & CL_MEM_USE_HOST_PTR) buffer.host_ptr = static_cast<unsigned char*>(host_ptr);
    return static_cast<cl_mem>(buffer.handle);
  } catch (const Refusal&) {
    DRIVER(clReleaseMemObject)(storage.handle);
    throw;
  }
}

cl_mem_flags inherit_flags(cl_mem_flags own, cl_mem_flags parents) {
  const cl_mem_flags limit = parents & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY);
  if ((own & host_pointer_flags) || (limit && (own & kernel_access_flags & ~limit))) {
    throw Refusal{CL_INVALID_VALUE,
                  "a sub-buffer takes no ..._HOST_PTR flag, and no access that its buffer lacks"};
  }
  for (const cl_mem_flags group : {host_pointer_flags, kernel_access_flags, host_access_flags}) {
    if (!(own & group)) own |= parents & group;
  }
  return own;
}

}  // namespace

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host_ptr,
                      cl_int* status) {
  return enter(__func__, status,
               [&](Entry& call) { return make_buffer(call, context, flags, size, host_ptr); });
}

cl_mem clCreateBufferWithProperties(cl_context context, const cl_mem_properties* properties,
                                    cl_mem_flags flags, size_t size, void* host_ptr,
                                    cl_int* status) {
  return enter(__func__, status, [&](Entry& call) {
    require_no_properties(properties);
    return make_buffer(call, context, flags, size, host_ptr);
  });
}

// The driver allows no sub-buffer of a sub-buffer, so this one too is cut from the storage.
cl_mem clCreateSubBuffer(cl_mem handle, cl_mem_flags flags, cl_buffer_create_type type,
                         const void* info, cl_int* status) {
  return enter(__func__, status, [&](Entry& call) {
    const Memory& parent = use_buffer(call, handle);
    if (parent.parent) throw Refusal{CL_INVALID_MEM_OBJECT, "the buffer is itself a sub-buffer"};
    if (type != CL_BUFFER_CREATE_TYPE_REGION || !info) {
      throw Refusal{CL_INVALID_VALUE, "pass CL_BUFFER_CREATE_TYPE_REGION and a cl_buffer_region"};
    }
    const auto [offset, size] = *static_cast<const cl_buffer_region*>(info);
    note_buffer_request(call, flags, size);
    call.memory.push_back(handle);
    if (size == 0) throw Refusal{CL_INVALID_BUFFER_SIZE, "the size is 0 bytes"};
    range_in(parent, offset, size);

    Memory& part =
        track_sub_buffer(call, parent.storage, inherit_flags(flags, parent.flags), offset, size);
    part.parent = std::static_pointer_cast<Memory>(find_object(handle));
    part.written = parent.written;
    if (parent.host_ptr) part.host_ptr = parent.host_ptr + offset;
    part.holds.push_back(handle);
    for (cl_mem held : part.holds) DRIVER(clRetainMemObject)(held);
    return static_cast<cl_mem>(part.handle);
  });
}

cl_int clGetMemObjectInfo(cl_mem handle, cl_mem_info name, size_t size, void* value,
                          size_t* size_out) {
  return enter(__func__, [&](Entry& call) {
    const auto& memory = use<Memory>(call, handle);
    const Reply reply{size, value, size_out};
    if (name == CL_MEM_FLAGS) return reply.give(memory.flags);
    if (name == CL_MEM_HOST_PTR) return reply.give(memory.host_ptr);
    if (name == CL_MEM_OFFSET) return reply.give(memory.offset);
    if (name == CL_MEM_ASSOCIATED_MEMOBJECT && memory.is_buffer()) {
      reply.give(memory.parent ? memory.parent->handle : nullptr);
      return note_returned_handle(name, reply);
    }
    answer_query(memory, DRIVER(clGetMemObjectInfo), handle, name, reply);
  });
}

cl_int clSetMemObjectDestructorCallback(cl_mem memory, void(CL_CALLBACK* notify)(cl_mem, void*),
                                        void* user_data) {
  return enter(__func__, [&](Entry& call) {
    use<Memory>(call, memory).has_destructor = true;
    require_success(DRIVER(clSetMemObjectDestructorCallback)(memory, notify, user_data));
  });
}
