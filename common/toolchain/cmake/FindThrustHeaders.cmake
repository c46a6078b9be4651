# Thrust and CUB for the CPU device, as the target ThrustHeaders::ThrustHeaders. Their own CMake
# package looks for a CUDA toolkit, and so would a search along PATH.
find_path(ThrustHeaders_INCLUDE_DIR cub/version.cuh PATH_SUFFIXES cccl NO_SYSTEM_ENVIRONMENT_PATH
          PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ThrustHeaders REQUIRED_VARS ThrustHeaders_INCLUDE_DIR)

if(ThrustHeaders_FOUND AND NOT TARGET ThrustHeaders::ThrustHeaders)
  add_library(ThrustHeaders::ThrustHeaders INTERFACE IMPORTED)
  set_target_properties(ThrustHeaders::ThrustHeaders PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${ThrustHeaders_INCLUDE_DIR}")
endif()
