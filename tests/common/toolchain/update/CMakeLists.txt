foreach(name update update_killed update_from_release)
  add_test(NAME common/${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh")
  set_tests_properties(common/${name} PROPERTIES LABELS common SKIP_RETURN_CODE 77)
endforeach()
