#include <unistd.h>

#include <cstdlib>
#include <string_view>
#include <sys/terminal.hpp>

namespace sys {
namespace {

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

bool takes_escapes(int fd) { return isatty(fd) != 0 && variable("TERM") != "dumb"; }

bool takes_colour() { return takes_escapes(STDOUT_FILENO) && variable("NO_COLOR").empty(); }

}  // namespace sys
