#include "query.hpp"

#include <fmt/core.h>

#include <cstring>

namespace ocl_recorder {

void Reply::require_room(std::size_t size_bytes) const {
  if (!value || capacity_bytes >= size_bytes) return;
  throw Refusal{CL_INVALID_VALUE,
                fmt::format("the answer takes {} bytes and there is room for {}, so nothing was "
                            "written; ask for the size first",
                            size_bytes, capacity_bytes)};
}

void Reply::give_bytes(const void* data, std::size_t size_bytes) const {
  require_room(size_bytes);
  if (value) std::memcpy(value, data, size_bytes);
  if (size_out) *size_out = size_bytes;
}

bool asks_for_reference_count(cl_uint name) {
  return name == CL_CONTEXT_REFERENCE_COUNT || name == CL_QUEUE_REFERENCE_COUNT ||
         name == CL_MEM_REFERENCE_COUNT || name == CL_SAMPLER_REFERENCE_COUNT ||
         name == CL_PROGRAM_REFERENCE_COUNT || name == CL_KERNEL_REFERENCE_COUNT ||
         name == CL_EVENT_REFERENCE_COUNT;
}

void note_returned_handle(cl_uint name, const Reply& reply) {
  const bool gives_handle = name == CL_QUEUE_CONTEXT || name == CL_MEM_CONTEXT ||
                            name == CL_SAMPLER_CONTEXT || name == CL_PROGRAM_CONTEXT ||
                            name == CL_KERNEL_CONTEXT || name == CL_EVENT_CONTEXT ||
                            name == CL_KERNEL_PROGRAM || name == CL_EVENT_COMMAND_QUEUE ||
                            name == CL_MEM_ASSOCIATED_MEMOBJECT || name == CL_IMAGE_BUFFER;
  if (!gives_handle || !reply.value) return;
  const auto object = find_object(*static_cast<void**>(reply.value));
  if (object) object->returned_by_query = true;
}

}  // namespace ocl_recorder
