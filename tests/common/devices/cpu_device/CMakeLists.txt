if(NOT WORKBOOK_DEVICE STREQUAL "cpu")
  return()
endif()

add_library(cuda_programs OBJECT program.cpp)
target_link_libraries(cuda_programs PUBLIC catch2_headers dmem_sys)
target_compile_definitions(cuda_programs PUBLIC TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}" PRIVATE
  CPU_NVCC="${WORKBOOK_CPU_NVCC}" LINKER="${test_cxx}" LINK_FLAGS="${CMAKE_EXE_LINKER_FLAGS}"
  CPU_DEVICE_LIBRARY="$<TARGET_FILE:dmem_cpu_device>" CPU_FFT_LIBRARY="$<TARGET_FILE:dmem_cpu_fft>"
  CPU_DEVICE_INCLUDE="${PROJECT_SOURCE_DIR}/common/devices/cpu_device/include"
  BASE_INCLUDE="${PROJECT_SOURCE_DIR}/common/base/include")

# Runs a program's tests once for each compiler. They are skipped where that is not installed.
function(test_with_each_compiler name part)
  foreach(compiler g++ clang++)
    string(REPLACE "+" "x" test "common/cpu_device_${name}_${compiler}")
    add_test(NAME ${test} COMMAND test_cpu_device_${part} --warn NoAssertions ${ARGN})
    set_tests_properties(${test} PROPERTIES LABELS common SKIP_RETURN_CODE 77
                         FAIL_REGULAR_EXPRESSION "No tests ran" ENVIRONMENT TEST_COMPILER=${compiler})
  endforeach()
endfunction()

foreach(part conformance faults language)
  add_executable(test_cpu_device_${part} ${part}_test.cpp)
  target_link_libraries(test_cpu_device_${part} PRIVATE common_test_main cuda_programs)
  add_dependencies(test_cpu_device_${part} dmem_cpu_nvcc dmem_cpu_fft)
  add_dependencies(common_tests test_cpu_device_${part})
  test_with_each_compiler(${part} ${part})
endforeach()
test_with_each_compiler(host_call language "[host-call]")
add_test(NAME common/cpu_device_nvcc_lambda COMMAND test_cpu_device_language "[nvcc-lambda]")
set_tests_properties(common/cpu_device_nvcc_lambda PROPERTIES LABELS common SKIP_RETURN_CODE 77
                     FAIL_REGULAR_EXPRESSION "No tests ran" ENVIRONMENT TEST_COMPILER=g++)

common_test(cpu_device_clock SOURCES clock_test.cpp LINK dmem_cpu_device)
common_test(cpu_device_per_thread SOURCES per_thread_test.cpp LINK dmem_cpu_device)
