#include <cpu_device/detail/host_instructions.hpp>
#include <forward_list>
#include <mutex>

#include "execute/lane_functions.hpp"

namespace cpu_device::detail {

struct HostInstruction {
  LaneFunction function;
};

const HostInstruction& host_instruction(const char* opcode) {
  // They are never destroyed, because the destructors of a program's globals may still use them.
  static auto& instructions = *new std::forward_list<HostInstruction>;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  return instructions.emplace_front(HostInstruction{find_lane_function(opcode)});
}  // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): the list keeps it

unsigned long long compute_on_host(const HostInstruction& instruction, unsigned long long x,
                                   unsigned long long y, unsigned long long z) {
  const Bits in[] = {x, y, z};
  Bits out[2] = {};
  instruction.function(in, out);
  return out[0];
}

}  // namespace cpu_device::detail
