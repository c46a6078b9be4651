// The checks, by the names that `--allow` takes, and the environment that carries the options.
#pragma once

#include <array>
#include <string_view>

namespace cpu_device {

enum class Check {
  out_of_bounds,
  padding,
  misaligned,
  use_after_free,
  leak,
  uninitialized,
  host_pointer,
  device_pointer,
  unchecked_launch,
  shared_race,
  global_race,
  barrier,
  host_race,
  stream_race,
  fft_type,
  fft_overlap,
  fft_consumed,
  fft_work_area,
  array_index,
  texture_type,
  copy_overlap,
  undefined_arithmetic,
  unchecked_call,
  early_release,
  early_timing,
  host_function,
  fft_symmetry,
};

// In the order of Check.
constexpr std::array<std::string_view, 27> check_names = {
    "out-of-bounds",
    "padding",
    "misaligned",
    "use-after-free",
    "leak",
    "uninitialized",
    "host-pointer",
    "device-pointer",
    "unchecked-launch",
    "shared-race",
    "global-race",
    "barrier",
    "host-race",
    "stream-race",
    "fft-type",
    "fft-overlap",
    "fft-consumed",
    "fft-work-area",
    "array-index",
    "texture-type",
    "copy-overlap",
    "undefined-arithmetic",
    "unchecked-call",
    "early-release",
    "early-timing",
    "host-function",
    "fft-symmetry",
};

// Names separated by commas.
constexpr const char* allow_variable = "CPU_DEVICE_ALLOW";
// When set, nothing is reported, and mistakes do to the program what they would do on a GPU.
// The compiler reads it too, and then optimises.
constexpr const char* unchecked_variable = "CPU_DEVICE_UNCHECKED";

// A folder for the compiler's precompiled headers, in place of the build tree's. Empty for none.
constexpr const char* header_cache_variable = "CPU_DEVICE_HEADER_CACHE";

// A clang for the compiler to use in place of the one that the build tree was configured with.
constexpr const char* clang_variable = "WORKBOOK_CLANG";

// How the compiler exits when the program may be fine but needs something that the device lacks.
constexpr int unsupported_exit_status = 3;

}  // namespace cpu_device
