common_test(opencl
  SOURCES helpers.cpp build_logs.cpp calls.cpp memory.cpp ordering.cpp sampling.cpp swap.cpp
  LINK opencl_swap opencl_recorder sys Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(test_opencl PROPERTIES UNITY_BUILD ON)

# The test program plays the answer: findings name its lines, so each call needs its own frame.
target_compile_options(test_opencl PRIVATE -g1 -fno-optimize-sibling-calls)

add_test(NAME common/opencl_out_of_order COMMAND test_opencl "[out-of-order]" --warn NoAssertions)
set_tests_properties(common/opencl_out_of_order PROPERTIES LABELS common SKIP_RETURN_CODE 77
  FAIL_REGULAR_EXPRESSION "No tests ran")
