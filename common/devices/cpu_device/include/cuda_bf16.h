// bfloat16: a float's range with 8 bits of precision.
#pragma once

#include "cpu_device/detail/narrow.hpp"

using __nv_bfloat16 = cpu_device::detail::Narrow<8>;
using __nv_bfloat162 = cpu_device::detail::NarrowPair<8>;
using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;

CPU_DEVICE_NARROW_CONVERSIONS(bfloat16, __nv_bfloat16, __nv_bfloat162)
