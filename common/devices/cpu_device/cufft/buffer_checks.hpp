// The mistakes in an execution's buffers that cuFFT lets pass.
#pragma once

#include "buffer.hpp"
#include "plans.hpp"

namespace cpu_device::detail {

// Each returns false if the work would fault.
bool check_pointer(const Buffer& buffer);
bool check_work_area(const Plan& plan, const Footprint& data);

// Returns whether the layout lies among the allocation's pixels.
bool check_bounds(const Plan& plan, const Buffer& buffer, const Ranges& used);

// Returns whether all of it has been.
bool check_written(const Buffer& input, const Ranges& used);
void check_overlap(const Buffer& input, const Buffer& output, const Footprint& used);

}  // namespace cpu_device::detail
