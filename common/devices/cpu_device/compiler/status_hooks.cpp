#include "status_hooks.hpp"

#include <fmt/core.h>

#include <cpu_device/watched_calls.hpp>
#include <utility>

namespace cpu_device::compiler {
namespace {

using Names = std::set<std::string>;

// Every %name in an instruction, but for the one that it defines.
Words values_used_by(std::string_view line) {
  Words values;
  const std::string_view operation = operation_of(line);
  for (std::size_t at = 0; (at = operation.find('%', at)) != std::string::npos; ++at)
    values.emplace_back(operation.substr(at, operation.find_first_of(" ,)]", at) - at));
  return values;
}

// The function that an instruction calls by name for 32 bits, or nothing.
std::string callee_for_status(std::string_view line) {
  const std::string_view operation = operation_of(line);
  if (!sys::starts_with(operation, "call ") && !sys::starts_with(operation, "invoke ")) return "";
  const std::size_t at = operation.find(" i32 @");
  return at < operation.find('(') ? name_at(operation, at + 5) : "";
}

// Where the statuses go in one function.
class StatusFlow {
 public:
  StatusFlow(const Function& function, const Names& status_functions) : body_(function.body) {
    for (std::size_t line = 0; line < body_.size(); ++line) {
      const std::string callee = callee_for_status(body_[line]);
      if (sys::starts_with(callee, "cuda") || sys::starts_with(callee, "cufft") ||
          status_functions.count(callee) > 0) {
        calls_.push_back(line);
      }
    }
    if (calls_.empty()) return;
    for (std::size_t line = 0; line < body_.size(); ++line) {
      if (is(line, "call void @llvm.dbg.") || is(line, "  #dbg_")) continue;
      if (is(line, "alloca i32,")) locals_.insert(result_of(body_[line]));
      for (const std::string& value : values_used_by(body_[line])) users_[value].push_back(line);
    }
    const auto is_tested = [&](std::size_t call) { return is_allocation_tested_for_null(call); };
    calls_.erase(std::remove_if(calls_.begin(), calls_.end(), is_tested), calls_.end());
    for (const std::size_t call : calls_) follow(call);
  }

  bool returns_a_status() const { return returns_a_status_; }

  Words body_with_hooks() {
    for (const std::size_t call : calls_) {
      const bool is_used = has_a_use(result_of(body_[call]));
      auto& hooks = hooks_[line_after(call)];
      hooks.insert(hooks.begin(), hook(call, is_used ? StatusUse::stored : StatusUse::discarded));
    }
    Words body;
    for (std::size_t line = 0; line < body_.size(); ++line) {
      if (const auto found = hooks_.find(line); found != hooks_.end()) body += found->second;
      body.push_back(body_[line]);
    }
    return body;
  }

 private:
  bool is(std::size_t line, std::string_view operation) const {
    return sys::starts_with(operation_of(body_[line]), operation);
  }

  // `if (!pointer)` after an allocation learns as much as the status would tell.
  bool is_allocation_tested_for_null(std::size_t call) {
    const std::string& line = body_[call];
    if (!matches(callee_for_status(line), {"*cudaMalloc*", "*cudaHostAlloc*"})) return false;
    const std::string first = operands_in(std::string_view(line).substr(line.find('(') + 1)).at(0);
    const std::string load = "load ptr, ptr " + first.substr(first.rfind(' ') + 1) + ",";
    for (std::size_t later = call + 1; later < body_.size(); ++later) {
      if (!is(later, load)) continue;
      const auto& users = users_[result_of(body_[later])];
      // A test that comes after another use is too late.
      return std::any_of(users.begin(), users.end(), [&](std::size_t user) {
        return is(user, "icmp ") && sys::contains(body_[user], ", null");
      });
    }
    return false;
  }

  bool has_a_use(const std::string& value) {
    return std::any_of(users_[value].begin(), users_[value].end(), [&](std::size_t user) {
      return !is(user, "phi ") || !users_[result_of(body_[user])].empty();
    });
  }

  // One whose address goes nowhere, so that all its loads are in sight.
  bool is_plain_local(const std::string& name) {
    return locals_.count(name) > 0 &&
           std::all_of(users_[name].begin(), users_[name].end(), [&](std::size_t user) {
             return is(user, "load i32,") || is(user, "store i32 ");
           });
  }

  // The first place where the value that a line defines can be used.
  std::size_t line_after(std::size_t line) const {
    if (is(line, "invoke ")) {
      const std::string label = sys::between(body_[line + 1], "to label %", " ") + ":";
      for (line = 0; !sys::starts_with(body_.at(line), label);) ++line;
    }
    for (++line; is(line, "phi ");) ++line;
    return line;
  }

  std::string hook(std::size_t definition, StatusUse use) const {
    return fmt::format("  call void @{}(i32 {}, i32 {})", status_hook, result_of(body_[definition]),
                       static_cast<int>(use));
  }

  void follow(std::size_t definition) {
    if (!followed_.insert(definition).second) return;
    bool is_read = false;
    for (const std::size_t user : users_[result_of(body_[definition])]) {
      const std::string target = is(user, "store i32 ") ? values_used_by(body_[user]).back() : "";
      if (is(user, "phi ")) {
        follow(user);
      } else if (is(user, "ret ")) {
        returns_a_status_ = true;
        hooks_[user].push_back(hook(definition, StatusUse::returned));
      } else if (is_plain_local(target)) {
        for (const std::size_t access : users_[target]) {
          if (is(access, "load ")) follow(access);
        }
      } else {
        is_read = true;
      }
    }
    if (is_read) hooks_[line_after(definition)].push_back(hook(definition, StatusUse::read));
  }

  const Words& body_;
  std::vector<std::size_t> calls_;
  Names locals_;
  std::map<std::string, std::vector<std::size_t>> users_;
  std::set<std::size_t> followed_;
  std::map<std::size_t, Words> hooks_;  // by the line that they come before
  bool returns_a_status_ = false;
};

}  // namespace

void insert_status_hooks(Module& module) {
  Names status_functions;
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (const Function& function : module.functions) {
      if (!sys::contains(function.header, " i32 @") || status_functions.count(function.name) > 0 ||
          !StatusFlow(function, status_functions).returns_a_status()) {
        continue;
      }
      status_functions.insert(function.name);
      has_grown = true;
    }
  }
  for (Function& function : module.functions)
    function.body = StatusFlow(function, status_functions).body_with_hooks();
  module.rest.push_back(fmt::format("declare void @{}(i32, i32)", status_hook));
}

}  // namespace cpu_device::compiler
