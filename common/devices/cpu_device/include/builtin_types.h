// What the toolkit declares here, the CPU device declares in the header below.
#pragma once

#include "texture_types.h"
