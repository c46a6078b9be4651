#include "builder.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cpu_device::detail::ptx {
namespace {

// Virtual register 0 is the local base, and the function's own follow.
Operand operand_of(const Term& named_register) { return named_register.number.bits + 1; }

// The halves of a pair are separate numbers, so pairs are left out.
bool is_real_arithmetic(const Opcode& opcode) {
  const auto is_real = [](std::string_view type) {
    return type == "f16" || type == "bf16" || type == "f32" || type == "f64";
  };
  return opcode.base == "builtin" || (opcode.base != "mov" && opcode.base != "selp" &&
                                      (is_real(opcode.type) || is_real(opcode.first_type)));
}

}  // namespace

Opcode::Opcode(std::string_view whole) : text(whole), base(whole.substr(0, whole.find('.'))) {
  for (std::string_view rest = whole.substr(base.size()); !rest.empty();) {
    const std::string_view word = rest.substr(1, rest.find('.', 1) - 1);
    rest.remove_prefix(word.size() + 1);
    if (bytes_of_type(word) == 0) {
      modifiers.push_back(word.substr(0, word.find("::")));
    } else {
      type = word;
      if (first_type.empty()) first_type = word;
    }
  }
}

bool Opcode::has(std::string_view modifier) const {
  return std::find(modifiers.begin(), modifiers.end(), modifier) != modifiers.end();
}

bool Opcode::has_only(std::initializer_list<std::string_view> allowed) const {
  return std::all_of(modifiers.begin(), modifiers.end(), [&](std::string_view modifier) {
    return std::find(allowed.begin(), allowed.end(), modifier) != allowed.end();
  });
}

Builder::Builder(Module& module, Syntax& syntax, Function& function)
    : module_(module),
      syntax_(syntax),
      function_(function),
      blocks_(syntax.labels + 1),
      graph_(blocks_.size()) {
  registers_.push_back({8, -1, true, 0, local_base_operand});
  function_.register_bytes = 8 * std::size_t{warp_size};
  for (const std::string_view type : syntax.register_types)
    registers_.push_back({bytes_of_type(type)});
}

const Argument& Builder::argument(std::size_t index) const {
  if (index < statement_->arguments.size()) return statement_->arguments[index];
  throw Unsupported{fmt::format("{} with only {} operands", statement_->opcode, index)};
}

Operand Builder::temporary(unsigned bytes) {
  registers_.push_back({bytes});
  return registers_.size() - 1;
}

Operand Builder::constant(std::uint64_t bits, unsigned bytes) {
  if (bytes < 8) bits = bits << 32 | (bits & 0xFFFF'FFFF);
  Operand& operand = constants_[{bits, bytes == 8}];
  if (operand == 0) {
    operand = temporary(bytes);
    registers_[operand].is_shared_by_blocks = true;
  }
  return operand;
}

bool Builder::is_wide(Operand operand) const { return registers_[operand].bytes == 8; }

unsigned Builder::declared_bytes(const Term& term) const {
  return term.kind == Term::Kind::reg ? registers_[operand_of(term)].bytes : 8;
}

bool Builder::is_predicate(const Term& term) const {
  return term.kind == Term::Kind::reg && syntax_.register_types[term.number.bits] == "pred";
}

std::optional<std::uint64_t> Builder::constant_value(const Term& term) const {
  if (term.kind == Term::Kind::number) return term.number.bits;
  const auto sets_it = [&](const Statement& statement) {
    if (statement.arguments.empty() || statement.arguments[0].terms.empty()) return false;
    const Term& first = statement.arguments[0].terms[0];
    return first.kind == term.kind && first.number.bits == term.number.bits &&
           statement.opcode.substr(0, 3) != "bar";
  };
  const auto& all = syntax_.statements;
  const auto setter = std::find_if(all.begin(), all.end(), sets_it);
  if (setter == all.end() || setter->opcode.substr(0, 4) != "mov." ||
      setter->arguments.at(1).terms.at(0).kind != Term::Kind::number ||
      std::any_of(setter + 1, all.end(), sets_it)) {
    return std::nullopt;
  }
  return setter->arguments[1].terms[0].number.bits;
}

Operand Builder::source(const Term& term, std::string_view type) {
  const unsigned bytes = bytes_of_type(type);
  Operand value = 0;
  if (term.kind == Term::Kind::reg) {
    value = operand_of(term);
  } else if (term.kind == Term::Kind::local) {
    value = add_offset(*this, local_base_operand, term.number.bits);
  } else if (term.kind == Term::Kind::name) {
    value = read_special_register(*this, term.name);
  } else {
    const std::uint64_t bits = term.number.as(type);
    value = constant(type == "pred" ? -std::uint64_t{bits != 0} : bits, bytes);
  }
  if (term.is_negated) value = negate_predicate(*this, value);
  if (is_wide(value) == (bytes == 8)) return value;
  return convert_integer(*this, value, bytes == 8 ? "u32" : "u64", bytes);
}

Operand Builder::source(std::size_t index, std::string_view type) {
  const Operand value = source(term(index), type);
  return argument(index).offset == 0 ? value : add_offset(*this, value, argument(index).offset);
}

Operand Builder::extended_source(std::size_t index, std::string_view type) {
  const Operand value = source(index, type);
  return bytes_of_type(type) < 4 ? convert_integer(*this, value, type, 4) : value;
}

Operand Builder::destination(const Term& term, unsigned bytes_of_sink) {
  if (term.kind == Term::Kind::sink) return temporary(bytes_of_sink);
  if (term.kind == Term::Kind::reg) return operand_of(term);
  throw Unsupported{fmt::format("{} into what is not a register", statement_->opcode)};
}

Instruction& Builder::emit(Handler run, const std::vector<Operand>& destinations,
                           const std::vector<Operand>& sources) {
  Operation& operation = blocks_[block_].operations.emplace_back();
  operation.operands = destinations;
  operation.operands.insert(operation.operands.end(), sources.begin(), sources.end());
  operation.instruction.run = run;
  operation.instruction.line = syntax_.line;
  operation.instruction.opcode = statement_ != nullptr ? statement_->opcode.data() : nullptr;
  operation.instruction.role = !destinations.empty() ? Role::computes
                               : is_check_           ? Role::checks
                                                     : Role::acts;
  operation.instruction.is_real = is_real_;
  operation.instruction.destinations = destinations.size();
  operation.instruction.sources = sources.size();
  return operation.instruction;
}

Operand Builder::compute(Handler run, unsigned bytes, const std::vector<Operand>& sources) {
  const Operand result = temporary(bytes);
  emit(run, {result}, sources);
  return result;
}

Instruction& Builder::emit_wait(Handler run, const std::vector<Operand>& destinations,
                                const std::vector<Operand>& sources) {
  Instruction& instruction = emit(run, destinations, sources);
  instruction.role = Role::acts;
  for (const Operand operand : blocks_[block_].operations.back().operands) {
    registers_[operand].is_shared_by_blocks = true;
  }
  // Lanes go on at the very next instruction, which the jump to a new block may become.
  continue_in(new_block());
  return instruction;
}

void Builder::emit_end(Handler run) {
  emit(run, {}, {});
  block_ = new_block();
}

void Builder::emit_branch(int label, std::optional<Operand> predicate, bool when) {
  const int next = new_block();
  blocks_[block_].condition = predicate;
  blocks_[block_].condition_line = syntax_.line;
  graph_[block_] = {label + 1};
  if (predicate) graph_[block_].insert(when ? graph_[block_].end() : graph_[block_].begin(), next);
  block_ = next;
  loads_.clear();
}

std::vector<std::pair<std::int64_t, AccessKind*>>& Builder::loads_like(Operand base) {
  return loads_[{statement_->line, statement_->column, base}];
}

int Builder::new_block() {
  blocks_.emplace_back();
  graph_.emplace_back();
  return static_cast<int>(blocks_.size()) - 1;
}

void Builder::continue_in(int block) {
  graph_[block_] = {block};
  block_ = block;
  loads_.clear();
}

// A guarded instruction becomes a branch around it.
void Builder::lower_statements(bool (*lower)(Builder&, const Opcode&)) {
  for (const Statement& statement : syntax_.statements) {
    if (statement.label >= 0) {
      continue_in(statement.label + 1);
      continue;
    }
    statement_ = &statement;
    syntax_.line = statement.line;
    const Opcode opcode(statement.opcode);
    is_check_ = opcode.base == "check";
    is_real_ = is_real_arithmetic(opcode);
    std::optional<Operand> guard;
    if (statement.guard.kind != Term::Kind::sink) guard = destination(statement.guard);
    if (opcode.base == "bra") {
      emit_branch(statement.targets.at(0), guard, !statement.guard.is_negated);
      continue;
    }
    const int after = guard ? new_block() : 0;
    if (guard) emit_branch(after - 1, guard, statement.guard.is_negated);
    if (!lower(*this, opcode)) {
      throw Unsupported{fmt::format("the PTX instruction {}", statement.opcode)};
    }
    if (guard) continue_in(after);
  }
  emit_end(return_handler());
}

}  // namespace cpu_device::detail::ptx
