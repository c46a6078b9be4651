// Turns OpenCL's status codes into exceptions that say what failed, and where.
#pragma once

#include <CL/cl.h>

#include <ocl/error_name.hpp>
#include <stdexcept>
#include <string>

// Throws ocl::Error unless its argument, a call or the status that one left, is CL_SUCCESS.
#define CL_CHECK(call_or_status) \
  ::ocl::detail::check((call_or_status), #call_or_status, __FILE__, __LINE__)

namespace ocl {

class Error : public std::runtime_error {
 public:
  // what() reads "<action> failed: <name> (<code>)", with `explanation` on the lines below.
  Error(cl_int code, const std::string& action, const std::string& explanation = "")
      : std::runtime_error(action + " failed: " + error_name(code) + " (" + std::to_string(code) +
                           ")" + (explanation.empty() ? "" : "\n" + explanation)),
        code_(code) {}

  cl_int code() const noexcept { return code_; }

 private:
  cl_int code_;
};

namespace detail {

inline void check(cl_int status, const char* call, const char* file, int line) {
  if (status == CL_SUCCESS) return;
  std::string what = call;
  if (what.find('(') == std::string::npos) what = "the OpenCL call that set `" + what + "`";
  const std::string action = std::string(file) + ":" + std::to_string(line) + ": " + what;
  if (status != platform_not_found) throw Error(status, action);
  throw Error(status, action,
              "The OpenCL loader is installed, but it found no driver. Install your GPU vendor's, "
              "or PoCL for the CPU; each registers itself with a file in /etc/OpenCL/vendors.");
}

}  // namespace detail
}  // namespace ocl
