#include "insertions.hpp"

#include <fmt/core.h>

#include <set>

namespace cpu_device::compiler {
namespace {

constexpr std::string_view unary_functions =
    "acosf acoshf asinf asinhf atanf atanhf cbrtf ceilf cosf coshf erfcf erff exp10f exp2f expf "
    "expm1f fabsf floorf lgammaf log10f log1pf log2f logbf logf nearbyintf rintf roundf sinf sinhf "
    "sqrtf tanf tanhf tgammaf truncf";
constexpr std::string_view binary_functions =
    "atan2f copysignf fdimf fmaxf fminf fmodf hypotf nextafterf powf remainderf";

bool is_only_for_device(const Tokens& tokens, int index) {
  while ((index = tokens.enclosing_brace(index)) >= 0) {
    const int start = tokens.start_of_statement(index);
    if (tokens.has(start, index, "__global__ __device__ __host__"))
      return !tokens.has(start, index, "__host__");
  }
  return false;
}

// `int a = 1;` can become `int a; a = 1;`.
bool can_be_assigned(const Tokens& tokens, int name) {
  int type = name;
  while (is_one_of(tokens[type - 1], "* bool char short int long unsigned float double size_t"))
    --type;
  int end = name;
  while (end < tokens.size() && !is_one_of(tokens[end], ", ; {"))
    end = (is_one_of(tokens[end], "( [") ? tokens.closing(end) : end) + 1;
  return is_one_of(tokens[type - 1], ": ; { }") && tokens[name + 1] == "=" && tokens[end] == ";";
}

// case 1: int a = 1; break; case 2: ..., which the host's compiler refuses.
bool repair_jump_to_case(const Diagnostic& error, const Tokens& tokens, Copies& copies) {
  const int label = tokens.at(error.place);
  if (!is_one_of(tokens[label], "case default") || !is_only_for_device(tokens, label)) return false;
  const int body = tokens.enclosing_brace(label);
  int previous = label - 1;
  while (previous > body &&
         !(is_one_of(tokens[previous], "case default") && tokens.enclosing_brace(previous) == body))
    --previous;
  std::set<int> names;
  for (const Note& note : error.notes) {
    if (matches(note.text, {"jump bypasses *"})) names.insert(tokens.at(note.place));
  }
  bool has_changed = false;
  for (const int name : names) {
    if (name < previous) continue;
    if (can_be_assigned(tokens, name)) {
      has_changed |= copies.insert(tokens.place(name + 1), fmt::format("; {}", tokens[name]));
      continue;
    }
    // The rest of the case becomes a block.
    int start = tokens.start_of_statement(name);
    if (start <= previous) start = tokens.find(previous, name, ":") + 1;
    if (previous > body && copies.insert(error.place, "}"))
      return copies.insert(tokens.place(start), "{");
    break;
  }
  return has_changed;
}

// A specialisation has the qualifiers of its template.
bool repair_specialisation(const Diagnostic& error, const Tokens& tokens, Copies& copies) {
  const int name = tokens.at(error.place);
  int start = tokens.start_of_statement(name);
  while (tokens[start] == "template") start = tokens.find(start, name, ">") + 1;
  for (const Note& note : error.notes) {
    if (!matches(note.text, {"*target attributes do not match"})) continue;
    const Tokens primary = copies.tokens(note.place.file);
    const int end = primary.at(note.place);
    bool has_changed = false;
    for (const char* word : {"__host__", "__device__", "__global__"}) {
      if (primary.has(primary.start_of_statement(end), end, word) && !tokens.has(start, name, word))
        has_changed |= copies.insert(tokens.place(start), word);
    }
    if (has_changed) return true;
  }
  return false;
}

// p + 4 and p += 4. nvcc refuses p++.
bool repair_void_arithmetic(const Place& place, const Tokens& tokens, Copies& copies) {
  const int sign = tokens.at(place);
  if (!is_one_of(tokens[sign], "+ -") || tokens[sign + 1] == tokens[sign]) return false;
  copies.include("cpu_device/detail/void_arithmetic.hpp");
  return copies.insert(place, "+ ::cpu_device::detail::InBytes()");
}

// std::transform(a, b, c, sqrtf). To clang 15, the two sides' sqrtf are overloads even there.
bool repair_bare_functions(const Place& place, const Tokens& tokens, Copies& copies) {
  const int first = tokens.find(tokens.at(place), tokens.size(), "( = ;");
  const int last =
      tokens[first] == "(" ? tokens.closing(first) : tokens.find(first, tokens.size(), ";");
  bool has_changed = false;
  for (int name = first; name < last; ++name) {
    const bool is_unary = is_one_of(tokens[name], unary_functions);
    if (!is_unary && !is_one_of(tokens[name], binary_functions)) continue;
    int start = name;
    while (is_one_of(tokens[start - 1], ":: std &")) --start;
    if (!is_one_of(tokens[start - 1], "( , =") || !is_one_of(tokens[name + 1], ") , ;")) continue;
    has_changed |= copies.insert(tokens.place(start),
                                 is_unary ? "(float (*)(float))" : "(float (*)(float, float))");
  }
  return has_changed;
}

// float e = expf(1); among the members of a class. clang 16 and 17 choose the host's expf there,
// and in a lambda they choose for each side.
bool repair_member_initializer(const Place& place, const Tokens& tokens, Copies& copies) {
  const int name = tokens.at(place);
  const std::string spelled(tokens[name]);
  const auto is_maths = [](const std::string& word) {
    return is_one_of(word, unary_functions) || is_one_of(word, binary_functions);
  };
  const int brace = tokens.enclosing_brace(name);
  if (!(is_maths(spelled) || is_maths(spelled + "f")) || tokens[name + 1] != "(" || brace < 0 ||
      !tokens.has(tokens.start_of_statement(brace), brace, "struct class")) {
    return false;
  }
  int start = name;
  while (is_one_of(tokens[start - 1], ":: std")) --start;
  return copies.insert(tokens.place(start), "[&] __host__ __device__ () { return ") &&
         copies.insert(tokens.place(tokens.closing(name + 1) + 1), "; }()");
}

// decltype(f()) and sizeof(f()) may name a function of the other side. clang allows that among the
// members of a class, so the operand becomes a call that has the type which such a member finds.
bool repair_unevaluated_call(const Place& place, const Tokens& tokens, Copies& copies) {
  const int call = tokens.at(place);
  for (int open = call - 1, start = tokens.start_of_statement(call); open > start; --open) {
    if (tokens[open] != "(" || !is_one_of(tokens[open - 1], "decltype sizeof")) continue;
    const int close = tokens.closing(open);
    if (close < call) continue;
    return copies.insert(tokens.place(close), "); }; (typename Operand_::Type (*)())0; })()") &&
           copies.insert(tokens.place(open + 1), "({ struct Operand_ { using Type = decltype(");
  }
  return false;
}

// The start of the declaration, outside any class or function, that `index` is in.
int start_of_declaration(const Tokens& tokens, int index) {
  int start = 0;
  for (int at = 0; at < index; ++at) {
    const bool opens_scope =
        tokens[at] == "{" && (tokens.has(start, at, "namespace") || tokens[at - 2] == "extern");
    if (!opens_scope && is_one_of(tokens[at], "( {")) at = tokens.closing(at);
    const bool ends = tokens[at] == ";" || (tokens[at] == "}" && !is_one_of(tokens[at + 1], ", {"));
    if (at < index && (opens_scope || ends)) start = at + 1;
  }
  return start;
}

}  // namespace

bool repair_by_insertion(const Diagnostic& error, Copies& copies) {
  const auto tokens = [&] { return copies.tokens(error.place.file); };
  if (matches(error.text, {"cannot jump from switch statement to this case label"}))
    return repair_jump_to_case(error, tokens(), copies);
  if (matches(error.text, {"no function template matches function template specialization*"}))
    return repair_specialisation(error, tokens(), copies);
  if (matches(error.text, {"arithmetic on a pointer to void"}))
    return repair_void_arithmetic(error.place, tokens(), copies);
  if (matches(error.text, {"reference to __host__ function * in __*"}) &&
      repair_member_initializer(error.place, tokens(), copies)) {
    return true;
  }
  const auto says = [&](const char* pattern) {
    return matches(error.text, {pattern}) ||
           std::any_of(error.notes.begin(), error.notes.end(),
                       [&](const Note& note) { return matches(note.text, {pattern}); });
  };
  if (says("*call to __[hd]* function from __*"))
    return repair_unevaluated_call(error.place, tokens(), copies);
  return (says("*couldn't infer template argument*") || says("*<overloaded function type>*")) &&
         repair_bare_functions(error.place, tokens(), copies);
}

bool leave_out_unused_functions(const Diagnostics& diagnostics, Copies& copies) {
  std::vector<Place> callers;  // the outermost ones
  for (const Diagnostic& error : diagnostics) {
    if (error.severity == Severity::warning) continue;
    // Any other error is one to nvcc too, and might be left out with its function.
    if (!matches(error.text, {"reference to __host__ function * in __host__ __device__ function"}))
      return false;
    callers.push_back(error.place);
    for (const Note& note : error.notes) {
      if (matches(note.text, {"called by *"})) callers.back() = note.place;
    }
  }
  bool has_changed = false;
  for (const Place& caller : callers) {
    if (is_system_file(caller.file)) continue;
    const Tokens tokens = copies.tokens(caller.file);
    const int call = tokens.at(caller);
    int start = start_of_declaration(tokens, call);
    if (tokens[start] == "extern" && tokens[start + 1] == "\"C\"") start += 2;
    if (tokens[start] == "template" && tokens[start + 2] == ">") start += 3;
    if (tokens.has(start, tokens.find(start, call, "{"), "__global__ template inline struct class"))
      continue;
    has_changed |= copies.insert(tokens.place(start), "\n#ifdef __CUDA_ARCH__\ninline\n#endif");
  }
  return has_changed;
}

}  // namespace cpu_device::compiler
