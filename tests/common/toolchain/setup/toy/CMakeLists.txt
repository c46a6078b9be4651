# Stands in for the workbook, so that the launcher's tests compile next to nothing.
cmake_minimum_required(VERSION 3.22...4.0)
project(toy LANGUAGES NONE)
find_package(ToyBase REQUIRED)
if(WORKBOOK_DEVICE STREQUAL "cpu")
  find_package(ToyFibers REQUIRED)
else()
  execute_process(COMMAND $ENV{CUDACXX} --version COMMAND_ERROR_IS_FATAL ANY)
endif()
set(runner "${PROJECT_SOURCE_DIR}/runner.sh")
add_custom_command(OUTPUT built DEPENDS "${runner}" COMMENT "Building the toy" VERBATIM
  COMMAND sh -n "${runner}"
  COMMAND "${CMAKE_COMMAND}" -E copy "${runner}" bin/workbook-runner
  COMMAND "${CMAKE_COMMAND}" -E touch built)
add_custom_target(workbook-runner DEPENDS built)
add_custom_target(dmem_cpu_device)
add_custom_target(dmem_cpu_nvcc COMMAND "${CMAKE_COMMAND}" -E copy "${runner}" bin/cpu-nvcc)
add_custom_target(not_needed_now ALL COMMAND false)
