# How an answer to an exercise is compiled.
#
# The runner compiles answers itself, one shared object each, so that a broken one stops nothing
# else and a check starts without a build system in the way. This file writes its instructions to
# toolchain.json, with everything that the parts of common/ offer.

# No warnings about unused things: a starter is full of them.
set(warnings -Wall -Wextra -Wno-unused -Wno-unused-parameter)
separate_arguments(cxx_flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
separate_arguments(link_flags NATIVE_COMMAND "${CMAKE_SHARED_LINKER_FLAGS}")
separate_arguments(compiler NATIVE_COMMAND "${CMAKE_CXX_COMPILER_ARG1}")  # as in CXX='ccache g++'
list(PREPEND compiler "${CMAKE_CXX_COMPILER}")
set(cxx ${compiler} ${cxx_flags} -std=c++17 -fPIC ${warnings})

# dlopen is in a library of its own before glibc 2.34. It is named ahead of the object that needs it.
foreach(library IN LISTS CMAKE_DL_LIBS)
  list(APPEND link_flags -Wl,--push-state,--no-as-needed -l${library} -Wl,--pop-state)
endforeach()

if(WORKBOOK_DEVICE STREQUAL "cpu")
  set(cuda_compile "${WORKBOOK_CPU_NVCC}" --launcher ${cxx} -D_GLIBCXX_ASSERTIONS)
  set(cuda_strict -Werror)
  set(cuda_targets dmem_cpu_nvcc)
  workbook_offer(cuda TARGET cuda_runtime ALLOWS common/devices/cpu_device/include
    LINKS dmem_cpu_device)
else()
  list(GET CMAKE_CUDA_ARCHITECTURES 0 architecture)
  string(REGEX REPLACE "^([0-9]+).*" "sm_\\1" architecture "${architecture}")
  set(cuda_compile "${CMAKE_CUDA_COMPILER}" -std=c++17 -arch=${architecture} -g -lineinfo
                   --extended-lambda -Xcompiler=-fPIC -diag-suppress=177,550 -Wno-deprecated-gpu-targets)
  if(CMAKE_CUDA_HOST_COMPILER)
    list(APPEND cuda_compile "-ccbin=${CMAKE_CUDA_HOST_COMPILER}")
  endif()
  set(cuda_strict -Werror=all-warnings)
  set(cuda_targets "")
  workbook_offer(cuda TARGET cuda_runtime LINKS CUDA::cudart)
  if(TARGET CUDA::nvrtc)  # for GPU_ONLY exercises
    workbook_offer(nvrtc TARGET CUDA::nvrtc LINKS CUDA::nvrtc)
  endif()
endif()

# Programs that the CPU device's compiler starts. A tree for the GPU may use it for OpenCL.
set(helpers "")
if(TARGET dmem_cpu_compiler)
  set(helpers "${WORKBOOK_CLANG}")
endif()

find_package(TIFF REQUIRED)
workbook_offer(tiff TARGET TIFF::TIFF LINKS TIFF::TIFF)

workbook_json(tools
  device ${WORKBOOK_DEVICE}
  source_dir "${PROJECT_SOURCE_DIR}"
  cmake "${CMAKE_COMMAND}"
  ctest "${CMAKE_CTEST_COMMAND}"
  system_includes:list "${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES}"
  cuda_compile:list "${cuda_compile}"
  cuda_strict:list "${cuda_strict}"
  cuda_targets:list "${cuda_targets}"
  helpers:list "${helpers}"
  cxx_compile:list "${cxx};-O0;-gdwarf-4;-D_GLIBCXX_ASSERTIONS"
  link:list "${compiler};${link_flags};-pthread;-Wl,--no-undefined,-Bsymbolic-functions")
get_property(offers GLOBAL PROPERTY workbook_offers)
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/toolchain.json"
     CONTENT "{\n  \"tools\": ${tools},\n  \"offers\": [\n    ${offers}\n  ]\n}\n")
