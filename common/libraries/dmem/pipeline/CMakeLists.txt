dmem_part(SOURCES pipeline.cu NEEDS dmem_core)
