// OpenCL C's built-in functions, as C++ that clang compiles to PTX. Every pointer here is generic.
// For each function that a program calls, compile/signatures.cpp writes one that calls these.
#pragma once

#include "conversions.hpp"
#include "images.hpp"
#include "integers.hpp"
#include "maths.hpp"
#include "memory.hpp"
#include "relations.hpp"
#include "work_items.hpp"
