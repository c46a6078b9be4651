// A cufftHandle is an int, so std::unique_ptr cannot own one as it owns a stream or an event.
#pragma once

#include <cufft.h>

namespace exercise {

// Destroys a plan at the end of the scope, even when an exception ends it.
class PlanOwner {
 public:
  explicit PlanOwner(cufftHandle plan) : plan_(plan) {}
  ~PlanOwner() { cufftDestroy(plan_); }
  PlanOwner(const PlanOwner&) = delete;
  PlanOwner& operator=(const PlanOwner&) = delete;

 private:
  cufftHandle plan_;
};

}  // namespace exercise
