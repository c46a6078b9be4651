dmem_part(SOURCES checks.cu files.cu texture.cu KERNELS pixels.cu
  NEEDS dmem_cuda_check dmem_d_data dmem_stopwatch dmem_image)
