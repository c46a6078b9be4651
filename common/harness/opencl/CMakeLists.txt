workbook_optional_part()
harness_part(SHARED failures.cpp observer.cpp)
target_link_libraries(harness_opencl PUBLIC opencl_helpers opencl_recorder)
