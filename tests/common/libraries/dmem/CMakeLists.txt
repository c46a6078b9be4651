# The kernels stand apart, so that Catch2 passes through neither nvcc nor the CPU device's compiler.
add_library(dmem_test_kernels STATIC)
workbook_cuda_sources(dmem_test_kernels kernels.cu)
target_link_libraries(dmem_test_kernels PUBLIC dmem)

common_test(dmem SOURCES cuda_check_test.cpp cufft_check_test.cpp failures_test.cpp files_test.cpp
  memory_test.cpp texture_test.cpp views_test.cpp LINK dmem_test_kernels sys)
set_target_properties(test_dmem PROPERTIES UNITY_BUILD ON)

common_test(dmem_fft SOURCES fft_errors_test.cpp fft_many_test.cpp fft_manual_test.cpp
  fft_plan_test.cpp spectrum_test.cpp LINK dmem harness_fft sys)
set_target_properties(test_dmem_fft PROPERTIES UNITY_BUILD ON)

common_test(dmem_kernels SOURCES filters_test.cpp histogram_test.cpp kernel_streams_test.cpp
  reorder_test.cpp LINK dmem sys)
set_target_properties(test_dmem_kernels PROPERTIES UNITY_BUILD ON)

add_library(dmem_pipeline_kernels STATIC)
workbook_cuda_sources(dmem_pipeline_kernels pipeline_kernels.cu)
target_link_libraries(dmem_pipeline_kernels PUBLIC dmem)
common_test(dmem_pipeline SOURCES pipeline_test.cpp LINK dmem_pipeline_kernels sys)

add_executable(test_dmem_per_thread per_thread_test.cpp)
target_link_libraries(test_dmem_per_thread PRIVATE dmem)
add_dependencies(common_tests test_dmem_per_thread)
add_test(NAME common/dmem_per_thread COMMAND test_dmem_per_thread)
set_tests_properties(common/dmem_per_thread PROPERTIES LABELS common)

add_subdirectory(operations)

add_executable(dmem_manual_example)
workbook_cuda_sources(dmem_manual_example manual_example.cu)
target_link_libraries(dmem_manual_example PRIVATE dmem)
add_dependencies(common_tests dmem_manual_example)

# The other project gets this tree's compilers, and finds libraries where this tree does.
set(options -G "${CMAKE_GENERATOR}" "-DCMAKE_CXX_COMPILER=${test_cxx}")
foreach(name CMAKE_MAKE_PROGRAM CMAKE_CUDA_COMPILER CMAKE_CUDA_HOST_COMPILER
             CMAKE_CUDA_ARCHITECTURES CMAKE_PREFIX_PATH)
  if(${name})
    string(REPLACE ";" "$<SEMICOLON>" value "${${name}}")
    list(APPEND options "-D${name}=${value}")
  endif()
endforeach()
foreach(route install archive fetch)
  add_test(NAME common/dmem_${route} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/package_test.sh" ${route}
           ${WORKBOOK_DEVICE} "${PROJECT_BINARY_DIR}" "${CMAKE_COMMAND}" ${options})
  set_tests_properties(common/dmem_${route} PROPERTIES LABELS common SKIP_RETURN_CODE 77)
endforeach()
