# cpu-nvcc, which drives clang. The clang that it uses need not be the tree's C++ compiler.

execute_process(COMMAND sh "${PROJECT_SOURCE_DIR}/common/toolchain/find-clang"
                OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT EXISTS "${WORKBOOK_CLANG}")
  if(NOT found)
    message(FATAL_ERROR "The CPU device needs clang 15 or later. Install it, or name it in "
                        "WORKBOOK_CLANG.")
  endif()
  set(WORKBOOK_CLANG "${found}" CACHE FILEPATH "The clang that compiles for the CPU device" FORCE)
endif()

# clang reads the C and C++ libraries of the tree's compiler, with its own built-in headers in
# place of that compiler's. A folder into which a toolkit has put its headers comes last.
set(system_folders "")
set(last_folders "")
foreach(folder IN LISTS CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
  if(EXISTS "${folder}/cuda_runtime.h" AND NOT EXISTS "${folder}/stdio.h")
    list(APPEND last_folders "${folder}")
  elseif(NOT EXISTS "${folder}/stdarg.h" AND NOT folder MATCHES "/include-fixed$")
    list(APPEND system_folders "${folder}")
  endif()
endforeach()
find_package(ThrustHeaders QUIET)
if(ThrustHeaders_FOUND)
  list(APPEND system_folders "${ThrustHeaders_INCLUDE_DIR}")
endif()
list(APPEND system_folders ${last_folders})
list(REMOVE_DUPLICATES system_folders)
list(JOIN system_folders : system_folders)
separate_arguments(linker NATIVE_COMMAND
  "${CMAKE_CXX_COMPILER_ARG1} ${CMAKE_CXX_FLAGS} ${CMAKE_EXE_LINKER_FLAGS}")
list(PREPEND linker "${CMAKE_CXX_COMPILER}")
list(JOIN linker : linker)

# The headers are at the same place from the program here as they are once installed.
set(headers include/gpu-image-workbook/cpu_device)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${headers}")
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/../include" "${PROJECT_BINARY_DIR}/${headers}/include"
     SYMBOLIC)

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/precompiled_headers")

# All but the command line is a library, because the checker of OpenCL kernels compiles with it too.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(dmem_cpu_compiler STATIC ${sources})
target_include_directories(dmem_cpu_compiler PRIVATE ../include)
target_link_libraries(dmem_cpu_compiler PUBLIC dmem_sys Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(dmem_cpu_compiler PRIVATE
  CPU_NVCC_CLANG="${WORKBOOK_CLANG}" CPU_NVCC_LINKER="${linker}"
  CPU_NVCC_SYSTEM_FOLDERS="${system_folders}" CPU_NVCC_HEADERS="../${headers}/include")
set_target_properties(dmem_cpu_compiler PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_executable(dmem_cpu_nvcc main.cpp)
target_link_libraries(dmem_cpu_nvcc PRIVATE dmem_cpu_compiler)
set_target_properties(dmem_cpu_nvcc PROPERTIES OUTPUT_NAME cpu-nvcc)
