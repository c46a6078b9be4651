if(WORKBOOK_DEVICE STREQUAL "cpu")
  add_test(NAME common/new_exercise COMMAND python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/new_test.py"
           "${PROJECT_BINARY_DIR}" "${CMAKE_COMMAND}")
  set_tests_properties(common/new_exercise PROPERTIES LABELS common)
endif()
