// Operations on each sample by itself. docs/dmem-operations.md is their manual.
//
// They compute in float, and then round and saturate to the type of `to`, which may be an input. An
// input has the planes of `to`, or one plane for each of its channels, or one for all. None waits.
#pragma once

#include <dmem/any_image.hpp>

namespace dmem {

// to = from * scale + offset, between any two sample types. With neither, it is a copy.
void convert(const AnyImage& from, const AnyImage& to, float scale = 1, float offset = 0,
             StreamRef stream = nullptr);

// to = from > level ? high : 0, between any two sample types.
void threshold(const AnyImage& from, const AnyImage& to, float level, float high = 255,
               StreamRef stream = nullptr);

// In the rest, `b` and `to` each have the sample type of `a`, or float.

// to = a * a_weight + b * b_weight + offset
void add_weighted(const AnyImage& a, float a_weight, const AnyImage& b, float b_weight,
                  float offset, const AnyImage& to, StreamRef stream = nullptr);

void add(const AnyImage& a, const AnyImage& b, const AnyImage& to, StreamRef stream = nullptr);
void subtract(const AnyImage& a, const AnyImage& b, const AnyImage& to, StreamRef stream = nullptr);
void absolute_difference(const AnyImage& a, const AnyImage& b, const AnyImage& to,
                         StreamRef stream = nullptr);

// to = a * b * scale
void multiply(const AnyImage& a, const AnyImage& b, const AnyImage& to, float scale = 1,
              StreamRef stream = nullptr);

// to = a * scale / b. Where b is 0, an integer result is 0, and a float is infinite or NaN.
void divide(const AnyImage& a, const AnyImage& b, const AnyImage& to, float scale = 1,
            StreamRef stream = nullptr);

}  // namespace dmem
