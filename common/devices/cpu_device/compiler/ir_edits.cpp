#include "ir_edits.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "built_in_variables.hpp"
#include "ir_values.hpp"
#include "member_loads.hpp"
#include "overflow_checks.hpp"
#include "pointer_checks.hpp"
#include "resources.hpp"
#include "sanitizer_checks.hpp"
#include "unset_values.hpp"

namespace cpu_device::compiler {
namespace {

constexpr int widest_access_bytes = 16;
constexpr int longest_unrolled_copy_bytes = 256;

// Erases from each `start` to the first of the characters `ends` after it.
void erase_all(std::string& line, std::string_view start, const char* ends) {
  for (std::size_t at = 0; (at = line.find(start, at)) != std::string::npos;) {
    const std::size_t end = std::min(line.find_first_of(ends, at + start.size()), line.size());
    line.erase(at, end - at);
  }
}

// A device function is inlined wherever it can be, and then vanishes unless another file may call
// it. A recursion keeps its calls, because they are what takes stack.
void inline_everywhere(Function& function, bool relocatable, bool is_recursive) {
  std::string& header = function.header;
  if (!is_recursive) header.insert(header.rfind(" #"), " alwaysinline");
  if (relocatable) return;
  for (const char* linkage : {"linkonce_odr ", "weak_odr ", "weak ", "internal ", "dso_local ",
                              "hidden ", "protected "}) {
    if (sys::starts_with(std::string_view(header).substr(7), linkage))
      header.erase(7, std::string_view(linkage).size());
  }
  header.insert(7, "internal ");
  erase_all(header, " comdat", " ");
}

// Its instructions then take the line of the call that they are inlined at.
void drop_lines(Function& function) {
  erase_all(function.header, " !dbg !", " ");
  for (std::string& line : function.body) {
    erase_all(line, ", !dbg !", ",");
    erase_all(line, ", !llvm.loop !", ",");
  }
}

// The caller has made a copy already. clang 15 crashes on an indirect call with `byval`.
void pass_structs_by_address(std::string& line) {
  constexpr std::string_view start = " byval(";
  for (std::size_t at = 0; (at = line.find(start, at)) != std::string::npos;) {
    const std::string type = operands_in(std::string_view(line).substr(at + start.size()))[0];
    line.erase(at, start.size() + type.size() + 1);
  }
}

// nvcc converts to 32 bits and keeps the low ones. As assembly, a value that is out of range
// saturates as on a GPU, where LLVM would call the result undefined.
bool convert_as_nvcc(const std::string& line, bool is_checked, Words& body) {
  const std::string_view operation = operation_of(line);
  if (!sys::starts_with(operation, "fptosi ") && !sys::starts_with(operation, "fptoui "))
    return false;
  const Words words = words_of(operation.substr(0, operation.find(',')));  // fptosi float %x to i8
  if (!is_one_of(words[1], "float double") || !is_one_of(words[4], "i8 i16 i32 i64")) return false;
  const bool is_long = words[4] == "i64";
  const bool is_narrow = !is_long && words[4] != "i32";
  const bool is_double = words[1] == "double";
  if (is_checked) {
    body.push_back(check_call(
        fmt::format("check.cast.{}{}.f{} $0", words[0][4], words[4].substr(1), is_double ? 64 : 32),
        is_double ? "d" : "f", words[1] + " " + words[2], location_of(line)));
  }
  const std::string wide = is_narrow ? fmt::format("%wide.{}", body.size()) : result_of(line);
  body.push_back(fmt::format(
      R"(  {0} = call i{1} asm "cvt.rzi.{2}{1}.f{3} $0, $1;", "={4},{5}"({6} {7}) nounwind readnone willreturn{8})",
      wide, is_long ? 64 : 32, words[0][4], is_double ? 64 : 32, is_long ? 'l' : 'r',
      is_double ? 'd' : 'f', words[1], words[2], location_of(line)));
  if (is_narrow) {
    body.push_back(fmt::format("  {} = trunc i32 {} to {}{}", result_of(line), wide, words[4],
                               location_of(line)));
  }
  return true;
}

// nvcc copies a uchar4 or a float4 in one access. The back end would make two of a float4, or one
// for each member that is used. `freeze` keeps it from taking the access apart.
//   call void @llvm.memcpy.p0.p0.i64(ptr align 16 %to, ptr align 16 %from, i64 16, i1 false)
bool copy_as_nvcc(const std::string& line, bool is_in_header, Words& body) {
  if (!sys::starts_with(line, "  call void @llvm.memcpy.p0.p0.")) return false;
  const Words arguments = operands_in(std::string_view(line).substr(line.find('(') + 1));
  int alignment = widest_access_bytes;
  Words pointers;
  for (const std::string& argument : {arguments[0], arguments[1]}) {
    if (!sys::starts_with(argument, "ptr align ")) return false;
    alignment = std::min(alignment, std::atoi(&argument[10]));
    pointers.push_back(argument.substr(argument.find(' ', 10) + 1));
  }
  const int bytes = std::atoi(&arguments[2][4]);
  const bool is_wide = alignment == widest_access_bytes && bytes % alignment == 0 && bytes > 0 &&
                       bytes <= longest_unrolled_copy_bytes;
  if (!is_wide && (bytes != alignment || bytes == 1)) return false;
  const std::string type = is_wide ? "<4 x i32>" : fmt::format("i{}", 8 * bytes);
  // In cuda_fp16.h, `freeze` would keep a product of half2 from being fused with a sum.
  const bool may_split = is_in_header && !is_wide;
  for (int offset = 0; offset < bytes; offset += alignment) {
    const std::string copy = fmt::format(
        "  %from.{0} = getelementptr inbounds i8, ptr {1}, i64 {3}\n"
        "  %to.{0} = getelementptr inbounds i8, ptr {2}, i64 {3}\n"
        "  %read.{0} = load {7}{4}, ptr %from.{0}, align {5}{6}\n"
        "  %whole.{0} = {8} {4} %read.{0}{9}{6}\n"
        "  store {7}{4} %whole.{0}, ptr %to.{0}, align {5}{6}",
        fmt::format("copy{}", body.size()), pointers[1], pointers[0], offset, type, alignment,
        location_of(line), arguments[3] == "i1 true" ? "volatile " : "",
        may_split ? "bitcast" : "freeze", may_split ? " to " + type : "");
    body += sys::split(copy, '\n');
  }
  return true;
}

// The back end makes a loop of a memcpy unless it sees the size, and memcpy is how programs turn a
// value's bits into another type.
//   %call = call ptr @_Z6memcpyPvPKvm(ptr noundef %to, ptr noundef %from, i64 noundef 4)
bool copy_in_place(const std::string& line, Words& body) {
  if (!sys::starts_with(operation_of(line), "call ptr @_Z6memcpyPvPKvm(")) return false;
  const Words arguments =
      operands_in(sys::replace_all(line.substr(line.find('(') + 1), " noundef", ""));
  body.push_back(fmt::format("  call void @llvm.memcpy.p0.p0.i64({}, i1 false){}",
                             sys::join(arguments, ", "), location_of(line)));
  body.push_back(fmt::format("  {} = bitcast {} to ptr", result_of(line), arguments[0]));
  return true;
}

// Programs, and CUB, fill a local `float values[4]` as one float4. With nvcc that works, whatever
// the array's own alignment.
void align_as_nvcc(std::string& line) {
  if (!matches(line, {"  %* = alloca [*", "  %* = alloca %*"})) return;
  const std::size_t at = line.rfind(", align ");
  if (line.size() == at + 9) line.replace(at + 8, 1, std::to_string(widest_access_bytes));
}

void translate_as_nvcc(Function& function, const Options& options) {
  const bool is_checked = !options.unchecked && function.place.is_users();
  const bool is_in_header = is_system_file(function.place.file);
  Words body;
  for (std::string& line : function.body) {
    pass_structs_by_address(line);
    align_as_nvcc(line);
    if (sys::starts_with(line, "  unreachable"))  // would run on into the code that follows
      body.push_back(R"(  call void asm sideeffect "trap;", ""())" + location_of(line));
    if (convert_as_nvcc(line, is_checked, body) || copy_as_nvcc(line, is_in_header, body) ||
        copy_in_place(line, body))
      continue;
    body.push_back(std::move(line));
  }
  function.body = std::move(body);
}

// The back end would join a load with the conversion that follows it, and give both the line of the
// conversion. `freeze` keeps them apart.
bool load_apart(const std::string& line, Words& body) {
  const std::string operation(operation_of(line));
  const std::string type = sys::between(sys::replace_all(operation, "volatile ", ""), "load ", ",");
  if (!sys::starts_with(operation, "load ") || !is_one_of(type, "i8 i16 i32 i64 float double"))
    return false;
  const std::string loaded = fmt::format("%loaded.{}", body.size());
  body.push_back(fmt::format("  {} = {}", loaded, operation));
  body.push_back(
      fmt::format("  {} = freeze {} {}{}", result_of(line), type, loaded, location_of(line)));
  return true;
}

// Even without the optimiser, the back end joins and drops accesses. Empty assembly that may touch
// memory stops that from one line to the next, so that each finding has its own line.
void keep_lines_apart(const Module& module, Function& function) {
  std::set<std::string> locals;
  int last_line = -1;
  Words body;
  for (std::string& line : function.body) {
    const std::string_view operation = operation_of(line);
    bool is_access = sys::starts_with(operation, "call void @llvm.mem");
    if (sys::starts_with(operation, "alloca ")) {
      locals.insert("ptr " + result_of(line));
    } else if (sys::starts_with(operation, "load ") || sys::starts_with(operation, "store ")) {
      is_access = locals.count(operands_in(operation).at(1)) == 0;
    }
    if (const int number = is_access ? module.place_of(line).line : 0;
        number > 0 && number != last_line) {
      body.push_back(R"(  call void asm sideeffect "", "~{memory}"())" + location_of(line));
      last_line = number;
    }
    if (!is_access || !load_apart(line, body)) body.push_back(std::move(line));
  }
  function.body = std::move(body);
}

// CUB reads parts of its temporary storage that it never wrote, and discards the values. It reaches
// that storage only through cub::Uninitialized<T>::Alias().
void mark_cub_storage(Function& function) {
  if (!matches(function.name, {"_ZN*3cub*13Uninitialized*5AliasEv"})) return;
  function.body.insert(
      function.body.begin() + 1,
      fmt::format(R"(  call void asm sideeffect "check.scratch $0, {};", "l"(ptr %this))",
                  sys::between(function.header, "dereferenceable(", ")")));
}

// The initial values of a thread's own arrays are no traffic in global memory.
void move_literals_to_constant_memory(Module& module) {
  std::set<std::string> moved;
  for (std::string& line : module.variables) {
    const std::string name = name_at(line, 0);
    const std::size_t at = line.find(" unnamed_addr constant ");
    if (at == std::string::npos || line[1] == '"' || !matches(name, {"__const.*", "*.const"}))
      continue;
    line.insert(line.find(" constant ", at), " addrspace(4)");
    moved.insert(name);
  }
  for (Function& function : module.functions) {
    for (std::string& line : function.body) {
      for (std::size_t at = line.size();
           at > 0 && (at = line.rfind('@', at - 1)) != std::string::npos;) {
        const std::string name = name_at(line, at);
        if (moved.count(name) > 0)
          line.replace(at, name.size() + 1,
                       "addrspacecast (ptr addrspace(4) @" + name + " to ptr)");
      }
    }
  }
}

// clang 15 can write an address with an offset only as an element of an array.
void wrap_pointer(std::string& variable) {
  for (const std::string kind : {" global ", " constant "}) {
    const std::size_t at = variable.find(kind + "ptr getelementptr");
    if (at == std::string::npos) continue;
    variable.insert(variable.rfind(')') + 1, "]");
    variable.insert(at + kind.size(), "[1 x ptr] [");
  }
}

}  // namespace

void prepare_for_back_end(Module& module, const Options& options) {
  replace_sanitizer_branches(module, !options.unchecked);
  move_literals_to_constant_memory(module);
  const std::set<std::string> recursive = recursive_functions(module);
  for (Function& function : module.functions) {
    if (!options.unchecked && function.place.is_users()) {
      check_returned_addresses(function);
      attach_array_bounds(function);
      mark_users_arithmetic(function);
    }
    if (!options.unchecked && !is_system_file(function.place.file)) {
      keep_lines_apart(module, function);
      mark_unset_variables(module, function);
    }
    if (!options.unchecked) mark_expressions(function);
    if (!options.unchecked) mark_cub_storage(function);
    if (options.unchecked && function.place.is_users()) widen_member_loads(function);
    translate_as_nvcc(function, options);
    if (module.has(function.name, "__global__")) continue;
    pass_structs_by_address(function.header);
    inline_everywhere(function, options.relocatable, recursive.count(function.name) > 0);
    if (!function.place.is_users()) drop_lines(function);
  }
  for (std::string& line : module.variables) wrap_pointer(line);
  for (std::string& line : module.rest) {
    if (sys::starts_with(line, "attributes ")) line = sys::replace_all(line, " noinline", "");
    if (sys::starts_with(line, "declare ")) pass_structs_by_address(line);
  }
  define_built_in_variables(module);
}

std::string without_hashed_names(const std::string& ir) {
  std::string text;
  std::set<std::string> hashed;
  Words lines = sys::split(ir, '\n');
  for (std::string& line : lines) {
    const std::size_t size = line.size();
    for (const char* mark : {"__static__", "__intern__"}) erase_all(line, mark, " ,()]\"");
    if (line.size() == size || line[0] != '@' || sys::starts_with(line, "@llvm.")) continue;
    hashed.insert(name_at(line, 0));
    line = sys::replace_all(line, " = dso_local ", " = internal ");
  }
  for (const std::string& line : lines) {
    const bool is_repeated = sys::starts_with(line, "@") && sys::contains(line, " = external ") &&
                             hashed.count(name_at(line, 0)) > 0;
    if (!is_repeated) text += line + "\n";
  }
  return text;
}

}  // namespace cpu_device::compiler
