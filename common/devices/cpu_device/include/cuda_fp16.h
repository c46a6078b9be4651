// Half precision.
#pragma once

#include "cpu_device/detail/narrow.hpp"

using __half = cpu_device::detail::Narrow<5>;
using __half2 = cpu_device::detail::NarrowPair<5>;
using half = __half;
using half2 = __half2;

CPU_DEVICE_NARROW_CONVERSIONS(half, __half, __half2)
