find_package(nlohmann_json REQUIRED)

common_test(runner_parts SOURCES tool_output_test.cpp LINK runner)

workbook_add_book(gpu_fixture "${CMAKE_CURRENT_SOURCE_DIR}/gpu_book")

# The rest drive the real runner over a small book, on the CPU device.
if(NOT WORKBOOK_DEVICE STREQUAL "cpu")
  return()
endif()
workbook_add_book(fixture "${CMAKE_CURRENT_SOURCE_DIR}/book")
workbook_add_book(opencl_fixture "${CMAKE_CURRENT_SOURCE_DIR}/opencl_book")

set(mocks "${CMAKE_CURRENT_BINARY_DIR}/mocks")
add_library(mock_libcuda MODULE mocks/libcuda.cpp)
set_target_properties(mock_libcuda PROPERTIES
  OUTPUT_NAME cuda SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY "${mocks}")

common_test(runner
  SOURCES check_test.cpp commands_test.cpp doctor_test.cpp gpu_only_test.cpp import_test.cpp
          machine_test.cpp opencl_test.cpp picture_test.cpp progress_test.cpp
          selftest_test.cpp speed_test.cpp watch_test.cpp
  LINK image runner sys nlohmann_json::nlohmann_json Threads::Threads)
target_compile_definitions(test_runner PRIVATE
  RUNNER_PROGRAM="$<TARGET_FILE:workbook-runner>"
  SOURCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}"
  REAL_OPENCL_FOLDER="$<TARGET_FILE_DIR:OpenCL::OpenCL>"
  MOCK_DRIVER_FOLDER="${mocks}")
set_target_properties(test_runner PROPERTIES UNITY_BUILD ON)  # Catch2 and JSON are parsed once
add_dependencies(test_runner workbook-runner mock_libcuda exercise-host demo-91-sums
  tests-fixture_add tests-fixture_invert tests-fixture_too_new tests-fixture_count
  tests-fixture_anywhere workbook-convert workbook-layout workbook-selftest)

foreach(tag nvcc mount gdb)
  add_test(NAME common/runner_${tag} COMMAND test_runner --warn NoAssertions [${tag}])
  set_tests_properties(common/runner_${tag} PROPERTIES LABELS common
    SKIP_REGULAR_EXPRESSION "skipped: it needs")
endforeach()
