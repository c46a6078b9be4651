// How the host reaches __device__ and __constant__ variables.
#include <fmt/core.h>

#include "entry/serve.hpp"
#include "execute/transfer.hpp"
#include "state/variables.hpp"

using namespace cpu_device::detail;

namespace {

Allocation& variable_at(const void* symbol) {
  if (Allocation* variable = variable_of_symbol(symbol)) return *variable;
  throw Refusal{cudaErrorInvalidSymbol,
                "this is not a __device__ or __constant__ variable; pass the variable itself, not "
                "its address or its name"};
}

void copy_symbol(const void* symbol, std::size_t offset, const void* other, std::size_t count,
                 cudaMemcpyKind kind, bool to_symbol, When when) {
  if (count == 0) return;
  const Allocation& backing = variable_at(symbol);
  if (!backing.holds(backing.base + offset, count)) {
    throw Refusal{cudaErrorInvalidValue, fmt::format("{} bytes from byte {} do not fit in {}",
                                                     count, offset, describe(backing))};
  }
  if (kind == cudaMemcpyHostToHost ||
      kind == (to_symbol ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice)) {
    throw Refusal{cudaErrorInvalidMemcpyDirection, "the variable is on the device"};
  }
  const Rows variable(pointer_to(backing.base + offset), 0);
  const Rows rest(other, 0);
  copy(to_symbol ? variable : rest, to_symbol ? rest : variable, {count, 1, 1}, kind, when);
}

}  // namespace

cudaError_t cudaGetSymbolAddress(void** devPtr, const void* symbol) {
  return serve(__func__, [&] {
    require_pointer(devPtr, "the address to store the pointer at");
    *devPtr = pointer_to(variable_at(symbol).base);
  });
}

cudaError_t cudaGetSymbolSize(size_t* size, const void* symbol) {
  return serve(__func__, [&] {
    require_pointer(size, "the address to store the size at");
    *size = variable_at(symbol).bytes;
  });
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* src, size_t count, size_t offset,
                               cudaMemcpyKind kind) {
  return serve(__func__, [&] { copy_symbol(symbol, offset, src, count, kind, true, blocking); });
}

cudaError_t cudaMemcpyFromSymbol(void* dst, const void* symbol, size_t count, size_t offset,
                                 cudaMemcpyKind kind) {
  return serve(__func__, [&] { copy_symbol(symbol, offset, dst, count, kind, false, blocking); });
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* src, size_t count,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  return serve(__func__, [&] { copy_symbol(symbol, offset, src, count, kind, true, stream); });
}

cudaError_t cudaMemcpyFromSymbolAsync(void* dst, const void* symbol, size_t count, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return serve(__func__, [&] { copy_symbol(symbol, offset, dst, count, kind, false, stream); });
}
