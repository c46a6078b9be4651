// Which handles are alive, and who holds them.
#pragma once

#include <memory>

#include "entry.hpp"
#include "types.hpp"

namespace ocl_recorder {

// Null for a handle that was never given out. A released object is still found.
std::shared_ptr<Object> find_object(const void* handle);

void add_object(Entry& call, const std::shared_ptr<Object>& object, Kind kind, void* handle);

// Starts the record of an object that `call` has made.
template <class T>
T& track(Entry& call, void* handle) {
  const auto object = std::make_shared<T>();
  add_object(call, object, T::type, handle);
  return *object;
}

// These refuse a handle that is null, unknown or released, before the driver can crash on it.
Object& use_object(const Entry& call, Kind kind, const void* handle);
cl_int retain(Kind kind, void* handle);
cl_int release(Kind kind, void* handle);

template <class T>
T& use(const Entry& call, const void* handle) {
  return static_cast<T&>(use_object(call, T::type, handle));
}

// Gives up one reference in the driver, and leaves the record as it is.
cl_int driver_release(const Object& object);

// Whether anything made in that trial or since is still held.
bool anything_alive_since(int trial_number);

void exempt_existing_from_leak_check();
void report_leaks();

}  // namespace ocl_recorder
