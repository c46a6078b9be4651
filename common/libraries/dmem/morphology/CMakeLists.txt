dmem_part(OPERATIONS morphology.cu NEEDS dmem_filters)
