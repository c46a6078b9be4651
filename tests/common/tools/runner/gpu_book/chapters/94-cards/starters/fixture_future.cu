#include <a_header_of_cuda_99.h>
