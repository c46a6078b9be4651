// Where a work-item is, how work-items wait for each other, and printf.
#pragma once

#include "vectors.hpp"

namespace opencl {

#define OPENCL_BY_DIMENSION(name, special_register, beyond)                         \
  inline ulong name(uint dimension) {                                               \
    const uint x = __nvvm_read_ptx_sreg_##special_register##_x();                   \
    const uint y = __nvvm_read_ptx_sreg_##special_register##_y();                   \
    const uint z = __nvvm_read_ptx_sreg_##special_register##_z();                   \
    return dimension == 0 ? x : dimension == 1 ? y : dimension == 2 ? z : (beyond); \
  }
OPENCL_BY_DIMENSION(get_local_id, tid, 0)
OPENCL_BY_DIMENSION(get_local_size, ntid, 1)
OPENCL_BY_DIMENSION(get_group_id, ctaid, 0)
OPENCL_BY_DIMENSION(get_num_groups, nctaid, 1)

inline ulong range_field(ulong member, uint index) {
  ulong value = 0;
  asm("ld.param.u64 %0, [%1];" : "=l"(value) : "l"(place_of_range + member + sizeof value * index));
  return value;
}

inline uint get_work_dim() { return range_field(__builtin_offsetof(Range, dimensions), 0); }
inline ulong get_global_size(uint dimension) {
  return dimension < 3 ? range_field(__builtin_offsetof(Range, size), dimension) : 1;
}
inline ulong get_global_offset(uint dimension) {
  return dimension < 3 ? range_field(__builtin_offsetof(Range, offset), dimension) : 0;
}
inline ulong index_in_range(uint dimension) {
  return get_group_id(dimension) * get_local_size(dimension) + get_local_id(dimension);
}
inline ulong get_global_id(uint dimension) {
  return index_in_range(dimension) + get_global_offset(dimension);
}

inline ulong get_enqueued_local_size(uint dimension) { return get_local_size(dimension); }
inline ulong get_local_linear_id() {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
         get_local_id(0);
}
inline ulong get_global_linear_id() {
  return (index_in_range(2) * get_global_size(1) + index_in_range(1)) * get_global_size(0) +
         index_in_range(0);
}

// A kernel that cannot tell its work-group begins with this, and so may run in groups that overhang
// the range. It has no branch, which would part the kernel's variables from its entry.
inline void leave_if_outside() {
  uint is_outside = 0;
#pragma unroll
  for (uint i = 0; i < 3; ++i) is_outside |= uint(index_in_range(i) >= get_global_size(i));
  asm volatile("{ .reg .pred outside; setp.ne.u32 outside, %0, 0; @outside exit; }"
               :
               : "r"(is_outside));
}

// %= differs for each copy of the instruction, and so for each call of a function with a barrier.
inline void barrier(uint flags) {
  asm volatile("{ .reg .b32 number; mad.lo.u32 number, %=, 4, %0; bar.sync number; }"
               :
               : "r"(flags & (local_fence | global_fence))
               : "memory");
}
inline void work_group_barrier(uint flags, uint /*scope*/ = 0) { barrier(flags); }

inline void mem_fence(uint /*flags*/) { asm volatile("membar.gl;" ::: "memory"); }
inline void read_mem_fence(uint flags) { mem_fence(flags); }
inline void write_mem_fence(uint flags) { mem_fence(flags); }

// A call of printf becomes one call of print_value for each number, and then one of print.
inline void print_value(ulong bits) { serve(Service::print_value, bits); }
inline int print(const schar* format) {
  serve(Service::print, ulong(format));
  return 0;
}

}  // namespace opencl
