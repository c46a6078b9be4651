// There is nothing to write.
