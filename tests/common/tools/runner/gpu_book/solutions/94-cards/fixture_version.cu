#include <nvrtc.h>

namespace exercise {

int major_version() {
  int major = 0;
  int minor = 0;
  nvrtcVersion(&major, &minor);
  return major;
}

}  // namespace exercise
