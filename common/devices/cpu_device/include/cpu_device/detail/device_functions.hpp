// All that a kernel has without including anything.
#pragma once

// Only declarations come before the C++ library's headers. Its `using ::sqrt` and the like take in
// the overloads that exist by then, and no later ones.
#include "c_library.hpp"
#include "math.hpp"

// What nvcc includes in every file.
#include "host_math.hpp"
// Then the rest, some of which would include <math.h> as it is.
#include <ctype.h>
#include <limits.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <cmath>
#include <cstdlib>
#include <new>
#include <utility>

#include "atomics.hpp"
#include "built_in_variables.hpp"
#include "cache_hints.hpp"
#include "intrinsics.hpp"
#include "math_additions.hpp"
#include "simd.hpp"
#include "synchronize.hpp"
