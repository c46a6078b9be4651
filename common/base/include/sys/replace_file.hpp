// The one atomic file write. It is all in this header, so that the image library can use it without
// linking the rest of base.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <random>
#include <string>
#include <system_error>

namespace sys {

inline void write_all(int descriptor, const void* bytes, std::size_t count) {
  for (std::size_t done = 0; done < count;) {
    const ssize_t more = ::write(descriptor, static_cast<const char*>(bytes) + done, count - done);
    if (more < 0 && errno != EINTR) throw std::system_error(errno, std::generic_category());
    if (more > 0) done += more;
  }
}

// Calls `fill` with the descriptor of a new file, and then renames that file to `path`. A reader, a
// full disk or a crash sees the old content or the new, never a part. The new file is made in
// `temp_folder`, or else beside `path`, and a killed process leaves it there. Without
// `wait_for_disk`, a power cut may leave a part.
inline void replace_file(const std::filesystem::path& path, const std::function<void(int)>& fill,
                         const std::filesystem::path& temp_folder = {}, bool wait_for_disk = true) {
  const std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
  std::filesystem::create_directories(folder);
  const std::filesystem::path temp = (temp_folder.empty() ? folder : temp_folder) /
                                     ("." + std::to_string(std::random_device()()) + ".tmp");
  const int file = open(temp.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (file < 0) throw std::system_error(errno, std::generic_category());
  try {
    fill(file);
    if ((wait_for_disk && fsync(file) != 0) || std::rename(temp.c_str(), path.c_str()) != 0) {
      throw std::system_error(errno, std::generic_category());
    }
  } catch (...) {
    close(file);
    unlink(temp.c_str());
    throw;
  }
  close(file);
}

}  // namespace sys
