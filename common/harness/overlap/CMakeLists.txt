workbook_optional_part()
harness_part(STATIC overlap.cpp two_way.cpp)
target_link_libraries(harness_overlap PUBLIC cuda_runtime PRIVATE dmem_stopwatch)
