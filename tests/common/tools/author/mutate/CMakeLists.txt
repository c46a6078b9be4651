common_test(mutants SOURCES mutants_test.cpp LINK mutants)
add_dependencies(common_tests mutate)

add_test(NAME common/pardons COMMAND mutate --list)
set_tests_properties(common/pardons PROPERTIES LABELS common)

if(WORKBOOK_DEVICE STREQUAL "cpu")
  add_test(NAME common/mutate COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/mutate_test.sh" $<TARGET_FILE:mutate>)
  set_tests_properties(common/mutate PROPERTIES LABELS common)
endif()
