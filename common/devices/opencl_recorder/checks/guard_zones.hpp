// Guard zones around buffers, and what a kernel did to them.
//
// The program's buffer is a sub-buffer in the middle of a larger one, which only we can reach.
#pragma once

#include <string>
#include <sys/stack.hpp>

#include "objects/types.hpp"

namespace ocl_recorder {

// Holds `size` bytes of `content`, or of poison if that is null.
Storage make_storage(cl_context context, std::size_t size, const void* content);

// All of the storage, guards included. Empty if the device cannot give it.
Bytes snapshot(cl_command_queue queue, const Storage& storage);

// `user` reads "the kernel swap" and `argument` "argument 1 (uchar* dst)".
void report_guard_writes(const sys::Stack& launch, const std::string& user,
                         const std::string& argument, const Storage& storage, const Bytes& before,
                         const Bytes& after);

}  // namespace ocl_recorder
