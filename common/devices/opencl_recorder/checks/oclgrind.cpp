// Running on Oclgrind's simulated device. The runner sets that up, and reads Oclgrind's log.
#include "checks.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

namespace ocl_recorder {

const char* oclgrind_runtime() { return std::getenv("WORKBOOK_OCLGRIND_RUNTIME"); }

std::array<std::size_t, 3> local_size_for_oclgrind(std::size_t global_width) {
  std::size_t width = 64;
  while (global_width % width != 0) --width;
  return {width, 1, 1};
}

void exit_if_oclgrind_logged() {
  const char* log = std::getenv("OCLGRIND_LOG");
  struct stat file {};
  if (oclgrind_runtime() && log && stat(log, &file) == 0 && file.st_size > 0) _exit(1);
}

}  // namespace ocl_recorder
