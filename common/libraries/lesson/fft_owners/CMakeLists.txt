# cuFFT with the small owners that chapters 12 to 15 hand to the learner.
workbook_optional_part()
add_library(fft_owners INTERFACE)
target_include_directories(fft_owners INTERFACE .)
target_link_libraries(fft_owners INTERFACE cuda_fft dmem_cuda_check)
workbook_offer(cufft TARGET fft_owners ALLOWS . LINKS ${WORKBOOK_CUFFT})
