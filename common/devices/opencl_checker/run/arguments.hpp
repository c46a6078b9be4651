// A launch's arguments, on the CPU device.
#pragma once

#include <deque>
#include <ocl_checker/messages.hpp>

#include "execute/launch.hpp"
#include "images.hpp"
#include "state/arena.hpp"

namespace ocl_checker {

// Gives each buffer and image an allocation of its exact size, until it is destroyed.
class DeviceArguments {
 public:
  explicit DeviceArguments(const Request& request);
  ~DeviceArguments();
  DeviceArguments(const DeviceArguments&) = delete;
  DeviceArguments& operator=(const DeviceArguments&) = delete;

  // Laid out as the kernel's parameters.
  std::vector<std::byte> parameters_for(const cpu_device::detail::Kernel& kernel);

  // An image's parameter holds the number of its argument.
  Image image(std::size_t argument) const;

  std::vector<Memory> memory_now() const;

 private:
  std::uintptr_t local_memory_for(std::size_t argument);

  const Request& request_;
  std::vector<cpu_device::detail::Allocation*> allocations_;  // as Request::memory
  std::deque<std::string> names_;
};

}  // namespace ocl_checker
