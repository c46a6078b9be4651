dmem_part(SOURCES core.cu geometry.cu images.cu pictures.cu scale.cu shift.cu
  NEEDS dmem_core dmem_cufft_check dmem_cuda_fft)
