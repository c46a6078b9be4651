dmem_part(OPERATIONS bins.cu moments.cu NEEDS dmem_kernel_pieces)
