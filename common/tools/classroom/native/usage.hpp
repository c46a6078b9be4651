// What the confined processes are using.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <vector>

namespace supervisor {

struct Usage {
  std::vector<pid_t> processes;
  int threads = 0;
  long long memory_bytes = 0;  // resident or swapped, without files such as shared libraries
};

// The processes of `user`; or if that is 0, all but this one.
Usage measure_usage(uid_t user);

bool is_too_full(const std::filesystem::path& folder);

}  // namespace supervisor
