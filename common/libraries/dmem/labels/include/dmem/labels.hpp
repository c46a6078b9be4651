// Connected components, and measurements of them. docs/dmem-operations.md is the manual.
#pragma once

#include <dmem/any_image.hpp>
#include <vector>

namespace dmem {

// Whether pixels that touch only at a corner belong together: with `eight` they do.
enum class Connectivity { four, eight };

// Numbers the connected areas of samples that are not 0, in each plane by itself. They get 1, 2, 3
// and so on in the order of their first pixels, and the background gets 0. `labels` has the shape
// of `mask`. Does not wait.
void label(const AnyImage& mask, const detail::PlanesOf<std::int32_t>& labels,
           Connectivity connectivity = Connectivity::four, StreamRef stream = nullptr);

// A number that no pixel has gets an area of 0, and no other field means anything then.
struct Region {
  int label;
  long long area;  // in pixels
  double x;        // the centroid
  double y;
  int left;  // the bounding box, as window() takes it
  int top;
  int w;
  int h;
  double sum;  // of the intensities; min and max pass over NaN
  double mean;
  float min;
  float max;
};

// One for each number from 1 to the largest in `labels`. Both images have one plane, and the same
// width and height. Waits for the stream.
std::vector<Region> measure_regions(const detail::PlanesOf<std::int32_t>& labels,
                                    const AnyImage& intensity, StreamRef stream = nullptr);

}  // namespace dmem
