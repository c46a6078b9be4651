find_package(nlohmann_json REQUIRED)
common_test(bench_parts SOURCES race_test.cpp report_test.cpp
  LINK bench_races nlohmann_json::nlohmann_json)
set_target_properties(test_bench_parts PROPERTIES UNITY_BUILD ON)

add_dependencies(common_tests workbook-bench)
add_test(NAME common/bench COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/bench_test.sh"
         $<TARGET_FILE:workbook-bench> ${WORKBOOK_DEVICE})
set_tests_properties(common/bench PROPERTIES LABELS common)

if(WORKBOOK_DEVICE STREQUAL "cpu" AND EXISTS "${PROJECT_SOURCE_DIR}/solutions")
  add_dependencies(common_tests watch-latency)
  add_test(NAME common/watch_latency WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/watch_latency_test.sh" "${PROJECT_BINARY_DIR}")
  set_tests_properties(common/watch_latency PROPERTIES LABELS common)
endif()
