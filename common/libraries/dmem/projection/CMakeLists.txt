dmem_part(OPERATIONS projection.cu NEEDS dmem_kernel_pieces)
