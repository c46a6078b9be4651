// Where the values of one function's IR come from, and where they go.
#pragma once

#include "ir.hpp"

namespace cpu_device::compiler {

// An instruction in pieces: `%sum = add nsw i32 %a, 1` has the type i32 and the values %a and 1.
// A store's values are what it stores and where. Those of a phi or a select are its choices. A call
// of min or max of 32 bits has the opcode "extreme".
struct Operation {
  Operation() = default;
  explicit Operation(std::string_view line);

  std::string result;
  std::string opcode;
  std::string type;  // of its first value; for a load, an alloca or a getelementptr, of the memory
  Words values;
  bool is_signed = false;  // arithmetic that must not overflow, or a signed comparison
};

// At -O0 every variable is an alloca. A slot is one that only plain loads and stores reach.
class Values {
 public:
  explicit Values(const Words& body);

  const std::vector<Operation>& operations() const { return operations_; }  // one for each line

  // The line that defines `value`, or npos for a constant or a parameter.
  std::size_t line_of(const std::string& value) const;
  // Has no opcode if there is no such line.
  const Operation& definition(const std::string& value) const;

  bool is_slot(const std::string& value) const { return last_stores_.count(value) > 0; }
  // The store to a slot that comes before the load in line `at` in its basic block, or npos.
  std::size_t store_before(std::size_t at) const;
  // The stores whose values are still in the slot at the end of their basic blocks.
  const std::vector<std::size_t>& last_stores(const std::string& slot) const {
    return last_stores_.at(slot);
  }
  // The values that the load in line `at` may find. None unless it loads a slot.
  Words loadable(std::size_t at) const;

 private:
  void forget_slots_in(std::string_view text);

  std::vector<Operation> operations_;
  std::map<std::string, std::size_t> lines_;
  std::map<std::string, std::vector<std::size_t>> last_stores_;
  std::map<std::size_t, std::size_t> stores_before_;
};

// Whether the address that line `at` works out is that of something that is read, written or passed
// as a reference. Otherwise it is kept as a pointer, and may be the end of its array.
bool is_accessed(const Words& body, std::size_t at);

// The IR for one of our own check.* instructions. It touches no memory of the program's, so the
// accesses around it can still be joined.
std::string check_call(const std::string& instruction, const std::string& constraints,
                       const std::string& arguments, const std::string& location);

// The same for one that only computes `result`, and may be dropped if nothing uses that.
std::string check_value(const std::string& result, const std::string& type,
                        const std::string& instruction, const std::string& constraints,
                        const std::string& arguments, const std::string& location);

// `text` as a string among the operands of such an instruction.
std::string quoted_operand(const std::string& text);

}  // namespace cpu_device::compiler
