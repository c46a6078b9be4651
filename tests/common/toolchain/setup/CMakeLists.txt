cmake_path(GET CMAKE_COMMAND PARENT_PATH cmake_folder)
add_test(NAME common/setup COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/launcher_test.sh")
set_tests_properties(common/setup PROPERTIES LABELS common
  ENVIRONMENT "REAL_CXX=${CMAKE_CXX_COMPILER}"
  ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${cmake_folder}")

add_test(NAME common/update COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/update_test.sh")
set_tests_properties(common/update PROPERTIES LABELS common SKIP_REGULAR_EXPRESSION "^skipped: ")
