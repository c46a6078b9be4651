#include <fmt/format.h>

#include <dmem/dmem.hpp>

int main() { fmt::print("{}\n", sizeof(dmem::D_mem<float>)); }
