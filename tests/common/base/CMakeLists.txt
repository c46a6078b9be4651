add_library(stack_library SHARED stack_library.cpp)
target_link_libraries(stack_library PRIVATE sys)
target_compile_options(stack_library PRIVATE -O2 -g)
# ccache may return an object whose debug information names another checkout.
set_target_properties(stack_library PROPERTIES CXX_COMPILER_LAUNCHER "")

common_test(system SOURCES files_test.cpp process_test.cpp stack_test.cpp text_test.cpp
  LINK sys stack_library Threads::Threads)
set_target_properties(test_system PROPERTIES UNITY_BUILD ON)
set_source_files_properties(stack_test.cpp PROPERTIES COMPILE_OPTIONS "-O0;-gdwarf-4"
  COMPILE_DEFINITIONS THIS_FILE="${CMAKE_CURRENT_SOURCE_DIR}/stack_test.cpp")
target_compile_definitions(test_system PRIVATE LIBRARY_FILE="${CMAKE_CURRENT_SOURCE_DIR}/stack_library.cpp")
