cmake_path(GET CMAKE_COMMAND PARENT_PATH cmake_folder)
add_test(NAME common/setup COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/launcher_test.sh")
set_tests_properties(common/setup PROPERTIES LABELS common
  ENVIRONMENT "REAL_CXX=${test_cxx}"
  ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${cmake_folder}")

# Boost's headers stay, and a search that does not link would take them for Boost.Context.
add_test(NAME common/setup_leave_one_out
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/leave_one_out.sh" libboost-context-dev)
set_tests_properties(common/setup_leave_one_out PROPERTIES LABELS common SKIP_RETURN_CODE 77)
