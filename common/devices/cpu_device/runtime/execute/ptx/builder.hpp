// Turns statements into instructions, and those into a Function.
#pragma once

#include <set>

#include "block_order.hpp"
#include "function.hpp"

namespace cpu_device::detail::ptx {

// "ld.global.v4.f32", cut at its dots.
class Opcode {
 public:
  explicit Opcode(std::string_view whole);

  bool has(std::string_view modifier) const;
  // Whether every modifier that is not a type is among these.
  bool has_only(std::initializer_list<std::string_view> allowed) const;

  std::string_view text;
  std::string_view base;
  std::vector<std::string_view> modifiers;
  std::string_view type;        // the last that it names
  std::string_view first_type;  // for cvt, that of the destination
};

// Each of the warps/ files lowers one family of opcodes with it. Until finish(), an operand is
// the number of a virtual register.
class Builder {
 public:
  Builder(Module& module, Syntax& syntax, Function& function);

  const Statement& statement() const { return *statement_; }
  const Argument& argument(std::size_t index) const;
  const Term& term(std::size_t index) const { return argument(index).terms.at(0); }
  Module& module() const { return module_; }
  Function& function() const { return function_; }

  Operand temporary(unsigned bytes);
  Operand constant(std::uint64_t bits, unsigned bytes);
  bool is_wide(Operand operand) const;
  // Of a register, as it was declared; 8 for anything else.
  unsigned declared_bytes(const Term& term) const;
  bool is_predicate(const Term& term) const;

  // A term, in a register as wide as `type` needs.
  Operand source(const Term& term, std::string_view type);
  Operand source(std::size_t index, std::string_view type);
  // The same, with a type of 8 or 16 bits extended to 32.
  Operand extended_source(std::size_t index, std::string_view type);
  Operand destination(const Term& term, unsigned bytes_of_sink = 4);

  Instruction& emit(Handler run, const std::vector<Operand>& destinations,
                    const std::vector<Operand>& sources);
  // Emits into a new temporary, which it returns.
  Operand compute(Handler run, unsigned bytes, const std::vector<Operand>& sources);
  // For an instruction at which lanes may have to wait while others run.
  Instruction& emit_wait(Handler run, const std::vector<Operand>& destinations,
                         const std::vector<Operand>& sources);
  // For one after which they never go on.
  void emit_end(Handler run);
  // Lanes go to `label` where the predicate is `when`, and all of them if there is none.
  void emit_branch(int label, std::optional<Operand> predicate = {}, bool when = true);

  template <typename Detail>
  Detail* keep(const Detail& detail) {
    auto kept = std::make_shared<Detail>(detail);
    function_.details.push_back(kept);
    return kept.get();
  }

  // Lowers every statement by calling `lower`, which returns false for an opcode that it lacks.
  void lower_statements(bool (*lower)(Builder&, const Opcode&));
  void finish();

  // The earlier loads of this basic block that come from the same expression and base register.
  std::vector<std::pair<std::int64_t, AccessKind*>>& loads_like(Operand base);

  // For a use that the instructions do not show.
  void note_use(Operand operand, ValueUses uses);

  // The compiler marks some kinds of expression. These concern the one that the statement is of.
  void mark_expression(std::string_view kind) {
    expressions_.emplace(statement_->line, statement_->column, kind);
  }
  bool is_expression(std::string_view kind) const {
    return expressions_.count({statement_->line, statement_->column, kind}) > 0;
  }

  // The value of a number, or of a register that only one mov of a number sets.
  std::optional<std::uint64_t> constant_value(const Term& term) const;

 private:
  struct Operation {
    Instruction instruction;
    std::vector<Operand> operands;
  };
  struct BasicBlock {
    std::vector<Operation> operations;
    std::optional<Operand> condition;  // true for the first of two successors
    SourceLine* condition_line = nullptr;
  };
  struct Register {
    unsigned bytes;
    int block = -1;  // the only one that uses it
    bool is_shared_by_blocks = false;
    std::size_t uses = 0;
    std::optional<Operand> place{};
    ValueUses value_uses = 0;
  };

  int new_block();
  void continue_in(int block);
  bool pass_uses_to_sources(BasicBlock& block);
  void find_value_uses(const std::vector<int>& order);
  void find_temporaries();
  void place_operands(Operation& operation);
  void append(Operation& operation);

  Module& module_;
  Syntax& syntax_;
  Function& function_;
  const Statement* statement_ = nullptr;
  bool is_check_ = false;  // these two describe the statement
  bool is_real_ = false;
  std::vector<BasicBlock> blocks_;  // the entry, then one for each label, then others
  FlowGraph graph_;
  int block_ = 0;
  std::vector<Register> registers_;
  std::array<std::vector<Operand>, 2> free_places_;  // narrow and wide
  std::map<std::pair<std::uint64_t, bool>, Operand> constants_;
  std::map<std::tuple<SourceLine*, unsigned, Operand>,
           std::vector<std::pair<std::int64_t, AccessKind*>>>
      loads_;
  std::set<std::tuple<SourceLine*, unsigned, std::string_view>> expressions_;
};

// What the builder itself needs of the instructions.
Handler jump_handler();
Handler branch_handler(bool when);
Handler guard_handler(bool when);  // for a branch of which one side ends the kernel
Handler return_handler();
// From one width or integer type to another, where `from` has at most 32 bits or `to` has.
Operand convert_integer(Builder& builder, Operand value, std::string_view from, unsigned to_bytes);
Operand add_offset(Builder& builder, Operand value, std::uint64_t offset);
Operand negate_predicate(Builder& builder, Operand predicate);
Operand read_special_register(Builder& builder, std::string_view name);

}  // namespace cpu_device::detail::ptx
