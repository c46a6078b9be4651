dmem_part(KERNELS transpose.cu NEEDS dmem_core)
