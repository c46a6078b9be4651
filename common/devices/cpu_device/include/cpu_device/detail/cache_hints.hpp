// Loads and stores with a hint for the cache, and the functions that tell address spaces apart.
#pragma once

#include <stddef.h>

#include <type_traits>

#include "../../vector_types.h"
#include "instructions.hpp"

struct __half;
struct __half2;
struct __nv_bfloat16;
struct __nv_bfloat162;

namespace cpu_device::detail {

template <typename T, typename... Choices>
using OneOf = std::enable_if_t<(std::is_same_v<T, Choices> || ...), T>;

template <typename T>
using Hinted =
    OneOf<T, char, signed char, short, int, long, long long, unsigned char, unsigned short,
          unsigned, unsigned long, unsigned long long, float, double, char2, char4, short2, short4,
          int2, int4, longlong2, uchar2, uchar4, ushort2, ushort4, uint2, uint4, ulonglong2, float2,
          float4, double2, __half, __half2, __nv_bfloat16, __nv_bfloat162>;

// The registers that hold a value of so many bytes. The smallest register has two.
template <size_t Bytes>
using Registers = std::conditional_t<
    Bytes <= 2, unsigned short,
    std::conditional_t<Bytes == 4, unsigned,
                       std::conditional_t<Bytes == 8, unsigned long long, ulonglong2>>>;

}  // namespace cpu_device::detail

// NOLINTBEGIN(bugprone-branch-clone): the branches differ in their instructions
#define CPU_DEVICE_LOAD(name, opcode)                                                 \
  template <typename T>                                                               \
  CPU_DEVICE_INLINE cpu_device::detail::Hinted<T> name(const T* address) {            \
    cpu_device::detail::Registers<sizeof(T)> bits;                                    \
    if constexpr (sizeof(T) == 1) {                                                   \
      asm volatile(opcode ".u8 %0, [%1];" : "=h"(bits) : "l"(address) : "memory");    \
      return static_cast<T>(bits);                                                    \
    } else {                                                                          \
      if constexpr (sizeof(T) == 2)                                                   \
        asm volatile(opcode ".b16 %0, [%1];" : "=h"(bits) : "l"(address) : "memory"); \
      if constexpr (sizeof(T) == 4)                                                   \
        asm volatile(opcode ".b32 %0, [%1];" : "=r"(bits) : "l"(address) : "memory"); \
      if constexpr (sizeof(T) == 8)                                                   \
        asm volatile(opcode ".b64 %0, [%1];" : "=l"(bits) : "l"(address) : "memory"); \
      if constexpr (sizeof(T) == 16)                                                  \
        asm volatile(opcode ".v2.b64 {%0, %1}, [%2];"                                 \
                     : "=l"(bits.x), "=l"(bits.y)                                     \
                     : "l"(address)                                                   \
                     : "memory");                                                     \
      return __builtin_bit_cast(T, bits);                                             \
    }                                                                                 \
  }
CPU_DEVICE_LOAD(__ldg, "ld.global.nc")
CPU_DEVICE_LOAD(__ldca, "ld.global.ca")
CPU_DEVICE_LOAD(__ldcg, "ld.global.cg")
CPU_DEVICE_LOAD(__ldcs, "ld.global.cs")
CPU_DEVICE_LOAD(__ldlu, "ld.global.lu")
CPU_DEVICE_LOAD(__ldcv, "ld.global.cv")
#undef CPU_DEVICE_LOAD

#define CPU_DEVICE_STORE(name, opcode)                                                         \
  template <typename T>                                                                        \
  CPU_DEVICE_INLINE void name(T* address, cpu_device::detail::Hinted<T> value) {               \
    if constexpr (sizeof(T) == 1) {                                                            \
      asm volatile(opcode ".u8 [%0], %1;" ::"l"(address), "h"(short{value}) : "memory");       \
    } else {                                                                                   \
      const auto bits = __builtin_bit_cast(cpu_device::detail::Registers<sizeof(T)>, value);   \
      if constexpr (sizeof(T) == 2)                                                            \
        asm volatile(opcode ".b16 [%0], %1;" ::"l"(address), "h"(bits) : "memory");            \
      if constexpr (sizeof(T) == 4)                                                            \
        asm volatile(opcode ".b32 [%0], %1;" ::"l"(address), "r"(bits) : "memory");            \
      if constexpr (sizeof(T) == 8)                                                            \
        asm volatile(opcode ".b64 [%0], %1;" ::"l"(address), "l"(bits) : "memory");            \
      if constexpr (sizeof(T) == 16)                                                           \
        asm volatile(opcode ".v2.b64 [%0], {%1, %2};" ::"l"(address), "l"(bits.x), "l"(bits.y) \
                     : "memory");                                                              \
    }                                                                                          \
  }
CPU_DEVICE_STORE(__stwb, "st.global.wb")
CPU_DEVICE_STORE(__stcg, "st.global.cg")
CPU_DEVICE_STORE(__stcs, "st.global.cs")
CPU_DEVICE_STORE(__stwt, "st.global.wt")
#undef CPU_DEVICE_STORE
// NOLINTEND(bugprone-branch-clone)

#define CPU_DEVICE_SPACE(Name, name, space)                                 \
  CPU_DEVICE_INLINE unsigned __is##Name(const void* address) {              \
    return __nvvm_isspacep_##space(address);                                \
  }                                                                         \
  CPU_DEVICE_INLINE size_t __cvta_generic_to_##name(const void* address) {  \
    CPU_DEVICE_RETURN(u64, "cvta.to." #space ".u64 %0, %1;", "l"(address)); \
  }                                                                         \
  CPU_DEVICE_INLINE void* __cvta_##name##_to_generic(size_t address) {      \
    void* generic;                                                          \
    asm("cvta." #space ".u64 %0, %1;" : "=l"(generic) : "l"(address));      \
    return generic;                                                         \
  }
CPU_DEVICE_SPACE(Global, global, global)
CPU_DEVICE_SPACE(Shared, shared, shared)
CPU_DEVICE_SPACE(Constant, constant, const)
CPU_DEVICE_SPACE(Local, local, local)
#undef CPU_DEVICE_SPACE
