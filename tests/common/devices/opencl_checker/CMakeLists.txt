if(NOT TARGET opencl-checker)
  return()
endif()
common_test(opencl_checker SOURCES built_ins_test.cpp faults_test.cpp launches_test.cpp
  right_kernels_test.cpp LINK opencl_helpers opencl_recorder sys)
target_include_directories(test_opencl_checker PRIVATE ../opencl_recorder)
set_target_properties(test_opencl_checker PROPERTIES UNITY_BUILD ON)

# The test program plays the answer: findings name its lines, so each call needs its own frame.
target_compile_options(test_opencl_checker PRIVATE -g1 -fno-optimize-sibling-calls)

# The oldest clang that is supported, and that of Debian 13. The driver's builds are in its cache then.
foreach(version 15 19)
  find_program(clang_${version} clang-${version} NO_CACHE)
  if(clang_${version} AND NOT clang_${version} STREQUAL WORKBOOK_CLANG)
    add_test(NAME common/opencl_checker_clang_${version} COMMAND test_opencl_checker --warn NoAssertions)
    set_tests_properties(common/opencl_checker_clang_${version} PROPERTIES LABELS common
      ENVIRONMENT "WORKBOOK_CLANG=${clang_${version}}" DEPENDS common/opencl_checker)
  endif()
endforeach()
