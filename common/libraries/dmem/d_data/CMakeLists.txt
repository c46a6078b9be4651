dmem_part()
