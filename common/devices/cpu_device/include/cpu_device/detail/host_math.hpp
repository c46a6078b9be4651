// <math.h>, less the names of CUDA's fast intrinsics. glibc declares them for itself, and host code
// that calls one would compile.
#pragma once

#define __cosf __glibc_cosf
#define __exp10f __glibc_exp10f
#define __expf __glibc_expf
#define __log10f __glibc_log10f
#define __log2f __glibc_log2f
#define __logf __glibc_logf
#define __powf __glibc_powf
#define __sincosf __glibc_sincosf
#define __sinf __glibc_sinf
#define __tanf __glibc_tanf
#define __tanhf __glibc_tanhf
#include <math.h>
#undef __cosf
#undef __exp10f
#undef __expf
#undef __log10f
#undef __log2f
#undef __logf
#undef __powf
#undef __sincosf
#undef __sinf
#undef __tanf
#undef __tanhf
