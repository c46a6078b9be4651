workbook_optional_part()
harness_part(STATIC timing.cpp ON_CPU_DEVICE traffic.cpp)
target_link_libraries(harness_speed PUBLIC cuda_runtime PRIVATE dmem_stopwatch)
