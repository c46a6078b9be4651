if(NOT TARGET opencl-checker)
  return()
endif()
common_test(opencl_checker SOURCES built_ins_test.cpp faults_test.cpp launches_test.cpp
  LINK opencl_helpers opencl_recorder sys)
target_include_directories(test_opencl_checker PRIVATE ../opencl_recorder)
set_target_properties(test_opencl_checker PROPERTIES UNITY_BUILD ON)

# The test program plays the answer: findings name its lines, so each call needs its own frame.
target_compile_options(test_opencl_checker PRIVATE -g1 -fno-optimize-sibling-calls)
