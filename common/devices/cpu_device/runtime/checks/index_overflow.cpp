#include "index_overflow.hpp"

#include <array>
#include <cmath>
#include <sys/text.hpp>
#include <utility>

#include "running.hpp"
#include "undefined_arithmetic.hpp"

namespace cpu_device::detail {
namespace {

constexpr std::int64_t wrap_unit = std::int64_t{1} << 32;
// The two lowest counts of a wrap stand for a value that is wrong for good.
constexpr std::int16_t beyond_int = INT16_MIN;
constexpr std::int16_t beyond_unsigned = INT16_MIN + 1;
constexpr std::int64_t largest_exact = (INT16_MAX - 2) * wrap_unit;

auto& overflow_sites = *new std::vector<const SourceLine*>{nullptr};

}  // namespace

bool has_anything_overflowed = false;

// Unsigned arithmetic may wrap around and come back, so it is judged only when its result is read.
struct IndexFormula::Exact {
  std::int64_t number;
  std::uint16_t site = 0;
  std::int16_t fault = 0;

  bool is_beyond_32_bits() const { return fault != 0 || number > UINT32_MAX; }
};

IndexFormula::IndexFormula(std::string_view postfix, Reading reading) : reading_(reading) {
  std::vector<std::vector<Product>> sums;
  int operand = 0;
  for (const std::string& word : sys::split(postfix, ' ')) {
    if (word == "v" || word == "w") {
      sums.push_back({{1, {operand}}});
      steps_.push_back({word == "v" ? Step::value : Step::wrapped_value, operand++});
      if (word == "w") wrap_operands_.push_back(operand++);
      continue;
    }
    if (word[0] < 'a') {
      steps_.push_back({Step::number, std::stoi(word)});
      sums.push_back({{std::fabs(std::stof(word)), {}}});
      continue;
    }
    const auto kind = word[0] == 'a' ? Step::add : word[0] == 's' ? Step::subtract : Step::multiply;
    steps_.push_back({kind, word.size() > 3 ? 1 : 0});
    std::vector<Product> right = std::move(sums.back());
    sums.pop_back();
    if (kind != Step::multiply) {
      sums.back().insert(sums.back().end(), right.begin(), right.end());
      continue;
    }
    for (const Product& a : std::exchange(sums.back(), {})) {
      for (const Product& b : right) {
        Product& product = sums.back().emplace_back(Product{a.factor * b.factor, a.operands});
        product.operands.insert(product.operands.end(), b.operands.begin(), b.operands.end());
      }
    }
  }
  if (steps_.size() > 1) bound_ = std::move(sums.back());
}

std::uint16_t IndexFormula::own_site() const {
  if (site_ == 0 && overflow_sites.size() <= UINT16_MAX) {
    has_anything_overflowed = true;
    site_ = overflow_sites.size();
    overflow_sites.push_back(running.line);
  }
  return site_;
}

// Unsigned arithmetic whose exact result is negative has read a large operand as a negative one, or
// is wrong in a way that the check of the address explains better.
IndexFormula::Exact IndexFormula::read(Exact value, Reading reading) const {
  if (value.fault != 0 || reading == Reading::kept) return value;
  if (reading == Reading::as_signed && value.number > INT32_MAX) return {0, value.site, beyond_int};
  if (reading == Reading::as_unsigned && value.number > UINT32_MAX)
    return {0, value.site, beyond_unsigned};
  return {static_cast<std::int32_t>(value.number)};
}

IndexFormula::Exact IndexFormula::combine(Step step, Exact a, Exact b) const {
  const bool is_signed = step.argument != 0;
  if (is_signed) a = read(a, Reading::as_signed);
  if (is_signed) b = read(b, Reading::as_signed);
  if (a.fault != 0 || b.fault != 0) return a.fault != 0 ? a : b;
  if (step.kind == Step::subtract && a.number > INT32_MAX && b.number < 0 && b.site == 0)
    b.number += wrap_unit;  // one large unsigned number less another

  std::int64_t number = step.kind == Step::add ? a.number + b.number : a.number - b.number;
  const bool is_vast =
      (step.kind == Step::multiply && __builtin_mul_overflow(a.number, b.number, &number)) ||
      number > largest_exact || number < -largest_exact;
  if (!is_vast && number == static_cast<std::int32_t>(number)) return {number};
  if (is_signed) return {0, own_site(), beyond_int};
  Exact result{number, a.site != 0 ? a.site : b.site, is_vast ? beyond_unsigned : std::int16_t{0}};
  if (a.is_beyond_32_bits() || b.is_beyond_32_bits()) {
    result.site = a.is_beyond_32_bits() ? a.site : b.site;
  } else if (result.site == 0 || result.is_beyond_32_bits()) {
    result.site = own_site();
  }
  return result;
}

Wrap IndexFormula::wrap_for(const std::uint32_t* operands) const {
  std::array<Exact, 16> stack{};
  std::size_t size = 0;
  for (const Step step : steps_) {
    if (step.kind >= Step::add) {
      --size;
      stack[size - 1] = combine(step, stack[size - 1], stack[size]);
      continue;
    }
    Exact& value = stack.at(size++) = {step.kind == Step::number
                                           ? step.argument
                                           : static_cast<std::int32_t>(operands[step.argument])};
    const Wrap wrap = step.kind == Step::wrapped_value ? operands[step.argument + 1] : 0;
    if (wrap == 0) continue;
    const auto count = static_cast<std::int16_t>(wrap >> 16);
    const std::uint16_t site = wrap & UINT16_MAX;
    value.site = site != 0 && site < overflow_sites.size() ? site : own_site();
    if (count <= beyond_unsigned) value.fault = count;
    value.number += count * wrap_unit;
  }
  const Exact result = read(stack[0], reading_);
  const std::int64_t count =
      result.fault != 0 ? result.fault
                        : (result.number - static_cast<std::int32_t>(result.number)) / wrap_unit;
  return count == 0 ? 0 : static_cast<Wrap>(count) << 16 | result.site;
}

void IndexFormula::check(const std::uint32_t* operands) const {
  const Wrap wrap = wrap_for(operands);
  if (wrap == 0) return;
  report_index_overflow(kernel_place(overflow_sites[wrap & UINT16_MAX]),
                        static_cast<std::int16_t>(wrap >> 16) == beyond_int);
}

}  // namespace cpu_device::detail
