#include "signatures.hpp"

#include <fmt/core.h>

#include <cctype>
#include <map>

#include "compiler/words.hpp"

namespace ocl_checker {
namespace {

using cpu_device::compiler::starts_with_one_of;
using cpu_device::compiler::Words;

// A parameter's type in C++.
struct ParameterType {
  std::string name;  // for a pointer, of what it points to
  bool is_pointer = false;
  int address_space = 0;

  std::string declared() const {
    if (!is_pointer) return name;
    return fmt::format("{} __attribute__((address_space({})))*", name, address_space);
  }
  std::string generic() const { return is_pointer ? name + "*" : name; }
};

// Reads the part of the Itanium ABI's mangling that OpenCL C's functions use.
class Demangler {
 public:
  explicit Demangler(std::string_view symbol) : rest_(symbol.substr(2)) {}

  bool is_done() const { return rest_.empty(); }

  std::string word() {
    const std::size_t length = number();
    const std::string_view text = rest_.substr(0, length);
    rest_.remove_prefix(text.size());
    return std::string(text);
  }

  ParameterType type() {
    if (accept("P")) {
      ParameterType pointer = pointee();
      pointer.name = pointer.generic();
      pointer.is_pointer = true;
      return seen_.emplace_back(pointer);
    }
    if (accept("Dv")) {
      const std::size_t lanes = number();
      accept("_");
      const std::string name = fmt::format("Vector<{}, {}>", type().name, lanes);
      return seen_.emplace_back(ParameterType{name});
    }
    if (accept("S")) {
      const std::size_t index = accept("_") ? 0 : number() + 1;
      if (index > 0) accept("_");
      return index < seen_.size() ? seen_[index] : ParameterType{"Unknown"};
    }
    if (accept("Dh")) return {"Half"};
    if (is_digit_next()) return seen_.emplace_back(named_type(word()));
    static const std::map<std::string_view, const char*> numbers = {
        {"v", "void"},   {"c", "schar"}, {"h", "uchar"}, {"s", "short"},
        {"t", "ushort"}, {"i", "int"},   {"j", "uint"},  {"l", "long"},
        {"m", "ulong"},  {"f", "float"}, {"d", "double"}};
    const auto found = numbers.find(rest_.substr(0, 1));
    rest_.remove_prefix(is_done() ? 0 : 1);
    return {found != numbers.end() ? found->second : "Unknown"};
  }

 private:
  bool accept(std::string_view text) {
    const bool is_next = sys::starts_with(rest_, text);
    if (is_next) rest_.remove_prefix(text.size());
    return is_next;
  }

  bool is_digit_next() const { return !is_done() && std::isdigit(rest_[0]) != 0; }

  std::size_t number() {
    std::size_t value = 0;
    for (; is_digit_next(); rest_.remove_prefix(1)) value = 10 * value + (rest_[0] - '0');
    return value;
  }

  // The qualifiers of one type count as one thing that a later type can refer to.
  ParameterType pointee() {
    const std::size_t before = rest_.size();
    int address_space = 0;
    if (accept("U3AS")) {
      address_space = rest_.at(0) - '0';
      rest_.remove_prefix(1);
    }
    accept("V");
    accept("K");
    if (rest_.size() == before) return type();
    ParameterType qualified = type();
    qualified.address_space = address_space;
    return seen_.emplace_back(qualified);
  }

  static ParameterType named_type(const std::string& name) {
    if (name == "ocl_sampler") return {"Sampler", true, 4};
    if (name == "ocl_event") return {"void", true, 0};
    if (name == "memory_scope") return {"uint"};
    if (!sys::starts_with(name, "ocl_image") || sys::contains(name, "depth")) return {"Unknown"};
    return {fmt::format("Image<{}>", name.at(9)), true, 1};
  }

  std::string_view rest_;
  std::vector<ParameterType> seen_;
};

// convert_uchar4_sat_rte is {"convert", "uchar", "sat", "rte"}, with 4 lanes.
struct NameParts {
  explicit NameParts(std::string name) {
    const std::size_t first = name.find_first_of("0123456789");
    if (first != std::string::npos) {
      std::size_t digits = 0;
      lanes = std::stoi(name.substr(first), &digits);
      name.erase(first, digits);
    }
    words = sys::split(name, '_');
    if (sys::starts_with(words.back(), "rt")) rounding = "Rounding::" + words.back();
  }

  Words words;
  int lanes = 1;
  std::string rounding = "Rounding::usual";
};

// The function of built_ins/, with what the name says as its template arguments.
std::string callee_for(const std::string& name, const std::vector<ParameterType>& parameters) {
  const NameParts parts(name);
  const std::string& first = parts.words[0];
  if (first == "convert") {
    return fmt::format("convert<{}, {}, {}>",
                       parts.words.at(1) == "char" ? "schar" : parts.words[1],
                       sys::contains(name, "_sat"), parts.rounding);
  }
  if (starts_with_one_of(name, "vload vstore")) {
    if (!sys::contains(name, "_half")) return fmt::format("{}<{}>", first, parts.lanes);
    const int step = first.back() == 'a' && parts.lanes == 3 ? 4 : parts.lanes;
    if (name[1] == 'l') return fmt::format("vload_half<{}, {}>", parts.lanes, step);
    return fmt::format("vstore_half<{}, {}, {}>", parts.lanes, step, parts.rounding);
  }
  if (starts_with_one_of(name, "read_image write_image")) {
    const std::map<std::string, const char*> samples = {
        {"imagef", "float"}, {"imagei", "int"}, {"imageui", "uint"}, {"imageh", "Unknown"}};
    return fmt::format("{}_image<{}>", first, samples.at(parts.words[1]));
  }
  if (name == "async_work_group_strided_copy")
    return fmt::format("{}<{}>", name, parameters.at(0).address_space == 3);
  if (first == "atom") return "atomic" + name.substr(first.size());
  return starts_with_one_of(name, "native_ half_ fast_") ? name.substr(first.size() + 1) : name;
}

}  // namespace

std::string name_in(const std::string& symbol) {
  return sys::starts_with(symbol, "_Z") ? Demangler(symbol).word() : "";
}

std::string definition_of(const std::string& symbol) {
  Demangler demangler(symbol);
  const std::string name = demangler.word();
  std::vector<ParameterType> types;
  Words parameters;
  Words arguments;
  while (!demangler.is_done()) {
    const ParameterType& type = types.emplace_back(demangler.type());
    if (type.generic() == "void") continue;
    parameters.push_back(fmt::format("{} p{}", type.declared(), types.size()));
    arguments.push_back(fmt::format("({})p{}", type.generic(), types.size()));
  }
  return fmt::format("extern \"C\" auto {}({}) {{ return {}({}); }}", symbol,
                     sys::join(parameters, ", "), callee_for(name, types),
                     sys::join(arguments, ", "));
}

}  // namespace ocl_checker
