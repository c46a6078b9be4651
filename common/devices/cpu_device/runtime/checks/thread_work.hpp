// How the work of a launch is shared among its threads, measured in accesses to memory. It is
// counted only in a trial that asks for it.
#pragma once

#include "access.hpp"

namespace cpu_device::detail {

extern bool counting_thread_work;

void start_thread_work();

// These three are for launches in which counting_thread_work is set.
void count_warp_work(const WarpAccess& access, Space space);
void count_texel_work(const Access& access);
void count_warp_call_work(Lanes lanes, int first_thread);

void end_block_work();

// Puts the result into the trial's latest Launch.
void end_thread_work();

}  // namespace cpu_device::detail
