// The functions that CUDA gives to the host as well, such as erfinv and those of half, run the
// device's instructions there.
#pragma once

namespace cpu_device::detail {

struct HostInstruction;
const HostInstruction& host_instruction(const char* opcode);

// The sources and the result are the bits of registers.
unsigned long long compute_on_host(const HostInstruction& instruction, unsigned long long x,
                                   unsigned long long y = 0, unsigned long long z = 0);

template <typename T>
unsigned long long to_register(T value) {
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value);
  return bits;
}

template <typename T>
T from_register(unsigned long long bits) {
  T value;
  __builtin_memcpy(static_cast<void*>(&value), &bits, sizeof value);
  return value;
}

}  // namespace cpu_device::detail

#define CPU_DEVICE_RETURN_ON_HOST(T, opcode, ...)                                \
  static const auto& instruction = cpu_device::detail::host_instruction(opcode); \
  return cpu_device::detail::from_register<T>(                                   \
      cpu_device::detail::compute_on_host(instruction, __VA_ARGS__))
