#include <algorithm>
#include <cstring>

#include "addressing.hpp"

namespace cpu_device::detail::ptx {
namespace {

constexpr int most_elements = 4;
constexpr int farthest_piece = 256;  // bytes from another piece of the same struct

// Each element of `Stored` becomes a `Register`, extended as its own sign demands.
template <typename Register, typename Stored>
const Instruction* load(const Instruction* instruction, Warp& warp) {
  const int count = instruction->destinations;
  std::array<Register*, most_elements> elements{};
  for (int i = 0; i < count; ++i) elements[i] = values<Register>(instruction, warp, i);
  const U64* bases = values<U64>(instruction, warp, count);
  const auto no_value = [](int) { return nullptr; };
  if (count == 1) {
    Register* const only = elements[0];
    for_each_located(
        instruction, warp, bases, no_value,
        [=](int lane, const std::byte* data) {
          only[lane] =
              *reinterpret_cast<const Stored*>(data);  // NOLINT(bugprone-signed-char-misuse)
        },
        [=](int lane, const std::byte* data) {
          std::array<Stored, run_lanes> run;  // NOLINT(cppcoreguidelines-pro-type-member-init)
          std::memcpy(run.data(), data, sizeof run);
          std::copy(run.begin(), run.end(), only + lane);
          return true;
        });
  } else {
    for_each_located(
        instruction, warp, bases, no_value,
        [&](int lane, const std::byte* data) {
          for (int i = 0; i < count; ++i)  // NOLINTNEXTLINE(bugprone-signed-char-misuse)
            elements[i][lane] = reinterpret_cast<const Stored*>(data)[i];
        },
        lane_by_lane);
  }
  return instruction + 1;
}

template <typename Stored>
const Instruction* store(const Instruction* instruction, Warp& warp) {
  const int count = instruction->sources - 1;
  const U64* bases = values<U64>(instruction, warp, 0);
  std::array<const Word<Stored>*, most_elements> elements{};
  for (int i = 0; i < count; ++i) elements[i] = values<Word<Stored>>(instruction, warp, i + 1);
  const auto pack = [&](int lane, void* data) {
    static_cast<Stored*>(data)[0] = elements[0][lane];
    if (count == 1) return data;
    static_cast<Stored*>(data)[1] = elements[1][lane];
    if (count == 2) return data;
    static_cast<Stored*>(data)[2] = elements[2][lane];
    static_cast<Stored*>(data)[3] = elements[3][lane];
    return data;
  };
  std::array<Stored, most_elements> value{};
  for_each_located(
      instruction, warp, bases, [&](int lane) { return pack(lane, value.data()); }, pack,
      [&](int lane, std::byte* data) {
        if (count == 1) std::copy_n(elements[0] + lane, run_lanes, reinterpret_cast<Stored*>(data));
        return count == 1;
      });
  return instruction + 1;
}

// The same for every lane, and at an address that the compiler has checked.
template <typename Register, typename Stored>
const Instruction* load_parameter(const Instruction* instruction, Warp& warp) {
  Stored value;
  std::memcpy(&value, &warp.block->launch->arguments[instruction->immediate], sizeof value);
  return set_lanes<Register>(instruction, warp, [=](int) { return static_cast<Register>(value); });
}

// A value narrower than 32 bits arrives extended to 32.
template <typename Choose>
Handler for_loaded_type(std::string_view type, Choose choose) {
  const bool is_signed = type[0] == 's';
  switch (bytes_of_type(type)) {
    case 1:
      return is_signed ? choose(U32{}, std::int8_t{}) : choose(U32{}, std::uint8_t{});
    case 2:
      return is_signed ? choose(U32{}, std::int16_t{}) : choose(U32{}, std::uint16_t{});
    case 4:
      return choose(U32{}, U32{});
    default:
      return choose(U64{}, U64{});
  }
}

// Loads that one expression makes from one base are the pieces of a struct.
void join_pieces(Builder& builder, Operand base, std::int64_t offset, AccessKind& kind) {
  auto& pieces = builder.loads_like(base);
  constexpr std::size_t most_pieces = 128;
  if (pieces.size() == most_pieces) return;
  for (const auto& [other_offset, other] : pieces) {
    const auto distance = static_cast<int>(
        std::clamp<std::int64_t>(offset - other_offset, -farthest_piece, farthest_piece));
    if (std::abs(distance) == farthest_piece) continue;
    other->whole_begin = std::min(other->whole_begin, distance);
    other->whole_end = std::max(other->whole_end, distance + static_cast<int>(kind.bytes));
    kind.whole_begin = std::min(kind.whole_begin, -distance);
    kind.whole_end = std::max(kind.whole_end, static_cast<int>(other->bytes) - distance);
  }
  pieces.emplace_back(offset, &kind);
}

void emit_loads(Builder& builder, const Opcode& opcode, const std::vector<Operand>& results) {
  const Argument& address = builder.argument(1);
  const unsigned bytes = bytes_of_type(opcode.type);
  const std::size_t first = address.terms.at(0).number.bits + address.offset;
  const std::size_t room = builder.function().signature.parameter_bytes;
  if (address.terms[0].kind == Term::Kind::parameter && first < room &&
      first + bytes * results.size() <= room) {
    const Handler run = for_loaded_type(opcode.type, [](auto to, auto from) {
      return fastest<load_parameter<decltype(to), decltype(from)>>();
    });
    for (std::size_t i = 0; i < results.size(); ++i) {
      builder.emit(run, {results[i]}, {}).immediate = static_cast<std::int64_t>(first + i * bytes);
    }
    return;
  }
  MemoryOperation* operation = builder.keep(memory_operation(builder, opcode, address.terms[0]));
  operation->kind.bytes = bytes * results.size();
  const auto [base, offset] = lower_address(builder, address);
  join_pieces(builder, base, offset, operation->kind);
  if (operation->is_aggregate &&
      operation->kind.bytes == 1) {  // a large struct is copied by a loop
    operation->kind.whole_begin = -farthest_piece;
    operation->kind.whole_end = farthest_piece;
  }
  const Handler run = for_loaded_type(opcode.type, [](auto to, auto from) -> Handler {
    return load<decltype(to), decltype(from)>;
  });
  Instruction& instruction = builder.emit(run, results, {base});
  instruction.role = Role::loads;
  instruction.immediate = offset;
  instruction.detail = operation;
}

void lower_load(Builder& builder, const Opcode& opcode) {
  const bool is_wide = bytes_of_type(opcode.type) == 8;
  std::vector<Operand> registers;
  std::vector<Operand> results;
  for (const Term& term : builder.argument(0).terms) {
    registers.push_back(builder.destination(term, bytes_of_type(opcode.type)));
    const bool fits = builder.is_wide(registers.back()) == is_wide;
    results.push_back(fits ? registers.back() : builder.temporary(is_wide ? 8 : 4));
  }
  emit_loads(builder, opcode, results);
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (results[i] == registers[i]) continue;
    const std::string_view from = is_wide ? "u64" : opcode.type[0] == 's' ? "s32" : "u32";
    emit_move(builder, registers[i], convert_integer(builder, results[i], from, is_wide ? 4 : 8));
  }
}

void lower_store(Builder& builder, const Opcode& opcode) {
  const unsigned bytes = bytes_of_type(opcode.type);
  MemoryOperation* operation = builder.keep(memory_operation(builder, opcode, builder.term(0)));
  operation->kind.bytes = bytes * builder.argument(1).terms.size();
  operation->kind.is_write = true;
  const auto [base, offset] = lower_address(builder, builder.argument(0));
  std::vector<Operand> sources{base};
  for (const Term& term : builder.argument(1).terms) {
    sources.push_back(builder.source(term, opcode.type));
    if (operation->window == Window::local) builder.note_use(sources.back(), decides_branch);
  }
  const Handler run = bytes == 1   ? store<std::uint8_t>
                      : bytes == 2 ? store<std::uint16_t>
                      : bytes == 4 ? store<U32>
                                   : store<U64>;
  Instruction& instruction = builder.emit(run, {}, sources);
  instruction.role = Role::stores;
  instruction.immediate = offset;
  instruction.detail = operation;
}

}  // namespace

bool lower_memory(Builder& builder, const Opcode& opcode) {
  const bool is_load = opcode.base == "ld" || opcode.base == "ldu";
  if (opcode.base == "prefetch" || opcode.base == "prefetchu") return true;
  if ((!is_load && opcode.base != "st") || opcode.type.empty() ||
      (builder.argument(is_load ? 0 : 1).terms.size() > 2 &&
       builder.argument(is_load ? 0 : 1).terms.size() != most_elements)) {
    return false;
  }
  is_load ? lower_load(builder, opcode) : lower_store(builder, opcode);
  return true;
}

}  // namespace cpu_device::detail::ptx
