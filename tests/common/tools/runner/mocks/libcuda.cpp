// The part of NVIDIA's driver that device-probe asks, answering from the environment.
#include <cstdio>
#include <cstdlib>

namespace {

int setting(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::atoi(value) : 0;
}

}  // namespace

extern "C" {

int cuDriverGetVersion(int* version) {
  *version = setting("MOCK_DRIVER_VERSION");
  return 0;
}

int cuInit(unsigned /*flags*/) { return setting("MOCK_INIT_ERROR"); }

int cuDeviceGetName(char* name, int size, int /*device*/) {
  std::snprintf(name, size, "Mock Card");
  return 0;
}

int cuDeviceGetAttribute(int* value, int attribute, int /*device*/) {
  constexpr int compute_capability_major = 75;
  const int architecture = setting("MOCK_ARCHITECTURE");
  *value = attribute == compute_capability_major ? architecture / 10 : architecture % 10;
  return 0;
}
}
