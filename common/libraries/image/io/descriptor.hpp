// An open file, and the failure of a system call.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace img {

[[noreturn]] inline void fail_with_errno() {
  throw std::runtime_error(std::generic_category().message(errno));
}

class Descriptor {
 public:
  // Takes the result of open(), and throws if that failed.
  explicit Descriptor(int number) : number_(number) {
    if (number < 0) fail_with_errno();
  }
  ~Descriptor() { close(number_); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int get() const { return number_; }

 private:
  int number_;
};

}  // namespace img
