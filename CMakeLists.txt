cmake_minimum_required(VERSION 3.22...4.0)
project(gpu_image_workbook VERSION 0.1.0 LANGUAGES CXX)

option(WORKBOOK_DMEM_ONLY "Leave out everything that the dmem library does not need" OFF)
if(NOT PROJECT_IS_TOP_LEVEL)
  set(WORKBOOK_DMEM_ONLY ON)
endif()

list(PREPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/common/toolchain/cmake")
include(Settings)
include(Parts)
include(Device)

# The library. Another project may fetch it, so the name of each of its targets begins with dmem.
if(WORKBOOK_DEVICE STREQUAL "cpu" OR NOT WORKBOOK_DMEM_ONLY)
  workbook_find_library(fmt::fmt fmt)
  add_subdirectory(common/base)
endif()
if(WORKBOOK_DEVICE STREQUAL "cpu")
  add_subdirectory(common/devices/cpu_device)
endif()
add_subdirectory(common/libraries/image)
add_subdirectory(common/libraries/dmem)
if(TARGET dmem)
  include(Install)
endif()
if(WORKBOOK_DMEM_ONLY)
  return()
endif()

# The workbook, where those targets have short names too.
add_library(sys ALIAS dmem_sys)
add_library(image ALIAS dmem_image)
add_library(cuda_runtime ALIAS dmem_cuda_runtime)
add_library(cuda_fft ALIAS dmem_cuda_fft)

include(Catch2Program)
enable_testing()
workbook_add_folders(common/devices/opencl_* common/libraries/fft_layout common/libraries/lesson/*
  common/libraries/opencl/* common/harness common/tools/* common/tools/author/*)

include(Answers)
include(Book)
workbook_add_book(workbook "${PROJECT_SOURCE_DIR}")

workbook_add_folders(tests/common)
