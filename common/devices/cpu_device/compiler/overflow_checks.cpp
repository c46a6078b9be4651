#include "overflow_checks.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <optional>

#include "ir_values.hpp"

namespace cpu_device::compiler {
namespace {

constexpr std::string_view users_mark = ", !users_arithmetic !";
constexpr int most_formula_operations = 6;

std::optional<long long> number_in(const std::string& value) {
  char* end = nullptr;
  const long long number = std::strtoll(value.c_str(), &end, 10);
  return !value.empty() && *end == '\0' ? std::optional(number) : std::nullopt;
}

bool is_sum(const Operation& operation) {
  return operation.opcode == "add" || operation.opcode == "sub";
}

// Such as ++i, which would have to run for hours to overflow.
bool is_small_step(const Operation& operation) {
  return is_sum(operation) && std::abs(number_in(operation.values[1]).value_or(1 << 16)) < 1 << 16;
}

// A sum or a product of integers. A large odd factor belongs to a hash, and not to an index.
bool is_arithmetic(const Operation& operation) {
  if (operation.type != "i32" && operation.type != "i64") return false;
  const long long large = operation.is_signed ? 1 << 23 : 1 << 14;
  for (const std::string& value : operation.values) {
    const auto number = number_in(value);
    if (!number && value[0] != '%') return false;
    if (number && operation.opcode == "mul" && *number % 2 != 0 && *number / large != 0)
      return false;
  }
  if (operation.opcode != "shl") return is_sum(operation) || operation.opcode == "mul";
  const long long amount = number_in(operation.values[1]).value_or(-1);
  return amount >= 0 && amount < 31;
}

bool is_extension(const Operation& operation) {
  return (operation.opcode == "sext" || operation.opcode == "zext") && operation.type == "i32";
}

// An unsigned division by a large constant brings a random number into a range.
bool is_quotient(const Operation& operation) {
  if (operation.opcode == "udiv")
    return number_in(operation.values[1]).value_or(0) / (1 << 20) == 0;
  return operation.opcode == "sdiv" || operation.opcode == "ashr";
}

// It puts a number into the upper half of 64 bits.
bool is_packing(const Operation& operation) {
  if (operation.opcode != "shl" && operation.opcode != "mul") return false;
  const long long number = number_in(operation.values[1]).value_or(0);
  return operation.opcode == "shl" ? number >= 32 : number > UINT32_MAX;
}

Words indices_of(const Operation& operation) {
  const bool makes_address = operation.opcode == "getelementptr" || operation.opcode == "inttoptr";
  return makes_address ? operation.values : Words{};
}

// How an operation reads its first value. A shift may be meant to drop what a shift to the left
// has pushed out, so it is content with any value that C++ defines.
std::string reading_of(const Operation& operation) {
  if (operation.opcode == "ashr") return "shifted";
  return operation.opcode[0] == 's' ? "signed" : "unsigned";
}

// An expression for check.wrap or check.overflow, in postfix: `v` takes a value from the operands,
// `w` a value and its wrap, and an operator that ends with `s` is one that must not overflow.
struct Formula {
  Words steps;
  Words operands;
  int operations = 0;
  std::string location;

  std::string instruction(const std::string& start, std::size_t first_operand) const {
    std::string text = start + quoted_operand(sys::join(steps, " "));
    for (std::size_t i = 0; i < operands.size(); ++i)
      text += fmt::format(", ${}", first_operand + i);
    return text;
  }
  std::string constraints(Words first) const {
    return sys::join(first += Words(operands.size(), "r"), ",");
  }
  std::string arguments() const { return "i32 " + sys::join(operands, ", i32 "); }
};

class OverflowChecks {
 public:
  explicit OverflowChecks(const Words& body) : body_(body), values_(body) {
    for (std::size_t known = std::string::npos;
         known != suspects_.size() + products_.size() + quotients_.size();) {
      known = suspects_.size() + products_.size() + quotients_.size();
      for (std::size_t at = 0; at < body.size(); ++at) classify(at);
    }
  }

  Words checked_body() {
    for (const Operation& operation : values_.operations()) {
      for (const std::string& index : indices_of(operation)) find_indices(index, false);
    }
    for (std::size_t at = 0; at < body_.size(); ++at) {
      if (body_[at][0] != ' ') tested_.clear();
      for (const std::string& index : indices_of(values_.operations()[at])) test_index(index, at);
      if (values_.operations()[at].opcode == "icmp") test_guard(at);
    }
    while (!unfilled_slots_.empty()) fill_slot_of_wraps();
    Words body;
    for (std::size_t at = 0; at < body_.size(); ++at) {
      body.push_back(body_[at]);
      if (added_after_.count(at) > 0) body += added_after_[at];
    }
    return body;
  }

 private:
  bool is_suspect(const std::string& value) const { return suspects_.count(value) > 0; }

  bool is_narrowing(std::size_t at) const {
    const Operation& operation = values_.operations()[at];
    return operation.opcode == "trunc" && operation.type == "i64" &&
           sys::contains(body_[at], " to i32");
  }

  bool is_narrowed_product(std::size_t at) const {
    return is_narrowing(at) && products_.count(values_.operations()[at].values[0]) > 0;
  }

  // Filters clamp every coordinate, so only a scaled one is followed through a clamp.
  Words quotients_among(const Words& values) const {
    Words found;
    std::copy_if(values.begin(), values.end(), std::back_inserter(found),
                 [&](const std::string& value) { return quotients_.count(value) > 0; });
    return found;
  }

  // The values whose overflow makes the result of line `at` wrong.
  Words sources_of(std::size_t at) const {
    const Operation& operation = values_.operations()[at];
    if (operation.type != "i32" && operation.type != "i64") return {};
    if (operation.opcode == "load") return values_.loadable(at);
    if (operation.opcode == "extreme") return quotients_among(operation.values);
    if (is_quotient(operation) || is_narrowing(at)) return {operation.values[0]};
    const bool passes_on = is_arithmetic(operation) || operation.opcode == "phi" ||
                           operation.opcode == "select" ||
                           (is_extension(operation) && sys::contains(body_[at], " to i64"));
    return passes_on ? operation.values : Words{};
  }

  // An unsigned sum that wraps around is how programs add a negative number, so it is no suspect by
  // itself. Nor is the low half of a 64-bit number, unless that number is a product.
  void classify(std::size_t at) {
    const Operation& operation = values_.operations()[at];
    const Words sources = sources_of(at);
    if (sources.empty()) return;
    const auto has_source_in = [&](const std::set<std::string>& set) {
      return std::any_of(sources.begin(), sources.end(),
                         [&](const std::string& source) { return set.count(source) > 0; });
    };
    const bool is_users = sys::contains(body_[at], users_mark) && is_arithmetic(operation);
    const bool is_narrow = operation.type == "i32";
    const bool may_overflow =
        is_users && is_narrow &&
        (!is_sum(operation) || (operation.is_signed && !is_small_step(operation)));
    if (may_overflow || has_source_in(suspects_) || is_narrowed_product(at))
      suspects_.insert(operation.result);
    if (is_suspect(operation.result) && (is_quotient(operation) || has_source_in(quotients_)))
      quotients_.insert(operation.result);
    const auto packs = [&](const std::string& value) {
      return is_packing(values_.definition(value));
    };
    const bool keeps_product =
        operation.opcode == "load" ||
        (is_sum(operation) && std::none_of(sources.begin(), sources.end(), packs));
    if ((is_users && !is_narrow && operation.opcode == "mul") ||
        (keeps_product && has_source_in(products_))) {
      products_.insert(operation.result);
    }
  }

  void find_indices(const std::string& value, bool is_divided) {
    if (!is_suspect(value) || !(is_divided ? dividends_ : indices_).insert(value).second) return;
    for (const std::string& source : sources_of(values_.line_of(value)))
      find_indices(source, is_divided || is_quotient(values_.definition(value)));
  }

  std::string new_name() { return fmt::format("%wrap.{}", ++names_); }

  // Adds `%NAME = operation` after line `at`, and returns the name.
  std::string add(std::size_t at, const std::string& operation) {
    std::string name = new_name();
    added_after_[at].push_back(fmt::format("  {} = {}", name, operation));
    return name;
  }

  std::string either_wrap(std::size_t at, const std::string& a, const std::string& b) {
    if (a == "0" || b == "0" || a == b) return a == "0" ? b : a;
    return add(at, fmt::format("select i1 {}, i32 {}, i32 {}",
                               add(at, fmt::format("icmp ne i32 {}, 0", a)), a, b));
  }

  // What it needs beside the function's own values is added after line `at`.
  void extend(Formula& formula, const std::string& value, bool is_wide, std::size_t at) {
    const std::size_t line = values_.line_of(value);
    const Operation& operation = values_.definition(value);
    if (const auto number = number_in(value)) {
      formula.steps.push_back(std::to_string(static_cast<int>(*number)));
    } else if ((is_wide && is_extension(operation)) ||
               (is_suspect(value) && is_narrowed_product(line))) {
      extend(formula, operation.values[0], !is_wide, at);
    } else if ((is_wide || is_suspect(value)) && is_arithmetic(operation) &&
               formula.operations < most_formula_operations) {
      if (formula.operations++ == 0) formula.location = location_of(body_[line]);
      const bool is_shift = operation.opcode == "shl";
      extend(formula, operation.values[0], is_wide, at);
      extend(formula,
             is_shift ? std::to_string(1 << *number_in(operation.values[1])) : operation.values[1],
             is_wide, at);
      formula.steps.push_back((is_shift ? "mul" : operation.opcode) +
                              (operation.is_signed && !is_wide ? "s" : ""));
    } else {
      const std::string low = is_wide ? add(at, fmt::format("trunc i64 {} to i32", value)) : value;
      const std::string wrap =
          either_wrap(at, wrap_of(value), is_wide ? lost_bits(value, at) : "0");
      formula.steps.emplace_back(wrap == "0" ? "v" : "w");
      formula.operands += wrap == "0" ? Words{low} : Words{low, wrap};
    }
  }

  // The wrap of the low half of a 64-bit value. Its upper 16 bits count multiples of 2^32.
  std::string lost_bits(const std::string& value, std::size_t at) {
    const std::string rounded = add(at, fmt::format("add i64 {}, 2147483648", value));
    const std::string shifted = add(at, fmt::format("lshr i64 {}, 16", rounded));
    return add(at, fmt::format("and i32 {}, -65536",
                               add(at, fmt::format("trunc i64 {} to i32", shifted))));
  }

  Formula formula_of(const std::string& value, std::size_t at) {
    Formula formula;
    formula.location = location_of(body_[values_.line_of(value)]);
    extend(formula, value, false, at);
    return formula;
  }

  std::string compute_wrap(const std::string& value, const std::string& reading, std::size_t at) {
    const Formula formula = formula_of(value, at);
    if (formula.operands.empty()) return "0";
    std::string name = new_name();
    const std::string opcode =
        "check.wrap." + reading + (dividends_.count(value) > 0 ? ".dividend" : "");
    added_after_[at].push_back(check_value(name, "i32", formula.instruction(opcode + " $0, ", 1),
                                           formula.constraints({"=r"}), formula.arguments(),
                                           formula.location));
    return name;
  }

  std::string wrap_of_choice(std::size_t at) {
    const Operation& operation = values_.operations()[at];
    const Words operands = operands_in(operation_of(body_[at]));
    if (operation.opcode == "select") {
      return add(at, fmt::format("{}, i32 {}, i32 {}", operands[0], wrap_of(operation.values[0]),
                                 wrap_of(operation.values[1])));
    }
    Words choices;
    for (std::size_t i = 0; i < operation.values.size(); ++i) {
      const std::string block = operands[i].substr(operands[i].rfind(", "));
      choices.push_back("[ " + wrap_of(operation.values[i]) + block);
    }
    return add(at - 1, "phi i32 " + sys::join(choices, ", "));
  }

  std::string wrap_of_load(std::size_t at) {
    if (values_.store_before(at) != std::string::npos) return wrap_of(values_.loadable(at)[0]);
    const std::string& slot = values_.operations()[at].values[0];
    std::string& wraps = slots_of_wraps_[slot];
    if (wraps.empty()) {
      wraps = add(values_.line_of(slot), "alloca i32");
      added_after_[values_.line_of(slot)].push_back("  store i32 0, ptr " + wraps);
      unfilled_slots_.push_back(slot);
    }
    return add(at, "load i32, ptr " + wraps);
  }

  void fill_slot_of_wraps() {
    const std::string slot = unfilled_slots_.back();
    unfilled_slots_.pop_back();
    for (const std::size_t at : values_.last_stores(slot)) {
      const std::string wrap = wrap_of(values_.operations()[at].values[0]);
      added_after_[at].push_back(
          fmt::format("  store i32 {}, ptr {}", wrap, slots_of_wraps_[slot]));
    }
  }

  std::string make_wrap(std::size_t at) {
    const Operation& operation = values_.operations()[at];
    const std::string& first = operation.values[0];
    if (operation.opcode == "load") return wrap_of_load(at);
    if (operation.opcode == "phi" || operation.opcode == "select") return wrap_of_choice(at);
    if (operation.opcode == "extreme")
      return either_wrap(at, wrap_of(sources_of(at).front()), wrap_of(sources_of(at).back()));
    if (is_small_step(operation) && !is_arithmetic(values_.definition(first)))
      return wrap_of(first);
    if (operation.type == "i64" && !is_narrowed_product(at)) {
      const std::string wrap = wrap_of(first);
      return is_arithmetic(operation) ? either_wrap(at, wrap, wrap_of(operation.values[1])) : wrap;
    }
    if (is_extension(operation) || is_quotient(operation))
      return compute_wrap(first, reading_of(operation), at);
    return compute_wrap(operation.result, "kept", at);
  }

  // It is defined right after the value, so it can be used wherever the value can.
  std::string wrap_of(const std::string& value) {
    if (!is_suspect(value)) return "0";
    const auto [known, is_new] = wraps_.emplace(value, "0");
    if (is_new) known->second = make_wrap(values_.line_of(value));
    return known->second;
  }

  // A guard keeps an index that has become negative from its access, and the work is left undone.
  void test_guard(std::size_t at) {
    const Operation& comparison = values_.operations()[at];
    for (const std::string& operand : comparison.values) {
      const bool is_extended = values_.definition(operand).opcode == "sext";
      const std::string& value = is_extended ? values_.definition(operand).values[0] : operand;
      const Operation& load = values_.definition(value);
      if (!is_suspect(value) || load.opcode != "load" || load.type != "i32" ||
          !(is_extended || comparison.is_signed))
        continue;
      const Words stored = values_.loadable(values_.line_of(value));
      const auto is_index = [&](const std::string& each) { return indices_.count(each) > 0; };
      if (std::any_of(stored.begin(), stored.end(), is_index))
        add_test(formula_of(value, at), "signed", at);
    }
  }

  void test_index(const std::string& value, std::size_t at) {
    if (!is_suspect(value)) return;
    const Operation& operation = values_.definition(value);
    if (operation.type == "i64" && is_arithmetic(operation)) {
      for (const std::string& part : operation.values) test_index(part, at);
      return;
    }
    const bool is_narrow = is_extension(operation);
    const Formula formula = is_narrow
                                ? formula_of(operation.values[0], at)
                                : Formula{{"w"}, {"0", wrap_of(value)}, 0, location_of(body_[at])};
    add_test(formula, is_narrow ? reading_of(operation) : "shifted", at);
  }

  void add_test(const Formula& formula, const std::string& reading, std::size_t at) {
    const bool is_repeated =
        formula.steps == Words{"w"} && !tested_.insert(reading + formula.operands[1]).second;
    if (formula.operands.empty() || is_repeated) return;
    added_after_[at].push_back(check_call(formula.instruction("check.overflow." + reading + " ", 0),
                                          formula.constraints({}), formula.arguments(),
                                          formula.location));
  }

  const Words& body_;
  const Values values_;
  std::set<std::string> suspects_;   // values that may be wrong because of an overflow
  std::set<std::string> products_;   // 64-bit values that may not fit in 32 bits
  std::set<std::string> quotients_;  // suspects that have been divided
  std::set<std::string> indices_;    // suspects that become part of an address
  std::set<std::string> dividends_;  // suspects that are divided on their way to an address
  std::map<std::string, std::string> wraps_;
  std::map<std::string, std::string> slots_of_wraps_;
  Words unfilled_slots_;
  std::set<std::string> tested_;  // in the basic block at hand
  std::map<std::size_t, Words> added_after_;
  int names_ = 0;
};

}  // namespace

void mark_users_arithmetic(Function& function) {
  for (std::string& line : function.body) {
    const std::string_view opcode = operation_of(line).substr(0, 4);
    if (opcode == "add " || opcode == "sub " || opcode == "mul " || opcode == "shl ")
      line.append(users_mark).append("{}");
  }
}

void insert_overflow_checks(Function& function) {
  const auto is_users = [](const std::string& line) { return sys::contains(line, users_mark); };
  if (std::any_of(function.body.begin(), function.body.end(), is_users))
    function.body = OverflowChecks(function.body).checked_body();
}

}  // namespace cpu_device::compiler
