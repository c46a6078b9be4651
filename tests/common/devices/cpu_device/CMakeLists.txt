if(NOT WORKBOOK_DEVICE STREQUAL "cpu")
  return()
endif()

add_library(cuda_programs OBJECT program.cpp)
target_link_libraries(cuda_programs PUBLIC catch2_headers dmem_sys)
target_include_directories(cuda_programs PUBLIC "${PROJECT_SOURCE_DIR}/common/devices/cpu_device/include")
execute_process(COMMAND sh "${PROJECT_SOURCE_DIR}/common/toolchain/find-nvcc"
                OUTPUT_VARIABLE nvcc OUTPUT_STRIP_TRAILING_WHITESPACE)
target_compile_definitions(cuda_programs
  PUBLIC TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}" CPU_NVCC="${WORKBOOK_CPU_NVCC}"
  PRIVATE BASE_INCLUDE="${PROJECT_SOURCE_DIR}/common/base/include")

# A test that builds CUDA programs and runs them.
function(cuda_programs_test name)
  common_test(cpu_device_${name} SOURCES ${ARGN} LINK cuda_programs)
  add_dependencies(test_cpu_device_${name} dmem_cpu_nvcc dmem_cpu_fft)
endfunction()

cuda_programs_test(conformance conformance_test.cpp)
cuda_programs_test(faults faults_test.cpp waiting_test.cpp)
cuda_programs_test(language language_test.cpp nvcc_rules_test.cpp command_line_test.cpp)
set_source_files_properties(nvcc_rules_test.cpp PROPERTIES COMPILE_DEFINITIONS NVCC="${nvcc}")

function(language_test name tag)
  add_test(NAME common/cpu_device_${name} COMMAND test_cpu_device_language --warn NoAssertions ${tag})
  set_tests_properties(common/cpu_device_${name} PROPERTIES LABELS common SKIP_RETURN_CODE 77
                       FAIL_REGULAR_EXPRESSION "No tests ran" ENVIRONMENT "${ARGN}")
endfunction()

language_test(language_nvcc "[nvcc]")
execute_process(COMMAND "${WORKBOOK_CLANG}" -dumpversion OUTPUT_VARIABLE own_version)
foreach(version RANGE 15 40)
  find_program(other clang-${version} NO_CACHE)
  if(other AND NOT own_version MATCHES "^${version}\\.")
    language_test(language_clang_${version} "[any-clang]" "WORKBOOK_CLANG=${other}")
  endif()
  unset(other)
endforeach()

common_test(cpu_device_clock SOURCES clock_test.cpp LINK dmem_cpu_device)
common_test(cpu_device_per_thread SOURCES per_thread_test.cpp LINK dmem_cpu_device)
