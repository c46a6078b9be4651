dmem_part(OPERATIONS median.cu NEEDS dmem_kernel_pieces)
