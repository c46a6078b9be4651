// Turns a transfer's arguments into regions, refusing with the numbers where they do not fit.
//
// Drivers cannot be left to do this: they see guard zones and packed copies, not what the program
// asked for.
#pragma once

#include "entry.hpp"
#include "objects/transfer.hpp"
#include "objects/types.hpp"

namespace ocl_recorder {

constexpr cl_mem_flags host_access_flags =
    CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;

Memory& use_buffer(const Entry& call, cl_mem handle);
Memory& use_image(const Entry& call, cl_mem handle);

void require_no_properties(const cl_mem_properties* properties);
void require_host_pointer_flags(cl_mem_flags flags, const void* host_ptr);
void require_host_access(const Memory& memory, bool reads, bool writes);

Region range_in(const Memory& buffer, std::size_t offset, std::size_t size);

// A rectangle with origin[0] and size[0] in bytes. `side` names it in a refusal.
Region rectangle(const char* side, const std::size_t* origin, const std::size_t* size,
                 std::size_t row_pitch, std::size_t slice_pitch);
Region rectangle_in(Entry& call, const Memory& buffer, const std::size_t* origin,
                    const std::size_t* size, std::size_t row_pitch, std::size_t slice_pitch);

// Where the pixels would lie if the image had no padding.
Region pixels_in(Entry& call, const Memory& image, const std::size_t* origin,
                 const std::size_t* size);

// How `size` pixels of the image lie in host memory with these pitches.
Region host_pixels(const Memory& image, const std::size_t* size, std::size_t row_pitch,
                   std::size_t slice_pitch);

}  // namespace ocl_recorder
