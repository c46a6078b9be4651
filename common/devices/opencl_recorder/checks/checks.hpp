// What the exported functions call to look for mistakes. Each file of this folder says how it
// works.
#pragma once

#include <string>
#include <vector>

#include "objects/timeline.hpp"

namespace ocl_recorder {

// Parameters that the driver will not describe take anything.
std::vector<Parameter> parameters_of(cl_kernel kernel);

// Refuses what does not fit. Returns the memory object or sampler in `value`, if there is one.
std::shared_ptr<Object> check_argument(const Entry& call, const Parameter& parameter,
                                       std::size_t size, const void* value);

// A buffer between guard zones. It holds `size` bytes of `content`, or of poison if that is null.
Storage make_storage(cl_context context, std::size_t size, const void* content);

// All of the storage, guards included. Empty if the device cannot give it.
Bytes snapshot(cl_command_queue queue, const Storage& storage);

// `user` reads "the kernel swap" and `argument` "argument 1 (uchar* dst)".
void report_guard_writes(const sys::Stack& launch, const std::string& user,
                         const std::string& argument, const Storage& storage, const Bytes& before,
                         const Bytes& after);

// Compares a command that is about to join the pending ones with each of them.
void report_races(const Command& command);

// A compiler's log. PoCL names a file in its cache and quotes nothing. Such entries get the line of
// the program's source instead. Other compilers' logs are left as they are.
std::string readable_log(cl_program program, cl_device_id device);

// Of all the program's devices.
std::string readable_logs(cl_program program);

// Keeps the log of a build that succeeded for build_warnings(), if it warns of anything.
void note_warnings(const Entry& call, cl_program program);

}  // namespace ocl_recorder
