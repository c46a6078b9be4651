// A file that is open for reading, or bytes that stand in for one. Every access is checked.
#pragma once

#include "io/bytes.hpp"
#include "io/descriptor.hpp"

#include <optional>
#include <string>

namespace img {

class Input {
 public:
  explicit Input(const std::string& path);
  explicit Input(Bytes memory) : size_(memory.size()), content_(memory.text()) {}
  ~Input();
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;

  const std::string& path() const { return path_; }
  int descriptor() const { return descriptor_ ? descriptor_->get() : -1; }
  std::uint64_t size() const { return size_; }

  bool holds(std::uint64_t offset, std::uint64_t count) const {
    return offset <= size_ && count <= size_ - offset;
  }
  void require(std::uint64_t offset, std::uint64_t count) const;

  // These take neither memory nor address space for the rest of the file.
  void read(std::uint64_t offset, std::uint64_t count, void* out) const;
  std::string text(std::uint64_t offset, std::uint64_t count) const;
  std::string text_up_to(std::uint64_t offset, std::uint64_t most) const;

  // The whole file, which is mapped into memory on the first call.
  Bytes bytes() const;

 private:
  std::string path_;
  std::optional<Descriptor> descriptor_;
  std::uint64_t size_ = 0;
  mutable std::string_view content_;
};

}  // namespace img
