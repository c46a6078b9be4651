// Takes rights away from this process, and from all that it starts.
#pragma once

#include <sys/types.h>

namespace supervisor {

constexpr int most_threads = 128;  // of all processes together
constexpr long long most_file_bytes = 128 << 20;

// Becomes `user`, unless that is 0. Afterwards there is no network, no tracing, and no memory that
// belongs to no process. Throws std::system_error.
void confine(uid_t user);

}  // namespace supervisor
