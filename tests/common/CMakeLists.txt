# Tests of everything in common/, in folders that mirror it.

add_library(common_test_main OBJECT main.cpp)
target_link_libraries(common_test_main PUBLIC catch2)
add_custom_target(common_tests ALL)

# The tree's compiler as one program, also where CXX has arguments, as `ccache g++` does.
set(test_cxx "${CMAKE_CXX_COMPILER}")
if(CMAKE_CXX_COMPILER_ARG1)
  set(test_cxx "${CMAKE_CURRENT_BINARY_DIR}/c++")
  file(WRITE "${test_cxx}" "#!/bin/sh\nexec '${CMAKE_CXX_COMPILER}' ${CMAKE_CXX_COMPILER_ARG1} \"$@\"\n")
  file(CHMOD "${test_cxx}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endif()

# common_test(<name> SOURCES <file>... [LINK <target>...]) makes the program and the CTest test
# `common/<name>`.
function(common_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(test_${name} ${arg_SOURCES})
  target_link_libraries(test_${name} PRIVATE common_test_main ${arg_LINK})
  add_dependencies(common_tests test_${name})
  add_test(NAME common/${name} COMMAND test_${name} --warn NoAssertions)
  set_tests_properties(common/${name} PROPERTIES LABELS common FAIL_REGULAR_EXPRESSION "No tests ran")
endfunction()

get_property(checks GLOBAL PROPERTY workbook_dmem_parts_checks)
if(checks AND WORKBOOK_DEVICE STREQUAL "cpu")
  add_dependencies(common_tests ${checks})
endif()

workbook_add_folders(base devices/* harness libraries/* toolchain/* tools/* tools/author/*)
