# Thrust and CUB for the CPU device, as the target ThrustHeaders::ThrustHeaders. They are the system's
# or conda's, and never those of a CUDA toolkit, which their own CMake package would look for.
list(TRANSFORM CMAKE_PREFIX_PATH APPEND /include OUTPUT_VARIABLE _thrust_folders)
cmake_path(CONVERT "$ENV{CMAKE_PREFIX_PATH}" TO_CMAKE_PATH_LIST _thrust_prefixes)
list(TRANSFORM _thrust_prefixes APPEND /include)
set(_thrust_hints "")
foreach(folder IN LISTS _thrust_folders _thrust_prefixes CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
  if(NOT EXISTS "${folder}/cuda_runtime.h" OR EXISTS "${folder}/stdio.h")
    list(APPEND _thrust_hints "${folder}")
  endif()
endforeach()
find_path(ThrustHeaders_INCLUDE_DIR cub/version.cuh PATHS ${_thrust_hints} PATH_SUFFIXES cccl
          NO_DEFAULT_PATH)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ThrustHeaders REQUIRED_VARS ThrustHeaders_INCLUDE_DIR)

if(ThrustHeaders_FOUND AND NOT TARGET ThrustHeaders::ThrustHeaders)
  add_library(ThrustHeaders::ThrustHeaders INTERFACE IMPORTED)
  set_target_properties(ThrustHeaders::ThrustHeaders PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${ThrustHeaders_INCLUDE_DIR}")
endif()
