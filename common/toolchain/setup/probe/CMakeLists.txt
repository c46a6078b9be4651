# Tries the `package` and `opencl` checks of environment.yml, given as the list CHECKS, in the way
# that the real build will look for them. Prints `passed: CHECK` for each one that holds.
cmake_minimum_required(VERSION 3.22...4.0)
project(probe LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/../../cmake")

function(has_package out name)
  find_package(${name} ${ARGN} QUIET)
  set(${out} ${${name}_FOUND} PARENT_SCOPE)
endfunction()

function(has_opencl out type)
  set(devices "")
  find_package(OpenCL QUIET)
  if(OpenCL_FOUND)
    try_run(status compiled "${PROJECT_BINARY_DIR}"
      "${PROJECT_SOURCE_DIR}/../../../tools/runner/probe/device_probe.cpp"
      LINK_LIBRARIES OpenCL::OpenCL ${CMAKE_DL_LIBS} RUN_OUTPUT_VARIABLE devices ARGS opencl)
  endif()
  string(REGEX MATCH "(^|\n)${type}\t" line "${devices}")
  set(${out} "${line}" PARENT_SCOPE)
endfunction()

foreach(check IN LISTS CHECKS)
  separate_arguments(words UNIX_COMMAND "${check}")
  list(POP_FRONT words kind)
  cmake_language(CALL has_${kind} passed ${words})
  if(passed)
    message("passed: ${check}")
  endif()
endforeach()
