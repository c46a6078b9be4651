dmem_part(OPERATIONS label.cu regions.cu NEEDS dmem_kernel_pieces)
