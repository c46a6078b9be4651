// libcu++ asks whether this exists. Without it, it could find a toolkit's.
#error "the CPU device has no 6-bit floats; use a GPU"
