// Whole files, locks and scratch folders. Failures throw std::system_error naming the path.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace sys {

std::string read_file(const std::filesystem::path& path);

// Without a UTF-8 byte-order mark, and with each CRLF as LF.
std::string read_text(const std::filesystem::path& path);

// Creates missing folders, and is atomic. replace_file.hpp explains `temp_folder`.
void write_file(const std::filesystem::path& path, std::string_view content,
                const std::filesystem::path& temp_folder = {});

// Excludes other processes and threads that lock the same path, until destroyed.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& path);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

 private:
  int fd_;
};

// A new, empty folder that is removed with its contents.
class TempDir {
 public:
  explicit TempDir(const std::filesystem::path& parent = std::filesystem::temp_directory_path());
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace sys
