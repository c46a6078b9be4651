# They drive the real runner over the small books of ../runner, on the CPU device.
if(NOT WORKBOOK_DEVICE STREQUAL "cpu")
  return()
endif()
find_package(nlohmann_json REQUIRED)

common_test(profiler SOURCES nsight_test.cpp profile_test.cpp trace_test.cpp usage_test.cpp
  LINK sys nlohmann_json::nlohmann_json)
target_compile_definitions(test_profiler PRIVATE
  RUNNER_PROGRAM="$<TARGET_FILE:workbook-runner>"
  SOURCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/../runner"
  PROGRAMS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/programs"
  PROFILED_FOLDER="${PROJECT_SOURCE_DIR}/tests/common/devices/cpu_device/traffic/profiled")
set_target_properties(test_profiler PROPERTIES UNITY_BUILD ON)  # Catch2 and JSON are parsed once
add_dependencies(test_profiler workbook-runner workbook-profiler exercise-host
  tests-fixture_add tests-fixture_invert)
