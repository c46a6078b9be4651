#include "io/input.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>

namespace img {

// Without O_NONBLOCK, opening a pipe could wait for ever.
Input::Input(const std::string& path)
    : path_(path), descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  struct stat status {};
  if (fstat(descriptor(), &status) != 0) fail_with_errno();
  if (S_ISDIR(status.st_mode)) throw std::runtime_error("it is a folder, not a picture");
  if (!S_ISREG(status.st_mode)) throw std::runtime_error("it is not an ordinary file");
  size_ = status.st_size;
}

Input::~Input() {
  if (descriptor_ && !content_.empty()) munmap(const_cast<char*>(content_.data()), size_);
}

void Input::require(std::uint64_t offset, std::uint64_t count) const {
  if (!holds(offset, count)) throw std::runtime_error("the file is cut short");
}

void Input::read(std::uint64_t offset, std::uint64_t count, void* out) const {
  require(offset, count);
  auto* to = static_cast<char*>(out);
  if (!descriptor_) {
    content_.copy(to, count, offset);
    return;
  }
  for (std::uint64_t done = 0; done < count;) {
    const ssize_t more = pread(descriptor(), to + done, count - done, offset + done);
    if (more == 0) throw std::runtime_error("the file has changed since it was opened");
    if (more < 0 && errno != EINTR) fail_with_errno();
    if (more > 0) done += more;
  }
}

std::string Input::text(std::uint64_t offset, std::uint64_t count) const {
  require(offset, count);
  std::string found(count, '\0');
  read(offset, count, found.data());
  return found;
}

std::string Input::text_up_to(std::uint64_t offset, std::uint64_t most) const {
  return text(offset, std::min(most, size_ - offset));
}

Bytes Input::bytes() const {
  if (content_.size() != size_) {
    const void* start = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, descriptor(), 0);
    if (start == MAP_FAILED) fail_with_errno();
    content_ = {static_cast<const char*>(start), size_};
  }
  return Bytes(content_);
}

}  // namespace img
