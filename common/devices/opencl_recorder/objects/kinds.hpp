// How the kinds of OpenCL object differ in their names, errors and reference counting.
#pragma once

#include "types.hpp"

namespace ocl_recorder {

struct KindTraits {
  const char* noun;
  cl_int invalid;
  const char* release_function;
};

const KindTraits& traits_of(Kind kind);

cl_int driver_retain(const Object& object);
cl_int driver_release(const Object& object);

}  // namespace ocl_recorder
