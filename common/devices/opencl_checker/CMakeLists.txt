# opencl-checker, which runs OpenCL kernels on the CPU device's interpreter. The recorder starts it.
workbook_optional_part()

add_library(opencl_checker_messages INTERFACE)
target_include_directories(opencl_checker_messages INTERFACE include)

# A tree for the GPU borrows the CPU device. Without clang it cannot, and verdicts then say so.
if(NOT TARGET dmem_cpu_device)
  execute_process(COMMAND sh "${PROJECT_SOURCE_DIR}/common/toolchain/find-clang" OUTPUT_VARIABLE clang)
  if(NOT clang AND NOT EXISTS "${WORKBOOK_CLANG}")
    message(STATUS "OpenCL kernels will not be checked, because there is no clang 15 or later")
    return()
  endif()
  add_subdirectory(../cpu_device cpu_device EXCLUDE_FROM_ALL)
endif()

# clang reads these while the tests run, and in grading only the build tree is in sight then.
set(built_ins "${PROJECT_BINARY_DIR}/opencl_checker/built_ins")
file(MAKE_DIRECTORY "${built_ins}")
file(GLOB headers CONFIGURE_DEPENDS built_ins/*.hpp)
foreach(header IN LISTS headers)
  configure_file("${header}" "${built_ins}/" COPYONLY)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS *.cpp compile/*.cpp run/*.cpp)
add_executable(opencl-checker ${sources})
target_include_directories(opencl-checker PRIVATE . ../cpu_device ../cpu_device/runtime)
target_link_libraries(opencl-checker PRIVATE
  opencl_checker_messages opencl_headers dmem_cpu_compiler dmem_cpu_device)
target_compile_definitions(opencl-checker PRIVATE OPENCL_BUILT_INS="${built_ins}/built_ins.hpp"
  OPENCL_PTX_CACHE="${PROJECT_BINARY_DIR}/opencl_checker/ptx")
target_compile_definitions(opencl_checker_messages INTERFACE
  OPENCL_CHECKER_PROGRAM="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/opencl-checker")

# The compiler and the runtime use some of the same names, so each folder is a unit of its own.
set_target_properties(opencl-checker PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  if(source MATCHES "/run/[^/]+$")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP run)
  else()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP compile)
  endif()
endforeach()
