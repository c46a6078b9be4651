// Where the contests, and the contenders that are not dmem, come from.
#pragma once

#include "race.hpp"

namespace bench {

// `notes` gets the reason why a contender is missing.
Contest make_contest(const std::string& work, Size size, std::vector<std::string>& notes);

Contest pipeline_contest(Size size);

// Throws std::runtime_error if OpenCL does not offer the device that CUDA has.
Contender opencl_swap(const Image<std::uint8_t>& from, const Image<std::uint8_t>& to);

// Adds PyTorch and CuPy to the results at one size, or a note. The sweep goes without them.
void add_python_peers(Report& report, const std::string& python, Size size = target_size);

// The name of the card, or "" on the CPU device.
std::string card_name();

}  // namespace bench
