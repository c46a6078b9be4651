#include "module.hpp"

#include <cxxabi.h>
#include <fmt/core.h>

#include <cstring>
#include <deque>
#include <filesystem>
#include <set>
#include <sys/text.hpp>

#include "state/variables.hpp"

namespace cpu_device::detail::ptx {
namespace {

auto& all_modules = *new std::vector<Module*>;
auto& addressed_functions = *new std::set<std::uintptr_t>;

// LLVM writes a byte that is not printable as a backslash and three octal digits.
std::string unquote(std::string_view quoted) {
  std::string text;
  for (std::size_t i = 1; i + 1 < quoted.size(); ++i) {
    const bool is_escaped = quoted[i] == '\\';
    if (is_escaped) ++i;
    if (is_escaped && quoted[i] >= '0' && quoted[i] <= '3') {
      text += static_cast<char>(std::stoi(std::string(quoted.substr(i, 3)), nullptr, 8));
      i += 2;
    } else {
      text += quoted[i];
    }
  }
  return text;
}

std::string_view text_between(std::string_view first, std::string_view last) {
  return {first.data(), static_cast<std::size_t>(last.data() + last.size() - first.data())};
}

void read_function_outline(Tokens& tokens, Symbol& symbol) {
  const std::string_view first = tokens.peek();
  if (first == "(") tokens.skip_past(")");
  symbol.name = tokens.next();
  while (!tokens.peek().empty() && tokens.peek() != ";" && tokens.peek() != "{") tokens.next();
  if (!tokens.accept(";")) symbol.text = text_between(first, tokens.skip_braces());
}

void read_variable_outline(Tokens& tokens, Symbol& symbol, bool is_extern) {
  const std::string_view first = tokens.peek();
  symbol.name = read_declaration(tokens).name;
  if (tokens.accept("=") && tokens.peek() == "{") tokens.skip_braces();
  while (!tokens.peek().empty() && tokens.peek() != ";") tokens.next();
  if (!is_extern) symbol.text = text_between(first, tokens.peek());
  tokens.expect(";");
}

// NAME, generic(NAME), either with an offset, or a number. 0xFF00(...) is one byte of an address.
std::uint64_t read_initial_value(Tokens& tokens, Module& module, std::string_view type) {
  if (starts_number(tokens.peek())) {
    const std::uint64_t number = read_number(tokens).as(type);
    if (!tokens.accept("(")) return number;
    const std::uint64_t whole = read_initial_value(tokens, module, type);
    tokens.expect(")");
    return (whole & number) >> __builtin_ctzll(number);
  }
  const bool is_generic = tokens.accept("generic") && tokens.accept("(");
  const std::uint64_t address = module.address_of(tokens.next());
  if (is_generic) tokens.expect(")");
  return address + (tokens.accept("+") || tokens.peek() == "-" ? tokens.integer() : 0);
}

std::vector<std::byte> read_initializer(Tokens& tokens, Module& module, std::string_view type) {
  std::vector<std::byte> bytes;
  if (!tokens.accept("=")) return bytes;
  while (tokens.peek() != ";") {
    if (tokens.accept("{") || tokens.accept("}") || tokens.accept(",")) continue;
    const std::uint64_t value = read_initial_value(tokens, module, type);
    for (unsigned i = 0; i < bytes_of_type(type); ++i) bytes.push_back(std::byte(value >> 8 * i));
  }
  return bytes;
}

}  // namespace

Declaration read_declaration(Tokens& tokens) {
  Declaration declared;
  std::size_t count = 1;
  while (sys::starts_with(tokens.peek(), ".")) {
    const std::string_view word = tokens.next().substr(1);
    const std::string_view last = word.substr(word.rfind('.') + 1);  // as in .ptr.global.align
    if (last == "align") {
      const std::size_t alignment = tokens.integer();
      if (declared.type.empty()) declared.alignment = alignment;  // later, it is the pointee's
    } else if (word == "attribute") {
      tokens.skip_past(")");
      declared.is_managed = true;
    } else if (word == "v2" || word == "v4") {
      count = word[1] - '0';
    } else if (bytes_of_type(word) != 0) {
      declared.type = word;
    }
  }
  if (declared.type.empty()) {
    throw Unsupported{fmt::format("the PTX type of `{}`", tokens.peek())};
  }
  declared.name = tokens.next();
  declared.alignment = std::max(declared.alignment, count * bytes_of_type(declared.type));
  while (tokens.accept("[")) {
    count *= tokens.peek() == "]" ? 0 : tokens.integer();
    tokens.expect("]");
  }
  declared.bytes = count * bytes_of_type(declared.type);
  return declared;
}

std::string source_name(std::string_view symbol) {
  const std::string mangled(symbol.substr(0, symbol.find("_$_", 1)));
  if (!sys::starts_with(mangled, "_Z")) return std::string(symbol);
  const std::unique_ptr<char, void (*)(void*)> whole(
      abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr), std::free);
  std::string name;
  int depth = 0;
  for (const char c : std::string_view(whole ? whole.get() : mangled.c_str())) {
    depth += static_cast<int>(c == '<' || c == '(' || c == '[');
    if (depth == 0) name += c;
    depth -= static_cast<int>(depth > 0 && (c == '>' || c == ')' || c == ']'));
  }
  return name.substr(name.find_last_of(": ") + 1);
}

Module& Module::add(const char* text) { return *all_modules.emplace_back(new Module(text)); }

void Module::read_outline() {
  is_read_ = true;
  Tokens tokens(text_);
  std::string_view linkage;
  while (!tokens.peek().empty()) {
    if (tokens.peek() == "{") tokens.skip_braces();  // of a .section
    Symbol symbol;
    symbol.module = this;
    symbol.directive = tokens.next();
    symbol.is_visible = linkage == ".visible" || linkage == ".weak" || linkage == ".common";
    const std::string_view word = symbol.directive;
    if (symbol.is_function()) {
      read_function_outline(tokens, symbol);
    } else if (word == ".global" || word == ".const" || word == ".shared") {
      read_variable_outline(tokens, symbol, linkage == ".extern");
    } else if (word == ".file") {
      std::string& file = files_[tokens.integer()];
      while (sys::starts_with(tokens.peek(), "\"")) {
        file = (std::filesystem::path(file) / unquote(tokens.next())).lexically_normal();
      }
    } else if (word == ".alias") {
      const std::string_view alias = tokens.next();
      tokens.expect(",");
      symbols_[alias] = symbols_[tokens.next()];
    }
    linkage = word;
    if (!symbol.name.empty() && symbols_[symbol.name].text.empty()) symbols_[symbol.name] = symbol;
  }
}

Symbol* Module::find_own(std::string_view name) {
  if (!is_read_) read_outline();
  const auto found = symbols_.find(name);
  return found == symbols_.end() ? nullptr : &found->second;
}

Symbol* Module::find(std::string_view name) {
  Symbol* const own = find_own(name);
  if (own == nullptr || !own->text.empty() || own->directive == ".shared") return own;
  for (Module* other : all_modules) {
    Symbol* const found = other->find_own(name);
    if (found != nullptr && found->is_visible && !found->text.empty()) return found;
  }
  return nullptr;
}

std::uintptr_t Module::address_of(std::string_view name) {
  if (name == "__cxa_pure_virtual") return 0;
  Symbol* const symbol = find(name);
  if (symbol == nullptr) {
    throw Unsupported{fmt::format("{}, which no file of the program defines", source_name(name))};
  }
  if (!symbol->is_function()) return memory_of(*symbol).base;
  const std::uintptr_t address = base_of(Window::code) | reinterpret_cast<std::uintptr_t>(symbol);
  addressed_functions.insert(address);
  return address;
}

SourceLine* Module::line(std::uint64_t file, std::uint64_t number) {
  const auto [entry, is_new] = lines_.try_emplace({file, number});
  if (is_new && files_.count(file) > 0) {
    const std::string& path = files_[file];
    const bool is_users = sys::is_user_file(path);
    entry->second = {
        fmt::format("{}:{}", path, number), is_users,
        !is_users && (sys::contains(path, "/thrust/") || sys::contains(path, "/cub/"))};
  }
  return &entry->second;
}

bool Module::has_managed_variables() const { return std::strstr(text_, "(.managed)") != nullptr; }

Allocation& memory_of(Symbol& variable) {
  if (variable.memory != nullptr) return *variable.memory;
  if (variable.text.empty()) return dynamic_shared_declaration();
  static auto* names = new std::deque<std::string>;
  const char* name = names->emplace_back(source_name(variable.name)).c_str();
  Tokens tokens(variable.text);
  const Declaration declared = read_declaration(tokens);
  if (variable.directive == ".shared")
    return *(variable.memory = &declare_shared(name, declared.bytes));
  const Space space = variable.directive == ".const"                  ? Space::constant
                      : declared.is_managed && variable.stand_in != 0 ? Space::managed
                                                                      : Space::device;
  // It has its address first, because its value may hold that.
  variable.memory = &place_variable(space, name, declared.bytes, variable.stand_in);
  set_first_value(*variable.memory, read_initializer(tokens, *variable.module, declared.type));
  return *variable.memory;
}

Symbol* function_at(std::uintptr_t address) {
  if (addressed_functions.count(address) == 0) return nullptr;
  return static_cast<Symbol*>(pointer_to(address - base_of(Window::code)));
}

}  // namespace cpu_device::detail::ptx
