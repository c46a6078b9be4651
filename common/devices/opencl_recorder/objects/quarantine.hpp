// Released objects that the driver has not been told of yet.
//
// A driver soon gives a freed object's address to a new one, and a stale handle then works by
// chance. Holding the last reference back until the trial ends makes it fail every time.
#pragma once

#include <memory>
#include <string>

#include "types.hpp"

namespace ocl_recorder {

void quarantine(const std::shared_ptr<Object>& object);

// A program cannot be built again while it has kernels.
void free_quarantined_kernels();

void empty_quarantine();

// Every trial makes the same context and builds the same source, and both are slow. So a context or
// program that an earlier trial has finished with is handed out again, to a request with the same
// key. Returns its old record, which owns one reference in the driver, or null.
std::shared_ptr<Object> take_reusable(Kind kind, const std::string& reuse_key);

}  // namespace ocl_recorder
