#include "driver.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <cstdlib>
#include <ocl/error_name.hpp>

#include "entry.hpp"

namespace ocl_recorder {
namespace {

void* open_loader() {
  // PoCL would compile a kernel again for every local size, and trials try many.
  setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", /*overwrite=*/0);
  // It would also allow larger work-groups than any GPU, or the checker of kernels.
  setenv("POCL_MAX_WORK_GROUP_SIZE", "1024", /*overwrite=*/1);
  // It links with a clang of its own, which cannot read the configuration of conda's newer one.
  setenv("CLANG_NO_DEFAULT_CONFIG", "1", /*overwrite=*/0);

  // The loader defines the same names as we do. RTLD_DEEPBIND keeps its own calls inside it.
  const char* file = std::getenv("WORKBOOK_OPENCL_LOADER");
  if (!file) file = WORKBOOK_OPENCL_LOADER;
  void* loader = dlopen(file, RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
  if (!loader) {
    throw Refusal{ocl::detail::platform_not_found,
                  fmt::format("the OpenCL loader cannot be opened: {}", dlerror())};
  }
  return loader;
}

}  // namespace

void* driver_function(const char* name) {
  static void* const loader = open_loader();
  if (void* function = dlsym(loader, name)) return function;
  throw Refusal{CL_INVALID_OPERATION, fmt::format("this machine's OpenCL loader lacks {}", name)};
}

}  // namespace ocl_recorder
