// Follows 32-bit arithmetic exactly on its way to an address. compiler/overflow_checks.cpp chooses
// the expressions, and gives each value that may have overflowed a second one, its wrap.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace cpu_device::detail {

// 0 if a value is exactly what it reads as an int. Otherwise the upper 16 bits count the multiples
// of 2^32 that it lacks, or say that it is wrong for good, and the lower 16 say which line did it.
using Wrap = std::uint32_t;

// How the result of a formula is used: kept in a variable, or read as a number of some kind.
enum class Reading { kept, as_signed, as_unsigned, shifted };

// Until then every wrap is 0.
extern bool has_anything_overflowed;

class IndexFormula {
 public:
  // A factor times the magnitudes of some operands.
  struct Product {
    float factor;
    std::vector<int> operands;
  };

  // `postfix` is as the compiler writes it.
  IndexFormula(std::string_view postfix, Reading reading);

  // While the sum of these is below 2^31, and the operands' wraps are 0, nothing has overflowed.
  const std::vector<Product>& bound() const { return bound_; }
  const std::vector<int>& wrap_operands() const { return wrap_operands_; }

  // These concern the running lane. The second reports a result that is wrong.
  Wrap wrap_for(const std::uint32_t* operands) const;
  void check(const std::uint32_t* operands) const;

 private:
  struct Step {
    enum { number, value, wrapped_value, add, subtract, multiply } kind;
    std::int32_t argument;  // the number, the operand, or whether the arithmetic is signed
  };
  struct Exact;

  Exact combine(Step step, Exact a, Exact b) const;
  Exact read(Exact value, Reading reading) const;
  std::uint16_t own_site() const;

  std::vector<Step> steps_;
  Reading reading_;
  std::vector<Product> bound_;
  std::vector<int> wrap_operands_;
  mutable std::uint16_t site_ = 0;  // once something has overflowed here
};

}  // namespace cpu_device::detail
