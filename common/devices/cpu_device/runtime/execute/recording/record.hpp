// One line of a recording, or an object inside one.
#pragma once

#include <vector_types.h>

#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace cpu_device::detail {

class Record {
 public:
  Record() = default;
  explicit Record(std::string_view kind) { add("record", kind); }

  template <typename Number, typename = std::enable_if_t<std::is_integral_v<Number>>>
  Record& add(const char* name, Number value) {
    return add_json(name, std::to_string(value));
  }
  Record& add(const char* name, double value);
  Record& add(const char* name, std::string_view text) { return add_json(name, quoted(text)); }
  Record& add(const char* name, dim3 size);
  Record& add(const char* name, const Record& object) { return add_json(name, object.json()); }
  Record& add_flag(const char* name, bool value) {
    return add_json(name, value ? "true" : "false");
  }
  // Each element is JSON already.
  Record& add_list(const char* name, const std::vector<std::string>& elements);

  std::string json() const { return "{" + fields_ + "}"; }
  void write() const;

  static std::string quoted(std::string_view text);

 private:
  Record& add_json(const char* name, const std::string& value);

  std::string fields_;
};

// Ends the program with a message if the file cannot be written.
void open_recording(const char* path);

}  // namespace cpu_device::detail
