// For tests of OpenCL exercises. The recorder sees every call, on every device.
#pragma once

#include <harness/harness.hpp>
#include <ocl/session.hpp>
#include <ocl_recorder/recorder.hpp>

namespace harness {

// Inside a trial: makes the answer's `nth` call of `function` fail. `call` must then throw an
// ocl::Error with that call's status.
void require_failure_thrown(const std::string& function, const std::function<void()>& call,
                            int nth = 1);

// One trial in which `call` succeeds, and then one for each OpenCL call that the answer made in it,
// in which that call fails. Each failure must be thrown, and leave nothing unreleased.
void require_every_failure_thrown(const std::function<void()>& call);

}  // namespace harness

namespace harness::detail {

bool observe_opencl();
inline const bool opencl_is_observed = observe_opencl();

}  // namespace harness::detail
