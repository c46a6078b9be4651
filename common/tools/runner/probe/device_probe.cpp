// device-probe cuda|opencl
//
// Prints what the drivers offer, one tab-separated line each. It is a program of its own so that a
// broken driver cannot take the runner down, and it links neither API so that it runs without them.
#include <CL/cl.h>
#include <dlfcn.h>

#include <cstdio>
#include <string_view>
#include <vector>

namespace {

template <typename Function>
Function* entry(void* library, const char* name) {
  return reinterpret_cast<Function*>(dlsym(library, name));
}

void probe_cuda() {
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  if (driver == nullptr) return;
  int version = 0;
  entry<int(int*)>(driver, "cuDriverGetVersion")(&version);
  std::printf("driver\t%d\n", version);
  char name[256] = {};
  int error = entry<int(unsigned)>(driver, "cuInit")(0);
  if (error == 0)
    error = entry<int(char*, int, int)>(driver, "cuDeviceGetName")(name, sizeof name, 0);
  if (error != 0) {
    std::printf("error\t%d\n", error);
    return;
  }
  const auto attribute = entry<int(int*, int, int)>(driver, "cuDeviceGetAttribute");
  int major = 0;
  int minor = 0;
  attribute(&major, 75, 0);  // CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR
  attribute(&minor, 76, 0);
  std::printf("card\t%s\t%d\n", name, 10 * major + minor);
}

void probe_opencl() {
  void* loader = dlopen("libOpenCL.so.1", RTLD_NOW);
  if (loader == nullptr) return;
  Dl_info where{};
  if (dladdr(dlsym(loader, "clGetPlatformIDs"), &where) != 0)
    std::printf("loader\t%s\n", where.dli_fname);
  std::vector<cl_platform_id> platforms(16);
  cl_uint count = 0;
  entry<decltype(clGetPlatformIDs)>(loader, "clGetPlatformIDs")(platforms.size(), platforms.data(),
                                                                &count);
  for (cl_uint i = 0; i < count && i < platforms.size(); ++i) {
    for (const cl_device_type type : {CL_DEVICE_TYPE_CPU, CL_DEVICE_TYPE_GPU}) {
      cl_device_id device = nullptr;
      char name[256] = {};
      if (entry<decltype(clGetDeviceIDs)>(loader, "clGetDeviceIDs")(platforms[i], type, 1, &device,
                                                                    nullptr) != CL_SUCCESS) {
        continue;
      }
      entry<decltype(clGetDeviceInfo)>(loader, "clGetDeviceInfo")(device, CL_DEVICE_NAME,
                                                                  sizeof name, name, nullptr);
      std::printf("%s\t%s\n", type == CL_DEVICE_TYPE_GPU ? "gpu" : "cpu", name);
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  std::string_view(argv[1]) == "cuda" ? probe_cuda() : probe_opencl();
}
