dmem_part(OPERATIONS resize.cu transform.cu warp.cu NEEDS dmem_kernel_pieces)
