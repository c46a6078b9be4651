# Settles which CUDA this build tree uses, and hides the difference behind the targets
# `dmem_cuda_runtime` and `dmem_cuda_fft` and the function workbook_cuda_sources().

set(WORKBOOK_DEVICE auto CACHE STRING "What runs CUDA code: cpu, gpu or auto")
set_property(CACHE WORKBOOK_DEVICE PROPERTY STRINGS auto cpu gpu)
if(NOT WORKBOOK_DEVICE MATCHES "^(auto|cpu|gpu)$")
  message(FATAL_ERROR "WORKBOOK_DEVICE is '${WORKBOOK_DEVICE}', and must be cpu, gpu or auto")
endif()

if(NOT WORKBOOK_DEVICE STREQUAL "cpu")
  execute_process(COMMAND sh "${CMAKE_CURRENT_LIST_DIR}/../find-nvcc"
                  OUTPUT_VARIABLE nvcc OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(nvcc AND NOT CMAKE_CUDA_COMPILER)
    set(CMAKE_CUDA_COMPILER "${nvcc}" CACHE FILEPATH "The CUDA compiler" FORCE)
  endif()
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE cards ERROR_QUIET)
  string(REGEX MATCH "^([0-9]+)\\.([0-9])" card "${cards}")
  string(REPLACE "." "" card "${card}")
endif()

if(WORKBOOK_DEVICE STREQUAL "auto")
  if(card AND CMAKE_CUDA_COMPILER)
    set_property(CACHE WORKBOOK_DEVICE PROPERTY VALUE gpu)
  else()
    set_property(CACHE WORKBOOK_DEVICE PROPERTY VALUE cpu)
  endif()
endif()
message(STATUS "CUDA code runs on the ${WORKBOOK_DEVICE} device")

add_library(dmem_cuda_runtime INTERFACE)
add_library(dmem_cuda_fft INTERFACE)
if(WORKBOOK_DEVICE STREQUAL "cpu")
  target_link_libraries(dmem_cuda_runtime INTERFACE dmem_cpu_device)
  set(WORKBOOK_CUFFT dmem_cpu_fft)
  set(WORKBOOK_CPU_NVCC "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/cpu-nvcc")
  set_property(GLOBAL PROPERTY dmem_cpu_nvcc "${WORKBOOK_CPU_NVCC}")
  set_property(GLOBAL PROPERTY dmem_cpu_nvcc_target dmem_cpu_nvcc)
else()
  if(NOT CMAKE_CUDA_COMPILER)
    message(FATAL_ERROR "The gpu device needs nvcc. `./workbook doctor` explains how to get it.")
  endif()
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    # The card's own architecture if nvcc knows it, else nvcc's default, which the driver adapts.
    execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --list-gpu-arch OUTPUT_VARIABLE known)
    if(card AND known MATCHES "compute_${card}\n")
      set(CMAKE_CUDA_ARCHITECTURES ${card} CACHE STRING "CUDA architectures")
    endif()
  endif()
  set(CMAKE_CUDA_STANDARD 17)
  set(CMAKE_CUDA_RUNTIME_LIBRARY Shared)  # a test and the answer it loads share one runtime
  enable_language(CUDA)
  if(CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA" AND CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12)
    message(FATAL_ERROR "${CMAKE_CUDA_COMPILER} is version ${CMAKE_CUDA_COMPILER_VERSION}, and 12 or "
                        "later is needed. Name another nvcc in CUDACXX.")
  endif()
  find_package(CUDAToolkit REQUIRED)
  target_link_libraries(dmem_cuda_runtime INTERFACE CUDA::cudart)
  set(WORKBOOK_CUFFT CUDA::cufft)
endif()
target_link_libraries(dmem_cuda_fft INTERFACE dmem_cuda_runtime ${WORKBOOK_CUFFT})

include(CudaSources)

# Adds .cu files to a target that has no other sources, and compiles them for this tree's device.
function(workbook_cuda_sources target)
  _dmem_add_cuda_sources(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE dmem_cuda_runtime)
endfunction()

# The same, for absolute paths, as one translation unit, so that the headers are read once. The files
# must not reuse each other's private names. UNITY_BUILD does this for CUDA only from CMake 3.31 on.
function(workbook_cuda_unit target)
  set(unit "${CMAKE_CURRENT_BINARY_DIR}/${target}_unit.cu")
  list(TRANSFORM ARGN REPLACE ".+" "#include \"\\0\"" OUTPUT_VARIABLE lines)
  list(JOIN lines "\n" text)
  file(CONFIGURE OUTPUT "${unit}" @ONLY CONTENT [[
#ifndef __clang__  // nvcc's g++ takes these files for headers
#pragma GCC diagnostic ignored "-Wsubobject-linkage"
#endif
@text@
]])
  workbook_cuda_sources(${target} "${unit}")
endfunction()
