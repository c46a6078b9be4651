# Installs the dmem library, with the CPU device if it was built for that, and packs the same files.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# A folder of their own keeps the CPU device's cuda_runtime.h out of other programs' way. Its name
# is also how a finding tells these headers from the user's (common/base/source_lines.cpp).
set(headers include/gpu-image-workbook)
set(libraries "${CMAKE_INSTALL_LIBDIR}")
set(programs "${CMAKE_INSTALL_BINDIR}")
set(package "${libraries}/cmake/dmem")

set(targets dmem dmem_image)
get_property(folders GLOBAL PROPERTY dmem_include_folders)
if(TARGET dmem_operations)
  get_property(more GLOBAL PROPERTY dmem_operation_folders)
  list(APPEND folders ${more})
  list(APPEND targets dmem_operations)
endif()
list(TRANSFORM folders APPEND /)
install(DIRECTORY ${folders} common/libraries/image/include/ DESTINATION ${headers})
if(WORKBOOK_DEVICE STREQUAL "cpu")
  list(APPEND targets dmem_cpu_device dmem_cpu_fft dmem_sys dmem_cpu_nvcc)
  install(DIRECTORY common/devices/cpu_device/include DESTINATION ${headers}/cpu_device)
  install(FILES common/base/include/sys/finding.hpp DESTINATION ${headers}/cpu_device/include/sys)
endif()

# The installed folder can be moved.
file(RELATIVE_PATH to_libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
set_target_properties(${targets} PROPERTIES INSTALL_RPATH "$ORIGIN;$ORIGIN/${to_libraries}"
                      INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${targets})

configure_package_config_file(common/toolchain/cmake/dmemConfig.cmake.in package/dmemConfig.cmake
  INSTALL_DESTINATION "${package}" PATH_VARS headers libraries programs)
write_basic_package_version_file(package/dmemConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/package/dmemConfig.cmake" common/toolchain/cmake/CudaSources.cmake
              "${PROJECT_BINARY_DIR}/package/dmemConfigVersion.cmake" DESTINATION "${package}")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/dmem")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_NAME dmem)
  set(CPACK_SYSTEM_NAME ${WORKBOOK_DEVICE}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
  include(CPack)
endif()
