// Keeps the C and C++ libraries from declaring floats of 128 bits on the device's side. clang tells
// them that the host has that type, and before version 20 it then refuses each use. This has to
// come before any other header.
#pragma once

#ifdef __CUDA_ARCH__
#undef __FLOAT128__
#undef __SIZEOF_FLOAT128__

// glibc 2.41 and later go by clang's version instead.
#include <features.h>
#ifdef __glibc_clang_prereq
#pragma push_macro("__glibc_clang_prereq")
#undef __glibc_clang_prereq
#define __glibc_clang_prereq(major, minor) 0
#include <bits/floatn.h>
#pragma pop_macro("__glibc_clang_prereq")
#endif
#endif
