// The PTX of one source file. Only its outline is read at first; a function is decoded, and a
// variable gets its memory, when something needs it.
#pragma once

#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "checks/running.hpp"
#include "state/arena.hpp"
#include "tokens.hpp"

namespace cpu_device::detail::ptx {

// A generic address has its space in the top byte. That of global memory is the host's address.
enum class Window : std::uint8_t { global, shared, local, parameters, code };
constexpr int window_shift = 56;
constexpr std::uintptr_t base_of(Window window) {
  return std::uintptr_t{static_cast<std::uint8_t>(window)} << window_shift;
}

// What follows the state space in a declaration, up to any initializer.
struct Declaration {
  std::string_view name;
  std::string_view type;
  std::size_t alignment = 1;
  std::size_t bytes = 0;
  bool is_managed = false;
};
Declaration read_declaration(Tokens& tokens);

// The name in the source, without namespaces, template arguments and parameters.
std::string source_name(std::string_view symbol);

class Module;
struct Function;

struct Symbol {
  Module* module = nullptr;
  std::string_view name;
  std::string_view directive;  // ".entry", ".func", ".global", ".const" or ".shared"
  std::string_view text;       // what follows the directive; empty if it is defined elsewhere
  bool is_visible = false;

  std::uintptr_t stand_in = 0;
  Allocation* memory = nullptr;
  const Function* function = nullptr;  // once it is decoded

  bool is_function() const { return directive == ".entry" || directive == ".func"; }
};

class Module {
 public:
  // `text` must last for ever, and so does the module.
  static Module& add(const char* text);

  // Its own symbol of that name, or else the one that another file defines, or null.
  Symbol* find(std::string_view name);

  // Of a variable in its own space, or the generic one of a function.
  std::uintptr_t address_of(std::string_view name);

  SourceLine* line(std::uint64_t file, std::uint64_t number);
  bool has_managed_variables() const;

 private:
  explicit Module(const char* text) : text_(text) {}
  Symbol* find_own(std::string_view name);
  void read_outline();

  const char* text_;
  bool is_read_ = false;
  std::unordered_map<std::string_view, Symbol> symbols_;
  std::map<std::uint64_t, std::string> files_;
  std::map<std::pair<std::uint64_t, std::uint64_t>, SourceLine> lines_;
};

Allocation& memory_of(Symbol& variable);

// Null unless address_of() gave this address for a function.
Symbol* function_at(std::uintptr_t address);

}  // namespace cpu_device::detail::ptx
