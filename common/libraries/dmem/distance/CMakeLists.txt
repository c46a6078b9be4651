dmem_part(OPERATIONS distance.cu NEEDS dmem_kernel_pieces)
