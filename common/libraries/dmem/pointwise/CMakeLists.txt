dmem_part(OPERATIONS arithmetic.cu convert.cu NEEDS dmem_kernel_pieces)
