// A reader or a full disk sees the old file or the new one, never a part. Neither does a power cut
// cost the old file, which is replaced only once the new one is on the disk.
#include "io/descriptor.hpp"
#include "io/encoder.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <cstdio>
#include <filesystem>
#include <random>

namespace img {
namespace {

namespace fs = std::filesystem;

void fill_and_move(const std::string& path, const std::function<void(int)>& fill) {
  // Through a link, it is the file at the far end that is replaced.
  const fs::path target = fs::weakly_canonical(fs::absolute(path));
  struct stat older {};
  const bool replacing = stat(target.c_str(), &older) == 0;
  if (replacing) {
    if (S_ISDIR(older.st_mode)) throw std::runtime_error("it is a folder");
    if (!S_ISREG(older.st_mode)) throw std::runtime_error("it is not an ordinary file");
    if (access(target.c_str(), W_OK) != 0) fail_with_errno();
  }
  fs::create_directories(target.parent_path());

  const fs::path draft =
      target.parent_path() / (".picture-" + std::to_string(std::random_device()()) + ".tmp");
  const Descriptor file(open(draft.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  try {
    // Some file systems have no permissions to keep.
    if (replacing) fchmod(file.get(), older.st_mode & 0777);
    fill(file.get());
    if ((replacing && fsync(file.get()) != 0) || std::rename(draft.c_str(), target.c_str()) != 0) {
      fail_with_errno();
    }
  } catch (...) {
    unlink(draft.c_str());
    throw;
  }
}

}  // namespace

Sink sink_to(int descriptor) {
  return [descriptor](const void* bytes, std::size_t count) {
    for (std::size_t done = 0; done < count;) {
      const ssize_t more =
          ::write(descriptor, static_cast<const char*>(bytes) + done, count - done);
      if (more < 0 && errno != EINTR) fail_with_errno();
      if (more > 0) done += more;
    }
  };
}

void replace_file(const std::string& path, const std::function<void(int)>& fill) {
  const std::string failure = "cannot write " + path + ": ";
  try {
    fill_and_move(path, fill);
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(failure + error.what());
  } catch (const std::system_error& error) {
    throw std::runtime_error(failure + error.code().message());
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(failure + error.what());
  }
}

}  // namespace img
