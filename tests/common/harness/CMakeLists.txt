# trial.cpp reports to Catch2 itself, so the runner's tests cover it, from outside.
common_test(harness
  SOURCES compare_test.cpp dft_test.cpp diagnose_test.cpp fft_test.cpp inputs_test.cpp
          figures_test.cpp finding_text_test.cpp stand_in/deferred.cpp
          "$<FILTER:$<TARGET_OBJECTS:harness>,EXCLUDE,/trial.cpp>"
  LINK harness_fft harness_headers sys)
set_target_properties(test_harness PROPERTIES UNITY_BUILD ON)
target_include_directories(test_harness PRIVATE "${PROJECT_SOURCE_DIR}/common/harness/core"
  "${PROJECT_SOURCE_DIR}/common/harness/image")
add_dependencies(test_harness harness)

if(WORKBOOK_DEVICE STREQUAL "cpu")
  add_library(harness_test_kernels STATIC)
  workbook_cuda_sources(harness_test_kernels kernels.cu launches.cu work_shapes.cu)
  target_link_libraries(harness_test_kernels PUBLIC cuda_runtime)
  common_test(harness_speed SOURCES speed_test.cpp LINK harness_speed harness_test_kernels sys)
  common_test(launch_faults
    SOURCES launch_faults_test.cpp "${PROJECT_SOURCE_DIR}/common/harness/cuda/launch_faults.cpp"
            serial_work_test.cpp "${PROJECT_SOURCE_DIR}/common/harness/cuda/serial_work.cpp"
    LINK harness_headers harness_test_kernels sys)
  target_include_directories(test_launch_faults PRIVATE "${PROJECT_SOURCE_DIR}/common/harness/cuda/include")
  target_compile_definitions(test_launch_faults PRIVATE WORKBOOK_CPU_DEVICE)
endif()

if(WORKBOOK_DEVICE STREQUAL "cpu")
  common_test(overlap SOURCES overlap_test.cpp two_way_test.cpp LINK harness_overlap sys)
endif()
