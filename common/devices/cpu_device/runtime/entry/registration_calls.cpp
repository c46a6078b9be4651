// What the constructor of each compiled .cu file calls. Its "fat binary" is the text of its PTX.
#include <mutex>

#include "core/call.hpp"
#include "execute/kernels.hpp"

using namespace cpu_device::detail;

namespace {

struct FatBinaryWrapper {
  int magic;
  int version;
  const char* text;
};

}  // namespace

// Each has further arguments, which say nothing that the PTX does not.
extern "C" {

ptx::Module* __cudaRegisterFatBinary(const FatBinaryWrapper* wrapper) {
  const std::lock_guard lock(runtime_mutex());
  return &add_module(wrapper->text);
}

void __cudaRegisterFatBinaryEnd(ptx::Module* /*module*/) {}

// The program's destructors may still launch kernels, so a module stays.
void __cudaUnregisterFatBinary(ptx::Module* /*module*/) {}

int __cudaRegisterFunction(ptx::Module* module, const void* stub, const char* name) {
  const std::lock_guard lock(runtime_mutex());
  add_kernel(*module, stub, name);
  return 0;
}

void __cudaRegisterVar(ptx::Module* module, const void* stand_in, const char* name,
                       const char* /*name_again*/, int /*is_extern*/, std::size_t bytes) {
  const std::lock_guard lock(runtime_mutex());
  add_variable(*module, stand_in, bytes, name);
}

}  // extern "C"
