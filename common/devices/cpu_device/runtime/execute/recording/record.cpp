#include "record.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <sys/text.hpp>

namespace cpu_device::detail {
namespace {

std::FILE* recording_file = nullptr;

[[noreturn]] void fail_to_record() {
  std::fprintf(stderr, "cpu device: cannot write the recording: %s\n", std::strerror(errno));
  _exit(2);
}

}  // namespace

void open_recording(const char* path) {
  recording_file = std::fopen(path, "ae");
  if (recording_file == nullptr) fail_to_record();
}

Record& Record::add(const char* name, double value) {
  return add_json(name, fmt::format("{}", value));
}

Record& Record::add(const char* name, dim3 size) {
  return add_json(name, fmt::format("[{},{},{}]", size.x, size.y, size.z));
}

Record& Record::add_list(const char* name, const std::vector<std::string>& elements) {
  return add_json(name, "[" + sys::join(elements, ",") + "]");
}

Record& Record::add_json(const char* name, const std::string& value) {
  fields_ += fmt::format("{}\"{}\":{}", fields_.empty() ? "" : ",", name, value);
  return *this;
}

// A path need not be UTF-8, as JSON must be. So each byte past ASCII is written as the character of
// its number, and the reader turns those back into bytes.
std::string Record::quoted(std::string_view text) {
  std::string result = "\"";
  for (const unsigned char byte : text) {
    const bool is_plain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
    result += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("\\u{:04x}", byte);
  }
  return result + '"';
}

void Record::write() const {
  if (std::fprintf(recording_file, "%s\n", json().c_str()) < 0 || std::fflush(recording_file) != 0)
    fail_to_record();
}

}  // namespace cpu_device::detail
