#include "syntax.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sys/text.hpp>

namespace cpu_device::detail::ptx {
namespace {

struct Scope {
  int parent = -1;
  std::size_t local_top = 0;
  std::map<std::string_view, Term> names;
  std::map<std::string_view, std::pair<std::size_t, std::size_t>> families;  // first and count
  std::map<std::string_view, int> labels;
  std::map<std::string_view, std::vector<std::string_view>> label_tables;
};

std::size_t round_up(std::size_t value, std::size_t step) {
  return (value + step - 1) / step * step;
}

class Parser {
 public:
  Parser(const Symbol& symbol, Syntax& syntax)
      : module_(*symbol.module), tokens_(symbol.text), syntax_(syntax), scopes_(1) {
    signature().is_kernel = symbol.directive == ".entry";
    syntax_.line = module_.line(0, 0);
  }

  void read_head() {
    if (tokens_.accept("(")) {
      signature().result = read_parameter();
      tokens_.expect(")");
    }
    tokens_.next();
    if (tokens_.accept("(")) {
      while (!tokens_.accept(")")) {
        signature().parameters.push_back(read_parameter());
        tokens_.accept(",");
      }
    }
    while (tokens_.peek() != "{") {
      const std::string_view word = tokens_.next();
      if (word != ".maxntid" && word != ".reqntid") continue;
      signature().bound_threads = static_cast<int>(tokens_.integer());
      while (tokens_.accept(",")) signature().bound_threads *= static_cast<int>(tokens_.integer());
    }
  }

  void read_body() {
    while (!tokens_.peek().empty()) {
      if (tokens_.accept("{")) {
        const std::size_t local_top = scope().local_top;
        scopes_.emplace_back().parent = scope_;
        scope_ = static_cast<int>(scopes_.size()) - 1;
        scope().local_top = local_top;
      } else if (tokens_.accept("}")) {
        scope_ = scope().parent;
      } else if (tokens_.peek()[0] == '.') {
        read_directive();
      } else if (!tokens_.accept(";")) {
        read_statement();
      }
    }
    for (const auto& [index, scope] : branches_) find_targets(syntax_.statements[index], scope);
    signature().local_bytes = round_up(signature().local_bytes, 32);
  }

 private:
  Signature& signature() { return syntax_.signature; }
  Scope& scope() { return scopes_.at(scope_); }

  Extent place(const Declaration& declared, Term::Kind kind, std::size_t& top) {
    const Extent extent{round_up(top, declared.alignment), declared.bytes};
    top = extent.offset + extent.bytes;
    scope().names[declared.name] = {kind, {extent.offset}, declared.name, extent.bytes};
    signature().local_bytes = std::max(signature().local_bytes, scope().local_top);
    return extent;
  }

  Extent read_parameter() {
    tokens_.expect(".param");
    const Declaration declared = read_declaration(tokens_);
    return signature().is_kernel
               ? place(declared, Term::Kind::parameter, signature().parameter_bytes)
               : place(declared, Term::Kind::local, scope().local_top);
  }

  // `type` is what is joined to the directive, as in .reg.u32.
  void read_registers(std::string_view type) {
    if (type.empty()) type = tokens_.next();
    if (bytes_of_type(type.substr(1)) == 0)
      throw Unsupported{fmt::format("PTX registers of the type {}", type)};
    do {
      const std::string_view name = tokens_.next();
      const std::size_t first = syntax_.register_types.size();
      std::size_t count = 1;
      if (tokens_.accept("<")) {
        scope().families[name] = {first, count = tokens_.integer()};
        tokens_.expect(">");
      } else {
        scope().names[name] = {Term::Kind::reg, {first}, name};
      }
      syntax_.register_types.resize(first + count, type.substr(1));
    } while (tokens_.accept(","));
    tokens_.expect(";");
  }

  void read_directive() {
    const std::string_view word = tokens_.next();
    if (word == ".loc") {
      const std::uint64_t file = tokens_.integer();
      const std::uint64_t line = tokens_.integer();
      if (line != 0) syntax_.line = module_.line(file, line);
      if (syntax_.first_line == nullptr) syntax_.first_line = syntax_.line;
      column_ = std::stoul(std::string(tokens_.peek()));
      return tokens_.skip_line();
    }
    if (word.substr(0, 4) == ".reg") return read_registers(word.substr(4));
    if (word == ".local" || word == ".param") {
      place(read_declaration(tokens_), Term::Kind::local, scope().local_top);
    } else if (word == ".shared") {
      Symbol variable{&module_, {}, word, tokens_.rest()};
      variable.name = read_declaration(tokens_).name;
      signature().shared_variables.push_back(&memory_of(variable));
      scope().names[variable.name] = {Term::Kind::number, {variable.memory->base}, variable.name};
    } else if (word != ".pragma") {
      throw Unsupported{fmt::format("the PTX directive {}", word)};
    }
    tokens_.skip_past(";");
  }

  void read_label(std::string_view name) {
    if (tokens_.accept(".callprototype")) return tokens_.skip_past(";");
    if (tokens_.accept(".branchtargets")) {
      do {
        scope().label_tables[name].push_back(tokens_.next());
      } while (tokens_.accept(","));
      return;
    }
    // Those of the debug information would only cut the code into smaller blocks.
    if (sys::contains(name, "L__tmp") || sys::contains(name, "L__func_")) return;
    syntax_.statements.emplace_back().label = scope().labels[name] = syntax_.labels++;
  }

  void read_statement() {
    Statement statement;
    if (tokens_.accept("@")) statement.guard = read_term(false);
    statement.opcode = tokens_.next();
    if (tokens_.accept(":")) return read_label(statement.opcode);
    const std::string_view base = statement.opcode.substr(0, statement.opcode.find('.'));
    const bool is_branch = base == "bra" || base == "brx";
    while (!tokens_.accept(";")) {
      if (!statement.arguments.empty()) tokens_.expect(",");
      statement.arguments.push_back(read_argument(is_branch || base == "call"));
    }
    statement.line = syntax_.line;
    statement.column = column_;
    if (is_branch) branches_.emplace_back(syntax_.statements.size(), scope_);
    syntax_.statements.push_back(std::move(statement));
  }

  Argument read_argument(bool keeps_names) {
    Argument argument;
    const std::string_view closing = tokens_.accept("{") ? "}" : tokens_.accept("(") ? ")" : "";
    argument.is_list = !closing.empty();
    while (argument.is_list && !tokens_.accept(closing)) {
      if (!argument.terms.empty()) tokens_.expect(",");
      argument.terms.push_back(read_term(keeps_names));
    }
    if (argument.is_list) return argument;
    const bool is_address = tokens_.accept("[");
    do {
      argument.terms.push_back(read_term(keeps_names));
    } while (tokens_.accept("|"));
    while (tokens_.accept("+") || tokens_.peek() == "-") {
      argument.offset += static_cast<std::int64_t>(tokens_.integer());
    }
    if (is_address) tokens_.expect("]");
    return argument;
  }

  Term read_term(bool keeps_names) {
    if (starts_number(tokens_.peek())) return {Term::Kind::number, read_number(tokens_), {}};
    const bool is_negated = tokens_.accept("!");
    Term term = look_up(tokens_.next(), keeps_names);
    term.is_negated = is_negated;
    return term;
  }

  Term look_up(std::string_view name, bool keeps_names) {
    if (name == "_") return {};
    if (name == "WARP_SZ") return {Term::Kind::number, {warp_size}, name};
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    std::size_t member = 0;
    for (const char digit : name.substr(digits)) member = 10 * member + (digit - '0');
    for (int at = scope_; at >= 0; at = scopes_[at].parent) {
      const Scope& scope = scopes_[at];
      if (const auto found = scope.names.find(name); found != scope.names.end())
        return found->second;
      const auto family = scope.families.find(name.substr(0, digits));
      if (family != scope.families.end() && member < family->second.second) {
        return {Term::Kind::reg, {family->second.first + member}, name};
      }
    }
    if (keeps_names || sys::starts_with(name, "%") || sys::starts_with(name, "\"")) {
      return {Term::Kind::name, {}, name};
    }
    const std::uintptr_t address = module_.address_of(name);
    const Symbol* symbol = module_.find(name);
    if (symbol != nullptr && symbol->directive == ".shared" && symbol->memory != nullptr) {
      signature().shared_variables.push_back(symbol->memory);
    }
    return {Term::Kind::number, {address}, name};
  }

  void add_targets(Statement& branch, std::string_view name, int first_scope) {
    for (int at = first_scope; at >= 0; at = scopes_[at].parent) {
      Scope& scope = scopes_[at];
      if (scope.labels.count(name) > 0) return branch.targets.push_back(scope.labels[name]);
      if (scope.label_tables.count(name) == 0) continue;
      for (const std::string_view entry : scope.label_tables[name]) add_targets(branch, entry, at);
      return;
    }
    throw Unsupported{fmt::format("a branch to {}, which is not a label", name)};
  }

  void find_targets(Statement& branch, int scope) {
    add_targets(branch, branch.arguments.empty() ? "" : branch.arguments.back().terms.at(0).name,
                scope);
  }

  Module& module_;
  Tokens tokens_;
  Syntax& syntax_;
  std::vector<Scope> scopes_;
  int scope_ = 0;
  unsigned column_ = 0;
  std::vector<std::pair<std::size_t, int>> branches_;  // each statement, and its scope
};

}  // namespace

void parse_function(const Symbol& symbol, Syntax& syntax) {
  Parser parser(symbol, syntax);
  parser.read_head();
  parser.read_body();
}

}  // namespace cpu_device::detail::ptx
