dmem_part(KERNELS histogram.cu NEEDS dmem_core)
