#include "io/calibration.hpp"

#include <algorithm>
#include <stdexcept>

namespace img {
namespace {

bool gives_int16(const Description& stored) {
  return stored.sample_type == SampleType::uint16 && stored.metadata.calibration->is_signed_16();
}

double calibrated_value(const Calibration& calibration, double sample) {
  double value = 0;
  for (int power = calibration.function + 1; power >= 0; --power) {
    value = value * sample + calibration.coefficients[power];
  }
  return calibration.clip_at_zero ? std::max(value, 0.0) : value;
}

}  // namespace

Description describe_calibrated(Description stored) {
  Metadata& metadata = stored.metadata;
  const Calibration calibration = *metadata.calibration;
  if (calibration.function < 0 || calibration.function > 3 ||
      calibration.coefficients.size() < calibration.function + 2U) {
    throw std::runtime_error(
        "`calibrated` applies polynomials, but the file has ImageJ's function " +
        std::to_string(calibration.function) + " with " +
        std::to_string(calibration.coefficients.size()) + " coefficients");
  }
  stored.sample_type = gives_int16(stored) ? SampleType::int16 : SampleType::float32;
  for (DisplayRange& range : metadata.display_ranges) {
    const double one = calibrated_value(calibration, range.low);
    const double other = calibrated_value(calibration, range.high);
    range = {std::min(one, other), std::max(one, other)};
  }
  if (metadata.nodata) metadata.nodata = calibrated_value(calibration, *metadata.nodata);
  if (stored.photometric == Photometric::palette) stored.photometric = Photometric::min_is_black;
  metadata.calibration.reset();
  return stored;
}

void apply_calibration(const Description& stored, const void* samples, void* values) {
  constexpr std::size_t batch = 1024;
  double numbers[batch] = {};
  const SampleType type = gives_int16(stored) ? SampleType::int16 : SampleType::float32;
  for (std::size_t first = 0; first < stored.sample_count(); first += batch) {
    const std::size_t count = std::min(batch, stored.sample_count() - first);
    convert_samples(static_cast<const char*>(samples) + first * bytes_of(stored.sample_type),
                    stored.sample_type, numbers, SampleType::float64, count);
    for (double& number : numbers) number = calibrated_value(*stored.metadata.calibration, number);
    convert_samples(numbers, SampleType::float64,
                    static_cast<char*>(values) + first * bytes_of(type), type, count);
  }
}

}  // namespace img
