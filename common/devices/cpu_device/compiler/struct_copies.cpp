#include "struct_copies.hpp"

#include <fmt/core.h>

#include <sys/text.hpp>
#include <vector>

#include "tokens.hpp"

namespace cpu_device::detail {
namespace {

// An argument may be a constant expression, with commas of its own between its parentheses.
std::vector<std::string> arguments_of(const std::string& call) {
  const Tokens tokens(call);
  std::vector<std::string> arguments;
  for (auto i = tokens.find_outside_brackets(0, "("); tokens.is_one_of(i, {"(", ","});) {
    const auto first = i + 1;
    i = tokens.find_outside_brackets(first, ",)");
    arguments.push_back(tokens.text(first, i));
  }
  return arguments;
}

}  // namespace

//   call void @llvm.memcpy.p0.p0.i64(ptr align 16 %5, ptr align 16 %6, i64 16, i1 false), !dbg !9
std::string with_copy_checks(const std::string& llvm_text) {
  std::string result;
  std::string pointer_type;
  std::string room_function;  // the bytes from a pointer to the end of its variable, if known
  for (const std::string& line : sys::split(llvm_text, '\n')) {
    const std::size_t debug = line.find(", !dbg");
    if (sys::starts_with(line, "  call void @llvm.memcpy.") && debug != std::string::npos) {
      const auto arguments = arguments_of(line);
      for (const int side : {1, 0}) {
        const auto words = sys::split(arguments.at(side), ' ');
        if (words.size() != 4 || words[3][0] != '%') continue;
        pointer_type = words[0];
        room_function = "@llvm.objectsize.i64." + sys::split(line, '.').at(2);
        result += fmt::format(
            "  %room.{0} = call i64 {1}({2} {3}, i1 false, i1 true, i1 true)\n"
            "  call void @cpu_device_check_copy({2} {3}, i64 {4}, {5}, "
            "i64 %room.{0}, i32 {6}){7}\n",
            result.size(), room_function, pointer_type, words[3], words[2], arguments.at(2),
            1 - side, line.substr(debug, line.find(',', debug + 1) - debug));
      }
    }
    result += line + "\n";
  }
  if (pointer_type.empty()) return result;
  if (!sys::contains(llvm_text, room_function + "("))
    result += fmt::format("declare i64 {}({}, i1, i1, i1)\n", room_function, pointer_type);
  return result +
         fmt::format("declare void @cpu_device_check_copy({}, i64, i64, i64, i32)\n", pointer_type);
}

}  // namespace cpu_device::detail
