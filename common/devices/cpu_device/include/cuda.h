// Ordinary programs include this out of habit. Only the runtime API is behind it.
#pragma once

#include <stdint.h>

#include "cuda_runtime.h"

#define CUDA_VERSION CUDART_VERSION
