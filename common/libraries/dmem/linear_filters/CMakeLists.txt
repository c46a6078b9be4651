dmem_part(OPERATIONS correlate.cu separable.cu NEEDS dmem_filters)
