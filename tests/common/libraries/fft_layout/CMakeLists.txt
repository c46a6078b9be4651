common_test(fft_layout
  SOURCES command_test.cpp difference_test.cpp drawing_test.cpp figures_test.cpp review_test.cpp
  LINK fft_layout selftest)
target_compile_definitions(test_fft_layout PRIVATE LAYOUT_PROGRAM="$<TARGET_FILE:workbook-layout>")
add_dependencies(test_fft_layout workbook-layout)

# The explorer's predictions beside what this tree's cuFFT does. A new plan can take a GPU 0.1 s, so
# each type is a test of its own, and they run side by side.
add_executable(test_fft_layout_cufft cufft_test.cpp ../../harness/stand_in/deferred.cpp
  "$<FILTER:$<TARGET_OBJECTS:harness>,EXCLUDE,/trial.cpp>")
target_link_libraries(test_fft_layout_cufft PRIVATE
  common_test_main harness_fft harness_fft_layout cuda_fft sys)
add_dependencies(test_fft_layout_cufft harness)
add_dependencies(common_tests test_fft_layout_cufft)
set(tags C2C R2C C2R Z2Z D2Z Z2D)
if(WORKBOOK_DEVICE STREQUAL "cpu")
  target_sources(test_fft_layout_cufft PRIVATE cpu_device_test.cpp)
  target_compile_definitions(test_fft_layout_cufft PRIVATE WORKBOOK_CPU_DEVICE)
  list(APPEND tags findings)
endif()
foreach(tag IN LISTS tags)
  add_test(NAME common/fft_layout_${tag} COMMAND test_fft_layout_cufft "[${tag}]" --warn NoAssertions)
  set_tests_properties(common/fft_layout_${tag} PROPERTIES
    LABELS common FAIL_REGULAR_EXPRESSION "No tests ran")
endforeach()
set_target_properties(test_fft_layout test_fft_layout_cufft PROPERTIES UNITY_BUILD ON)
