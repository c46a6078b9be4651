common_test(opencl
  SOURCES helpers.cpp build_logs.cpp calls.cpp memory.cpp ordering.cpp sampling.cpp swap.cpp
  LINK opencl_swap opencl_recorder sys Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(test_opencl PROPERTIES UNITY_BUILD ON)

# The test program plays the answer: findings name its lines, so each call needs its own frame.
target_compile_options(test_opencl PRIVATE -g1 -fno-optimize-sibling-calls)

add_test(NAME common/opencl_out_of_order COMMAND test_opencl "[out-of-order]" --warn NoAssertions)
set_tests_properties(common/opencl_out_of_order PROPERTIES LABELS common SKIP_RETURN_CODE 77
  FAIL_REGULAR_EXPRESSION "No tests ran")

# Users put the CUDA toolkit's folder there, and it has a libOpenCL.so.1 too.
add_test(NAME common/opencl_library_path COMMAND test_opencl "[any-library-path]" --warn NoAssertions)
set_tests_properties(common/opencl_library_path PROPERTIES LABELS common
  ENVIRONMENT "LD_LIBRARY_PATH=$<TARGET_FILE_DIR:OpenCL::OpenCL>:$ENV{LD_LIBRARY_PATH}"
  FAIL_REGULAR_EXPRESSION "No tests ran")
