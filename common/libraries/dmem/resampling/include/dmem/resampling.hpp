// Resizing and warping. docs/dmem-operations.md is their manual.
//
// Whole coordinates are pixel centres, x runs to the right and y runs down. `to` has the planes and
// sample type of `from`, has any width and height, and must not overlap it. No function waits.
#pragma once

#include <dmem/any_image.hpp>
#include <dmem/border.hpp>

namespace dmem {

enum class Interpolation {
  nearest,
  linear,
  cubic,  // Keys's, with a = -0.75
  area,   // the mean over each new pixel's area; for resize only
};

// Takes the point (x, y) to (u / s, v / s), where (u, v, s) is the matrix times (x, y, 1).
struct Transform {
  double matrix[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

  static Transform translation(double right, double down);

  // Anticlockwise as the picture is seen, about the point (x, y).
  static Transform rotation(double degrees, double x, double y, double scale = 1);

  // Throws std::invalid_argument if there is none.
  Transform inverse() const;
};

// `second` after `first`.
Transform operator*(const Transform& second, const Transform& first);

// The outer edges of the two images coincide.
void resize(const AnyImage& from, const AnyImage& to,
            Interpolation interpolation = Interpolation::linear, StreamRef stream = nullptr);

// `transform` takes a point of `from` to its place in `to`. It may be affine or a perspective.
void warp(const AnyImage& from, const AnyImage& to, const Transform& transform,
          Interpolation interpolation = Interpolation::linear, Border border = Border::constant(0),
          StreamRef stream = nullptr);

}  // namespace dmem
