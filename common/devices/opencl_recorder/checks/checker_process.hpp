// The program opencl-checker, which is started when it is first needed and then kept.
#pragma once

#include <ocl_checker/messages.hpp>

namespace ocl_recorder {

// The checker works on the request while the caller does something else.
void send_to_checker(ocl_checker::Request& request);

// The answer to the latest request. If the checker has ended instead, the report says why.
ocl_checker::Report checkers_report();

}  // namespace ocl_recorder
