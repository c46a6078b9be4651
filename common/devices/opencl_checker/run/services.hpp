// What the built-in functions leave to the checker: see Service, in built_ins/interface.hpp.
#pragma once

#include <map>

#include "arguments.hpp"
#include "execute/lane_functions.hpp"

namespace ocl_checker {

// Serves the kernel that runs while it exists.
class Services {
 public:
  // Before any kernel is loaded.
  static void install();

  explicit Services(const DeviceArguments& arguments);
  Services(const Services&) = delete;
  Services& operator=(const Services&) = delete;

  const std::string& printed() const { return printed_; }

 private:
  Colour serve(opencl::Service service, const cpu_device::detail::Bits* in);

  const DeviceArguments& arguments_;
  std::map<int, std::vector<std::uint64_t>> values_to_print_;  // by work-item
  std::string printed_;
};

}  // namespace ocl_checker
