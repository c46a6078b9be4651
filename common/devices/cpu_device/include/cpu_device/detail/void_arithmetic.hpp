// nvcc and g++ add to a void* in bytes. clang refuses that, so cpu-nvcc has it read `p + n` as
// `p + InBytes() + n`, and the same with -, += and -=.
#pragma once
#pragma clang system_header

#ifdef __CUDA__
#pragma clang force_cuda_host_device begin
#endif

namespace cpu_device {
namespace detail {

struct InBytes {};

// In a template, the same sum may have other types too.
template <typename T>
T* moved(T* pointer, long count) {
  return pointer + count;
}
inline void* moved(void* pointer, long bytes) { return static_cast<char*>(pointer) + bytes; }
inline const void* moved(const void* pointer, long bytes) {
  return static_cast<const char*>(pointer) + bytes;
}
template <typename T>
T* moved(long count, T* pointer) {
  return moved(pointer, count);
}

template <typename Left>
struct LeftOperand {
  Left&& left;

  template <typename Right>
  auto operator+(Right right) const {
    return moved(left, right);
  }
#ifdef __CUDA__
  void operator+(void*) const __attribute__((unavailable("a void* must come first")));
  void operator+(const void*) const __attribute__((unavailable("a void* must come first")));
#endif
  auto operator-(long count) const { return moved(left, -count); }
  Left&& operator+=(long count) const { return left = moved(left, count); }
  Left&& operator-=(long count) const { return left = moved(left, -count); }
};

template <typename Left>
LeftOperand<Left> operator+(Left&& left, InBytes) {
  return {static_cast<Left&&>(left)};
}

}  // namespace detail
}  // namespace cpu_device

#ifdef __CUDA__
#pragma clang force_cuda_host_device end
#endif
