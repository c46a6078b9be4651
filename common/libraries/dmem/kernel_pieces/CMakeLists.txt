# Borders and saturation are answers to chapter 11, so they cannot be in core.
dmem_part(SOURCES operands.cu scratch.cu NEEDS dmem_core)
