# Each file is a program of Python's unittest, which prints "skipped: " where it lacks something.
set(parts intake roster reports course exports similarity)
if(WORKBOOK_DEVICE STREQUAL "cpu")
  list(APPEND parts grade platforms sandbox handout gradescope slurm)
endif()
foreach(part IN LISTS parts)
  add_test(NAME common/classroom_${part} COMMAND "${CMAKE_COMMAND}" -E env
    "RUNNER_PROGRAM=$<TARGET_FILE:workbook-runner>"
    "PYTHONPATH=${PROJECT_SOURCE_DIR}/common/tools/classroom"
    python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/${part}_test.py")
  set_tests_properties(common/classroom_${part} PROPERTIES LABELS common
                       SKIP_REGULAR_EXPRESSION "^skipped: ")
endforeach()
add_dependencies(common_tests workbook-runner)
