// From a call stack to the line of the user's own source that is responsible.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace sys {

// Names the loaded shared object that holds the user's code. The default is the main program,
// together with the shared libraries that it loads.
void set_user_module(const std::string& path);

// The first source file of that module, or empty when unknown.
std::string user_source_file();

// The frames of a call stack that may lie in the user's code, innermost first.
struct Stack {
  // Takes microseconds and allocates nothing. A signal handler passes the interrupted address.
  static Stack here(const void* interrupted_at = nullptr);

  // The one frame that a call will return to.
  static Stack of(const void* return_address);

  // Adds the frames that led to these, where unwinding cannot reach them.
  Stack& called_from(const Stack& outer);

  bool in_user_code() const { return reaches_user_module; }

  // "FILE:LINE", or empty when unknown. The first call for a frame reads the debug information.
  std::string user_line() const;

  std::array<std::uintptr_t, 48> offsets{};  // from where the user's module is loaded
  int size = 0;
  bool reaches_user_module = false;
};

// False for the absolute path of a system header or one of ours, with or without a line number.
bool is_user_file(const std::string& place);

// The first source file that `module` was compiled from, or empty when unknown.
std::string source_file_of(const std::string& module);

// The innermost "FILE:LINE" among `offsets` into `module` that is in neither a system header nor
// one of ours.
std::string user_line(const std::string& module, const std::vector<std::uintptr_t>& offsets);

}  // namespace sys
