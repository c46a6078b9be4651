if(NOT WORKBOOK_DEVICE STREQUAL "cpu")
  return()  # only the CPU device needs fmt
endif()
string(REPLACE ";" "$<SEMICOLON>" prefix_path "${CMAKE_PREFIX_PATH}")
add_test(NAME common/dmem_neighbours COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/neighbours_test.sh"
  "${CMAKE_COMMAND}" -G "${CMAKE_GENERATOR}" "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}"
  "-DCMAKE_CXX_COMPILER=${test_cxx}" "-DCMAKE_PREFIX_PATH=${prefix_path}"
  "-DSYSTEM_FMT_INCLUDES=$<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>"
  "-DSYSTEM_FMT_LIBRARY=$<TARGET_FILE:fmt::fmt>")
set_tests_properties(common/dmem_neighbours PROPERTIES LABELS common)
