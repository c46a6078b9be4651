dmem_part(KERNELS convolution.cu gaussian.cu NEEDS dmem_kernel_pieces)
