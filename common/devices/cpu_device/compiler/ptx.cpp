#include "ptx.hpp"

#include <fmt/core.h>

#include <cctype>
#include <cstdlib>
#include <utility>

namespace cpu_device::compiler {
namespace {

constexpr long most_static_shared_bytes = 48 << 10;
constexpr long most_constant_bytes = 64 << 10;
constexpr long most_parameter_bytes = 32764;

constexpr std::string_view served_functions = "vprintf __assertfail malloc free";
constexpr std::string_view missing_instructions =
    "tex tld4 txq suld sust sured suq wmma mma wgmma ldmatrix stmatrix movmatrix tcgen05 "
    "multimem tensormap setmaxnreg griddepcontrol mapa getctarank elect clusterlaunchcontrol";

// The words of a line, where a word may have dots in it.
Words tokens_of(std::string_view line) {
  Words tokens;
  bool is_in_word = false;
  for (const char c : line) {
    const bool is_part = std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '$' ||
                         c == '.' || c == '%';
    if (is_part && !is_in_word) tokens.emplace_back();
    if (is_part) tokens.back() += c;
    is_in_word = is_part;
  }
  return tokens;
}

struct Variable {
  std::string name;
  long bytes = 0;
  long alignment = 1;
};

//   .visible .shared .align 4 .b8 tile[1024];      .param .u64 k_param_0,
Variable declared_in(std::string_view line) {
  const Words tokens = tokens_of(line.substr(0, line.find('=')));
  Variable variable;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string& token = tokens[i];
    if (token == ".align") {
      const long alignment = std::atol(tokens.at(++i).c_str());
      if (variable.bytes == 0) variable.alignment = alignment;  // or else it is the pointee's
    } else if (matches(token, {".[busf][0-9]*"})) {
      variable.bytes = std::atol(&token[2]) / 8;
      variable.alignment = std::max(variable.alignment, variable.bytes);
    } else if (token[0] != '.' && variable.name.empty()) {
      variable.name = token;
    } else if (token[0] != '.') {
      variable.bytes *= std::atol(token.c_str());
    }
  }
  return variable;
}

long with(long bytes, const Variable& next) {
  return (bytes + next.alignment - 1) / next.alignment * next.alignment + next.bytes;
}

bool declares(std::string_view line, std::string_view space) {
  for (const std::string_view linkage : {".visible ", ".weak "}) {
    if (sys::starts_with(line, linkage)) line.remove_prefix(linkage.size());
  }
  return sys::starts_with(line, space);
}

// The back end leaves a jump to the very next instruction wherever a block ends.
void drop_jump_to(const std::string& label, Words& lines) {
  const auto last = std::find_if(lines.rbegin(), lines.rend(), [](const std::string& line) {
    return !sys::starts_with(line, "\t.loc") && !sys::starts_with(line, "$L__tmp");
  });
  if (last != lines.rend() && *last == "\tbra.uni \t" + label + ";") lines.erase(last.base() - 1);
}

//   define void @k(ptr noundef nonnull align 4 dereferenceable(24) %image, i32 noundef %width)
Words pragmas_for_references(const Module& module, const std::string& kernel) {
  Words pragmas;
  for (const Function& function : module.functions) {
    if (function.name != kernel) continue;
    const std::string& header = function.header;
    const Words parameters = operands_in(header.substr(header.find('(', header.find('@')) + 1));
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      const std::string bytes = sys::between(parameters[i], " dereferenceable(", ")");
      if (bytes.empty() || sys::contains(parameters[i], "\"")) continue;
      pragmas.push_back(fmt::format("\t.pragma \"reference {} {} {} {}\";", i, bytes,
                                    sys::between(parameters[i], " %", " "), function.place.line));
    }
  }
  return pragmas;
}

class Checker {
 public:
  Checker(const Module& module, const Options& options) : module_(module), options_(options) {}

  Diagnostics run(const Words& lines) {
    for (const std::string& line : lines) {
      if (sys::starts_with(line, "\t.file"))
        files_[std::atoi(&line[6])] = sys::split(line, '"').back();
    }
    for (const std::string& line : lines) read(sys::trim(line));
    finish_kernel();
    return found_;
  }

 private:
  void read(const std::string& line) {
    if (sys::starts_with(line, ".loc\t") || sys::starts_with(line, ".loc ")) {
      const Words words = tokens_of(line);
      if (words.at(2) != "0")
        place_ = {files_[std::stoi(words[1])], std::stoi(words[2]), std::stoi(words.at(3))};
    } else if (declares(line, ".entry ")) {
      finish_kernel();
      kernel_ = sys::between(line, ".entry ", "(");
      parameter_bytes_ = 0;
      used_shared_.clear();
    } else if (sys::starts_with(line, ".param ") && sys::contains(line, kernel_ + "_param_")) {
      parameter_bytes_ = with(parameter_bytes_, declared_in(line));
    } else if (declares(line, ".shared ")) {
      const Variable variable = declared_in(line);
      shared_[variable.name] = variable;
    } else if (declares(line, ".const ")) {
      add_constant(declared_in(line));
    } else if (sys::starts_with(line, ".extern ") && !sys::contains(line, ".shared ")) {
      const std::string name =
          sys::contains(line, ".func") ? tokens_of(line).back() : declared_in(line).name;
      if (!options_.relocatable && !is_one_of(name, served_functions)) undefined_.insert(name);
    } else if (declares(line, ".func ")) {
      finish_kernel();
    } else if (!line.empty() && line[0] != '.' && line[0] != '/') {
      read_instructions(line);
    }
  }

  void read_instructions(const std::string& line) {
    for (const std::string& token : tokens_of(line)) {
      if (token[0] == '%') continue;
      if (shared_.count(token) > 0) used_shared_.insert(token);
      if (undefined_.erase(token) > 0) found_.push_back(undefined(token));
      const std::size_t dot = token.find('.');
      if (dot != std::string::npos && missing_.count(token.substr(0, dot)) > 0)
        found_.push_back(unsupported(place_, "the PTX instruction " + token.substr(0, dot)));
    }
  }

  Diagnostic undefined(const std::string& name) const {
    return {place_,
            fmt::format("device code uses '{}', which is not defined for the device in this file",
                        demangled(name)),
            "Define it here or in a header, with __device__. To use one from another file, "
            "compile both with -rdc=true."};
  }

  void add_constant(const Variable& variable) {
    if (!module_.has(variable.name, "__constant__")) return;
    const bool had_room = constant_bytes_ <= most_constant_bytes;
    constant_bytes_ = with(constant_bytes_, variable);
    if (!had_room || constant_bytes_ <= most_constant_bytes) return;
    found_.push_back(
        {module_.place_of_qualifier(variable.name),
         fmt::format("with '{}', this file has {} bytes of constant memory, and {} is the most",
                     demangled(variable.name), constant_bytes_, most_constant_bytes),
         "Make a large table __device__, or put it in memory from cudaMalloc."});
  }

  void finish_kernel() {
    if (kernel_.empty()) return;
    const Place place = module_.place_of_qualifier(kernel_);
    long shared_bytes = 0;
    for (const std::string& name : used_shared_) shared_bytes = with(shared_bytes, shared_[name]);
    if (shared_bytes > most_static_shared_bytes) {
      found_.push_back(
          {place,
           fmt::format("the kernel '{}' declares {} bytes of shared memory, and {} is the most",
                       demangled(kernel_), shared_bytes, most_static_shared_bytes),
           "Use smaller tiles. A block can have more only as extern __shared__ "
           "memory, after cudaFuncSetAttribute has allowed it."});
    }
    if (parameter_bytes_ > most_parameter_bytes) {
      found_.push_back(
          {place,
           fmt::format("the kernel '{}' has {} bytes of parameters, and {} is the most",
                       demangled(kernel_), parameter_bytes_, most_parameter_bytes),
           "Copy the data to device memory, and pass a pointer to it."});
    }
    kernel_.clear();
  }

  const Module& module_;
  const Options& options_;
  const Words missing_list_ = words_of(missing_instructions);
  const std::set<std::string> missing_{missing_list_.begin(), missing_list_.end()};
  std::map<int, std::string> files_;
  std::map<std::string, Variable> shared_;
  std::set<std::string> undefined_;
  long constant_bytes_ = 0;
  Place place_;
  Diagnostics found_;

  std::string kernel_;  // the one at hand, if any
  std::set<std::string> used_shared_;
  long parameter_bytes_ = 0;
};

}  // namespace

Diagnostics check_ptx(const std::string& ptx, const Module& module, const Options& options) {
  return Checker(module, options).run(sys::split(ptx, '\n'));
}

std::string finished_ptx(const std::string& ptx, const Module& module) {
  Words lines;
  std::string kernel;  // whose body is about to begin
  for (std::string& line : sys::split(ptx, '\n')) {
    const std::size_t start = line.find_first_not_of(" \t");
    if (start == std::string::npos || line.compare(start, 2, "//") == 0) continue;
    if (declares(line, ".global ") && module.has(declared_in(line).name, "__managed__"))
      line.insert(line.find(".global ") + 8, ".attribute(.managed) ");
    const bool is_label = start == 0 && line.back() == ':';
    if (is_label) drop_jump_to(line.substr(0, line.size() - 1), lines);
    if (declares(line, ".entry ")) kernel = sys::between(line, ".entry ", "(");
    if (line == ";") kernel.clear();  // it was only declared
    lines.push_back(std::move(line));
    if (lines.back() == "{" && !kernel.empty())
      lines += pragmas_for_references(module, std::exchange(kernel, ""));
  }
  return sys::join(lines, "\n") + "\n";
}

}  // namespace cpu_device::compiler
