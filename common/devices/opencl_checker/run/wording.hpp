// The CPU device speaks of threads, blocks and shared memory. Here its findings get OpenCL's words.
#pragma once

#include <ocl_checker/messages.hpp>
#include <optional>

namespace ocl_checker {

// "the buffer rows", for Request::memory[index].
std::string describe_memory(const Request& request, std::size_t index);

// `request` has the local size with which the kernel ran.
sys::Finding in_opencl_words(sys::Finding finding, const Request& request);

// If the finding is a race that `flag` would prevent, the finding for the barrier that lacks it.
std::optional<sys::Finding> as_missing_flag(const sys::Finding& finding, unsigned flag,
                                            const std::string& barrier_place);

// A line for a launch that left the local size to the driver.
std::string about_open_size(const Request& request);

}  // namespace ocl_checker
