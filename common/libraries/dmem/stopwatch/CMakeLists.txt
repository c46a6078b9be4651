dmem_part(NEEDS dmem_cuda_check)
