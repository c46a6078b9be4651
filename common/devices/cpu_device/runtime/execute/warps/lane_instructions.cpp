// Runs a lane function for each active lane.
#include "operations.hpp"
#include "undefined_memory.hpp"

namespace cpu_device::detail::ptx {
namespace {

struct LaneCall {
  LaneFunction function;
  std::array<std::uint8_t, most_operands> bytes{};  // of each operand; 0 for a predicate
  bool reaches_memory = false;
  bool sets_carry = false;
};

const Instruction* run_lane_function(const Instruction* instruction, Warp& warp) {
  const auto& call = instruction->details<LaneCall>();
  const int destinations = instruction->destinations;
  const int sources = instruction->sources;
  std::array<void*, most_operands> places{};
  for (int i = 0; i < destinations + sources; ++i) places[i] = values<void>(instruction, warp, i);
  std::array<Bits, most_operands + 1> in{};
  std::array<Bits, most_operands + 1> out{};
  for_each_lane(warp.active, [&](int lane) {
    for (int i = 0; i < sources; ++i) {
      const unsigned bytes = call.bytes[destinations + i];
      const void* place = places[destinations + i];
      in[i] = bytes == 8 ? static_cast<const U64*>(place)[lane]
                         : static_cast<const U32*>(place)[lane] & (((U64{1} << 8 * bytes) - 1) | 1);
    }
    in[sources] = warp.carry >> lane & 1;
    if (call.reaches_memory) announce(instruction, warp, lane);
    call.function(in.data(), out.data());
    for (int i = 0; i < destinations; ++i) {
      if (call.bytes[i] == 8) {
        static_cast<U64*>(places[i])[lane] = out[i];
      } else {
        static_cast<U32*>(places[i])[lane] = call.bytes[i] == 0 ? -(out[i] & 1) : out[i];
      }
    }
    if (unwritten_texel.address != 0) fetch_undefined(instruction, warp, lane);
    if (call.sets_carry) warp.carry ^= ((warp.carry >> lane ^ out[destinations]) & 1) << lane;
  });
  return instruction + 1;
}

}  // namespace

bool lower_lane_function(Builder& builder, const Opcode& opcode) {
  LaneCall call{opcode.has("service") ? service_function : find_texture_function(opcode.text)};
  call.reaches_memory = static_cast<bool>(call.function);
  if (!call.function) call.function = find_lane_function(opcode.text);
  if (!call.function) return false;
  call.sets_carry = opcode.has("cc");

  std::vector<Operand> destinations;
  std::vector<Operand> sources;
  for (const Argument& argument : builder.statement().arguments) {
    for (const Term& term : argument.terms) {
      const std::size_t index = destinations.size() + sources.size();
      if (index == most_operands) return false;
      const unsigned bytes = builder.declared_bytes(term);
      call.bytes.at(index) = builder.is_predicate(term) ? 0 : bytes;
      if (&argument == &builder.argument(0)) {
        destinations.push_back(builder.destination(term, 8));
      } else if (term.kind == Term::Kind::number) {
        const bool is_real = term.number.kind != Number::Kind::integer;
        sources.push_back(
            builder.constant(is_real ? term.number.as(opcode.type) : term.number.bits, 8));
      } else {
        sources.push_back(builder.source(term, bytes == 8 ? "b64" : "b32"));
      }
    }
  }
  Instruction& instruction = builder.emit(run_lane_function, destinations, sources);
  instruction.detail = builder.keep(call);
  if (call.reaches_memory) instruction.role = Role::acts;
  return true;
}

}  // namespace cpu_device::detail::ptx
