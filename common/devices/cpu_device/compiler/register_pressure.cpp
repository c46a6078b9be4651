#include "register_pressure.hpp"

#include <set>
#include <utility>

namespace cpu_device::compiler {
namespace {

// A warp has these beside its threads' own, for values that are the same in all its lanes.
constexpr int uniform_registers = 63;
constexpr int no_family = -1;

struct Register {
  int halves = 2;  // of 16 bits
  int writers = 0;
  bool is_operand = false;  // a constant or a kernel's parameter, which instructions read in place
  bool varies = false;      // between the lanes of a warp
  // What is worked out from one value from memory is of that value's family, and a compiler may
  // keep one of a family in place of all.
  int family = no_family;
};

int halves_of(const std::string& name) {
  if (name[1] == 'p') return 0;
  if (sys::starts_with(name, "%rd") || sys::starts_with(name, "%fd")) return 4;
  return sys::starts_with(name, "%rs") || (name[1] == 'h' && name[2] != 'h') ? 1 : 2;
}

bool reads_constants(const PtxInstruction& instruction, const PtxFunction& function) {
  return instruction.is("ld") &&
         (instruction.has(".const") || (function.is_kernel && instruction.has(".param") &&
                                        sys::contains(instruction.operands, "_param_")));
}

// Returns whether that changed anything.
bool describe_results(const PtxInstruction& instruction, const PtxFunction& function,
                      std::vector<Register>& registers) {
  const bool is_constant = reads_constants(instruction, function);
  bool varies = sys::contains(instruction.operands, "%tid") ||
                sys::contains(instruction.operands, "%lane") || instruction.is("atom");
  bool is_operand = (is_constant || instruction.is("mov") || instruction.is("cvta")) && !varies &&
                    !sys::contains(instruction.operands, "%ctaid");
  std::set<int> families;
  for (const int source : instruction.reads) {
    varies |= registers[source].varies;
    is_operand &= registers[source].is_operand;
    if (registers[source].family != no_family) families.insert(registers[source].family);
  }
  bool has_changed = false;
  for (const int number : instruction.writes) {
    Register& result = registers[number];
    const Register old = result;
    const bool is_carried = result.writers > 1;
    const bool founds_family = (instruction.is("ld") && !is_constant) || families.size() > 1 ||
                               (is_carried && (!families.empty() || instruction.has(".f")));
    result.varies |= varies;
    result.is_operand = is_operand && !is_carried;
    if (founds_family) result.family = number;
    if (result.family == no_family && !families.empty()) result.family = *families.begin();
    has_changed |= old.varies != result.varies || old.family != result.family;
  }
  return has_changed;
}

std::vector<Register> describe_registers(const PtxFunction& function) {
  std::vector<Register> registers;
  for (const std::string& name : function.registers) registers.push_back({halves_of(name)});
  for (const PtxInstruction& instruction : function.code) {
    for (const int number : instruction.writes) ++registers[number].writers;
  }
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (const PtxInstruction& instruction : function.code)
      has_changed |= describe_results(instruction, function, registers);
  }
  for (std::size_t number = 0; number < registers.size(); ++number) {
    if (sys::starts_with(function.registers[number], "%rd")) registers[number].family = no_family;
  }
  return registers;
}

// The registers that are live at one point, while code is read backwards.
class LiveSet {
 public:
  explicit LiveSet(const std::vector<Register>& registers)
      : registers_(registers), is_live_(registers.size()), members_(registers.size()) {}

  void set(int number, bool is_live) {
    if (is_live_[number] == is_live) return;
    is_live_[number] = is_live;
    const Register& changed = registers_[number];
    const int sign = is_live ? 1 : -1;
    if (!changed.is_operand) all_ += sign * ((changed.halves + 1) / 2);
    if (changed.family == no_family || changed.halves == 0) return;
    if ((members_[changed.family] += sign) != (is_live ? 1 : 0)) return;
    const Register& founder = registers_[changed.family];
    (founder.varies ? varying_halves_ : uniform_halves_) += sign * founder.halves;
  }

  void step_back(const PtxInstruction& instruction) {
    for (const int number : instruction.writes) set(number, false);
    for (const int number : instruction.reads) set(number, true);
  }

  int all() const { return all_; }
  int unavoidable() const {
    return varying_halves_ / 2 + std::max(0, uniform_halves_ / 2 - uniform_registers);
  }

 private:
  const std::vector<Register>& registers_;
  std::vector<bool> is_live_;
  std::vector<int> members_;  // of each family
  int all_ = 0;
  int varying_halves_ = 0;
  int uniform_halves_ = 0;
};

struct BasicBlock {
  int begin;
  int end;
  std::vector<int> predecessors{};
  std::set<int> live_at_start{};
  std::set<int> live_at_end{};
  std::set<int> written{};
  bool starts_loop = false;
};

bool ends_block(const PtxInstruction& instruction) {
  return instruction.is("bra") || instruction.is("ret") || instruction.is("exit") ||
         instruction.is("trap");
}

std::vector<BasicBlock> find_blocks(const std::vector<PtxInstruction>& code) {
  const int size = static_cast<int>(code.size());
  std::set<int> starts = {0, size};
  for (int at = 0; at < size; ++at) {
    if (ends_block(code[at])) starts.insert({at + 1, std::max(code[at].target, 0)});
  }
  std::vector<BasicBlock> blocks;
  std::vector<int> block_at(size + 1, -1);
  for (auto start = starts.begin(); *start != size; ++start) {
    block_at[*start] = static_cast<int>(blocks.size());
    blocks.push_back({*start, *std::next(start)});
  }
  for (const BasicBlock& block : blocks) {
    const PtxInstruction& last = code[block.end - 1];
    for (const int next : {last.target, last.is_guarded || !ends_block(last) ? block.end : -1}) {
      if (next < 0 || next == size) continue;
      blocks[block_at[next]].predecessors.push_back(block_at[block.begin]);
      blocks[block_at[next]].starts_loop |= next < block.end;
    }
  }
  return blocks;
}

void find_live_registers(const std::vector<PtxInstruction>& code, std::vector<BasicBlock>& blocks) {
  std::vector<std::pair<int, int>> open;  // a block, and a register that is live at its start
  for (std::size_t number = 0; number < blocks.size(); ++number) {
    BasicBlock& block = blocks[number];
    for (int at = block.begin; at < block.end; ++at) {
      for (const int source : code[at].reads) {
        if (block.written.count(source) == 0) open.emplace_back(number, source);
      }
      block.written.insert(code[at].writes.begin(), code[at].writes.end());
    }
  }
  while (!open.empty()) {
    const auto [number, live] = open.back();
    open.pop_back();
    if (!blocks[number].live_at_start.insert(live).second) continue;
    for (const int before : blocks[number].predecessors) {
      blocks[before].live_at_end.insert(live);
      if (blocks[before].written.count(live) == 0) open.emplace_back(before, live);
    }
  }
}

// The instructions in an order in which each value is worked out just before its first use. Of
// two operands the deeper comes first, so that the other does not wait in a register.
std::vector<int> lazy_order(const std::vector<PtxInstruction>& code,
                            const std::vector<Register>& registers) {
  std::vector<int> order;
  std::vector<int> depths(registers.size());  // of the expression behind each, while it is put off
  std::vector<int> put_off(registers.size(), -1);  // the instruction that would write each
  for (std::size_t at = 0; at < code.size(); ++at) {
    const std::vector<int>& results = code[at].writes;
    if (!results.empty() && registers[results[0]].writers == 1 && !code[at].is("atom")) {
      int depth = 0;
      for (const int source : code[at].reads) depth = std::max(depth, depths[source]);
      for (const int result : results) {
        put_off[result] = static_cast<int>(at);
        depths[result] = depth + 1;
      }
      continue;
    }
    for (std::vector<int> open = {static_cast<int>(at)}; !open.empty();) {
      const std::vector<int>& sources = code[open.back()].reads;
      const auto missing = std::max_element(sources.begin(), sources.end(),
                                            [&](int a, int b) { return depths[a] < depths[b]; });
      if (missing == sources.end() || depths[*missing] == 0) {
        order.push_back(open.back());
        open.pop_back();
        continue;
      }
      open.push_back(put_off[*missing]);
      for (const int result : code[open.back()].writes) depths[result] = 0;
    }
  }
  return order;
}

struct Peak {
  int all = 0;
  int unavoidable = 0;

  void include(const LiveSet& live) {
    all = std::max(all, live.all());
    unavoidable = std::max(unavoidable, live.unavoidable());
  }
};

}  // namespace

// No order of the instructions spares what is live at a barrier, or from round to round of a loop.
RegisterPressure measure_pressure(const PtxFunction& function) {
  const std::vector<PtxInstruction>& code = function.code;
  const std::vector<Register> registers = describe_registers(function);
  std::vector<BasicBlock> blocks = find_blocks(code);
  find_live_registers(code, blocks);
  Peak as_written;
  Peak fixed;
  Peak across_calls;
  LiveSet live(registers);
  for (const BasicBlock& block : blocks) {
    for (const int number : block.live_at_end) live.set(number, true);
    for (int at = block.end; at-- > block.begin;) {
      if (code[at].is("call")) across_calls.include(live);
      live.step_back(code[at]);
      as_written.include(live);
      if (code[at].is("bar") || code[at].is("barrier")) fixed.include(live);
    }
    if (block.starts_loop) fixed.include(live);
    for (const int number : block.live_at_start) live.set(number, false);
  }
  Peak lazy;
  const std::vector<int> order = lazy_order(code, registers);
  for (auto at = order.rbegin(); at != order.rend(); ++at) {
    live.step_back(code[*at]);
    lazy.include(live);
  }
  return {as_written.all, std::max(fixed.all, std::min(lazy.all, as_written.all)),
          fixed.unavoidable, across_calls.all};
}

}  // namespace cpu_device::compiler
