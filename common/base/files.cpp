#include <sys/files.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <sys/replace_file.hpp>
#include <sys/text.hpp>
#include <system_error>

namespace sys {
namespace fs = std::filesystem;
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

[[noreturn]] void fail(const char* action, const fs::path& path, int error = errno) {
  throw std::system_error(error, std::generic_category(),
                          std::string("cannot ") + action + " " + path.string());
}

}  // namespace

std::string read_file(const fs::path& path) {
  const File file(std::fopen(path.c_str(), "rbe"), std::fclose);
  if (!file) fail("read", path);
  std::string content;
  char chunk[1 << 16];
  while (const auto count = std::fread(chunk, 1, sizeof chunk, file.get())) {
    content.append(chunk, count);
  }
  if (std::ferror(file.get())) fail("read", path);
  return content;
}

std::string read_text(const fs::path& path) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::string text = read_file(path);
  if (starts_with(text, byte_order_mark)) text.erase(0, byte_order_mark.size());
  return replace_all(std::move(text), "\r\n", "\n");
}

void write_file(const fs::path& path, std::string_view content, const fs::path& temp_folder) {
  try {
    replace_file(
        path, [&](int file) { write_all(file, content.data(), content.size()); }, temp_folder);
  } catch (const std::system_error& error) {
    fail("write", path, error.code().value());
  }
}

FileLock::FileLock(const fs::path& path) {
  fs::create_directories(fs::absolute(path).parent_path());
  fd_ = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (fd_ < 0) fail("lock", path);
  while (flock(fd_, LOCK_EX) != 0 && errno == EINTR) {
  }
}

FileLock::~FileLock() { close(fd_); }

TempDir::TempDir(const fs::path& parent) {
  fs::create_directories(parent);
  std::string name = parent / "workbook-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) fail("create a folder in", parent);
  path_ = name;
}

TempDir::~TempDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace sys
