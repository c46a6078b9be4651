// libcu++ asks whether this exists. Without it, it could find a toolkit's.
#error "the CPU device has no 4-bit floats; use a GPU"
