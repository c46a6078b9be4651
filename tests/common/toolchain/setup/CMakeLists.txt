cmake_path(GET CMAKE_COMMAND PARENT_PATH cmake_folder)
add_test(NAME common/setup COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/launcher_test.sh")
set_tests_properties(common/setup PROPERTIES LABELS common
  ENVIRONMENT "REAL_CXX=${test_cxx}"
  ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${cmake_folder}")

# FFTW's shared libraries stay, and a search for those alone would take them for the whole package.
add_test(NAME common/setup_leave_one_out
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/leave_one_out.sh" libfftw3-dev)
set_tests_properties(common/setup_leave_one_out PROPERTIES LABELS common SKIP_RETURN_CODE 77)
