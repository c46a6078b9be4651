workbook_optional_part()
harness_part(STATIC layout_report.cpp)
target_link_libraries(harness_fft_layout PUBLIC fft_layout PRIVATE cuda_runtime)
