dmem_part(OPERATIONS registration.cu NEEDS dmem_fft dmem_statistics)
