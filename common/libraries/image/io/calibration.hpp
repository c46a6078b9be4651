// ReadOptions::calibrated: from stored samples to the values that ImageJ shows.
#pragma once

#include <img/description.hpp>

namespace img {

// Both take a picture that has a calibration. This one refuses any function but a polynomial.
Description describe_calibrated(Description stored);
void apply_calibration(const Description& stored, const void* samples, void* values);

}  // namespace img
