// A PTX function as a list of statements, with its registers, variables and labels looked up.
#pragma once

#include "module.hpp"

namespace cpu_device::detail::ptx {

struct Term {
  enum class Kind {
    sink,       // _
    reg,        // number.bits is its index
    number,     // also the address of a variable or function
    local,      // number.bits is an offset in the frame's local memory
    parameter,  // number.bits is an offset in the kernel's parameters
    name,       // of a label, a special register or a called function; or a quoted string
  };
  Kind kind = Kind::sink;
  Number number;
  std::string_view name;
  std::size_t bytes = 0;  // of a local variable
  bool is_negated = false;
};

// One term, a list of them, or an address: one term and an offset.
struct Argument {
  std::vector<Term> terms;
  std::int64_t offset = 0;
  bool is_list = false;
};

struct Statement {
  std::string_view opcode;  // empty for a label
  std::vector<Argument> arguments;
  Term guard;
  int label = -1;            // its own number, for a label
  std::vector<int> targets;  // of a branch
  SourceLine* line = nullptr;
  unsigned column = 0;
};

struct Extent {
  std::size_t offset = 0;
  std::size_t bytes = 0;
};

struct Signature {
  // A kernel's are in the launch's parameters. Another function's are in its local memory.
  std::vector<Extent> parameters;
  Extent result;
  std::size_t parameter_bytes = 0;
  std::size_t local_bytes = 0;
  int bound_threads = 0;
  bool is_kernel = false;
  std::vector<const Allocation*> shared_variables;  // static ones that it names
};

struct Syntax {
  Signature signature;
  std::vector<Statement> statements;
  std::vector<std::string_view> register_types;
  int labels = 0;
  SourceLine* first_line = nullptr;
  SourceLine* line = nullptr;  // the latest that was read
};

void parse_function(const Symbol& symbol, Syntax& syntax);

}  // namespace cpu_device::detail::ptx
