#include "rewrite.hpp"

#include <algorithm>
#include <set>
#include <sys/text.hpp>

#include "host_calls.hpp"

namespace cpu_device::detail {
namespace {

// Volatile accesses keep a warp in step, which takes instrumentation.
bool uses_volatile(const Tokens& tokens) {
  for (Tokens::Index i = 0; i < tokens.size(); ++i) {
    if (tokens.is_users(i) && tokens[i] == "volatile") return true;
  }
  return false;
}

class Rewriter {
 public:
  Rewriter(std::string_view source, bool unchecked)
      : tokens_(source),
        is_for_clang_(source.find("CpuDeviceCompilesWithClang") != std::string_view::npos) {
    if (unchecked && !uses_volatile(tokens_))
      attribute_ = R"(__attribute__((no_sanitize("thread"))))";
  }

  Rewritten run() {
    for (Tokens::Index i = 0; i < tokens_.size(); ++i) {
      if (tokens_.is_users(i)) i < device_code_end_ ? read_device_code(i) : read_host_code(i);
      if (tokens_[i] == "__global__") {
        rewrite_kernel(i);
      } else if (tokens_[i] == "__launch_bounds__") {
        tokens_.erase(i, std::min(tokens_.partner(i + 1) + 1, tokens_.size()));
      } else if (is_variable_keyword(i) && i > declaration_end_) {
        rewrite_declaration(i);
      } else if (tokens_[i] == "__host__" ||
                 (tokens_[i] == "__noinline__" && tokens_.is_users(i) && tokens_[i - 1] != "(")) {
        tokens_.erase(i, i + 1);
      } else if (tokens_.spells(i, "<<<") && tokens_[i - 1] != "operator") {
        rewrite_launch(tokens_, i);
        i += 2;
      }
    }
    const auto is_doubtful = [&](std::string_view name) {
      return device_functions_.count(name) == 0 && !is_callable_anywhere(name);
    };
    return {tokens_.edited_source(), is_for_clang_,
            has_doubts_ || std::any_of(called_.begin(), called_.end(), is_doubtful)};
  }

 private:
  // A static variable of a kernel is device memory too.
  bool is_variable_keyword(Tokens::Index i) const {
    return tokens_.is_one_of(i, {"__device__", "__shared__", "__constant__", "__managed__"}) ||
           (i < kernel_end_ && tokens_[i] == "static");
  }

  void read_host_code(Tokens::Index i) {
    if (tokens_[i + 1] != "(" || i <= header_end_ || device_only_.count(tokens_[i]) == 0) return;
    const bool is_definition = tokens_.is_one_of(tokens_.partner(i + 1) + 1, {"{", "const"});
    has_doubts_ |= !is_definition;
  }

  void read_device_code(Tokens::Index i) {
    if (tokens_.is_one_of(i, {"asm", "__asm__"})) refuse(tokens_, i, "inline PTX");
    if (i < kernel_end_ && tokens_.is_one_of(i, {"__func__", "__FUNCTION__"})) {
      tokens_.replace(i, '"' + std::string(kernel_name_) + '"');  // not the lambda's
    }
    if (!tokens_.is_word(i)) return;
    const bool is_template_call = tokens_[i + 1] == "<" && closes_into_call(i + 1);
    if (tokens_[i + 1] == "(" || is_template_call) called_.insert(tokens_[i]);
    const bool is_trait = sys::starts_with(tokens_[i], "is_") && sys::ends_with(tokens_[i], "_v");
    has_doubts_ |=
        tokens_.text(i - 3, i) == "std::" && !is_trait && !is_callable_anywhere(tokens_[i]);
  }

  bool closes_into_call(Tokens::Index open) const {
    const auto close = tokens_.find_outside_brackets(open, ">;)");
    return tokens_.spells(close, ">(") || tokens_.spells(close, ">>(");
  }

  bool enter_body(const Declaration& function) {
    const auto end = tokens_.partner(function.end);
    if (tokens_[function.end] != "{" || end >= tokens_.size()) return false;
    device_code_end_ = std::max(device_code_end_, end);
    return true;
  }

  // A parameter that is a reference must stay one: ", &name" for each.
  std::string reference_captures(const Declaration& kernel) const {
    const auto open = tokens_.find_outside_brackets(kernel.names.front(), "(");
    std::string captures;
    for (auto i = open; i < tokens_.partner(open); ++i) {
      if (tokens_[i] == "=") i = tokens_.find_outside_brackets(i, ",)");  // a default value
      if (tokens_[i] == "<") i = std::max(i, tokens_.partner(i));
      if (tokens_[i] != "&") continue;
      const auto name = i + (tokens_[i + 1] == "__restrict__" ? 2 : 1);
      if (tokens_.is_word(name)) captures += ", &" + std::string(tokens_[name]);
    }
    return captures;
  }

  // ", ARGUMENTS" of the kernel's __launch_bounds__, if it has them.
  std::string launch_bounds(const Declaration& kernel) const {
    for (auto i = kernel.begin; i < kernel.names.front(); ++i) {
      if (tokens_[i] == "__launch_bounds__")
        return ", " + tokens_.text(i + 2, tokens_.partner(i + 1));
    }
    return "";
  }

  void rewrite_kernel(Tokens::Index keyword) {
    tokens_.erase(keyword, keyword + 1);
    const Declaration kernel = read_declaration(tokens_, keyword);
    if (!kernel.is_function || !enter_body(kernel)) return;
    kernel_name_ = tokens_[kernel.names.front()];
    device_functions_.insert(kernel_name_);
    kernel_end_ = tokens_.partner(kernel.end);
    const std::string specifiers =
        is_for_clang_ ? attribute_ + " mutable" : "mutable " + attribute_;
    tokens_.append(kernel.end, " ::cpu_device::detail::run_grid(__func__, [=" +
                                   reference_captures(kernel) + "]() " + specifiers + " -> void {");
    tokens_.append(kernel_end_, launch_bounds(kernel) + "); }");
  }

  void rewrite_declaration(Tokens::Index keyword) {
    const auto before = keyword - (tokens_[keyword - 1] == "__host__" ? 2 : 1);
    if (tokens_[before] == "]" && tokens_[before - 1] != "]") {  // a lambda
      tokens_.erase(keyword, keyword + 1);
      return;
    }
    const Declaration declaration = read_declaration(tokens_, keyword);
    if (declaration.end >= tokens_.size()) return;  // unfinished: the compiler will explain
    if (!declaration.is_function) {
      rewrite_variables(tokens_, declaration);
      declaration_end_ = declaration.end;
    } else if (tokens_[keyword] == "__device__") {
      tokens_.erase(keyword, keyword + 1);
      tokens_.append(keyword, attribute_);
      device_functions_.insert(tokens_[declaration.names.front()]);
      if (!declaration.has(tokens_, "__host__"))
        device_only_.insert(tokens_[declaration.names.front()]);
      header_end_ = declaration.end;
      enter_body(declaration);
    }
  }

  Tokens tokens_;
  bool is_for_clang_;
  std::string attribute_;  // for every function of device code
  std::set<std::string_view> device_functions_;
  std::set<std::string_view> device_only_;
  std::set<std::string_view> called_;  // by device code
  bool has_doubts_ = false;
  Tokens::Index header_end_ = -1;
  std::string_view kernel_name_;
  Tokens::Index kernel_end_ = -1;
  Tokens::Index device_code_end_ = -1;
  Tokens::Index declaration_end_ = -1;
};

}  // namespace

void refuse(const Tokens& tokens, Tokens::Index at, const std::string& feature) {
  throw Unsupported(tokens.place(at) + ": error: the CPU device does not support " + feature +
                    "; this program needs a GPU");
}

Rewritten rewrite(std::string_view preprocessed, bool unchecked) {
  return Rewriter(preprocessed, unchecked).run();
}

}  // namespace cpu_device::detail
