// The arithmetic of 3x3 matrices, on the host.
#include <cmath>
#include <dmem/resampling.hpp>

namespace dmem {

Transform Transform::translation(double right, double down) {
  return {{{1, 0, right}, {0, 1, down}, {0, 0, 1}}};
}

Transform Transform::rotation(double degrees, double x, double y, double scale) {
  const double radians = degrees * (std::acos(-1.0) / 180);
  const double cosine = scale * std::cos(radians);
  const double sine = scale * std::sin(radians);
  const Transform about_origin{{{cosine, sine, 0}, {-sine, cosine, 0}, {0, 0, 1}}};
  return translation(x, y) * about_origin * translation(-x, -y);
}

Transform Transform::inverse() const {
  const auto cofactor = [&](int row, int column) {
    const auto at = [&](int j, int i) { return matrix[(row + j) % 3][(column + i) % 3]; };
    return at(1, 1) * at(2, 2) - at(1, 2) * at(2, 1);
  };
  double determinant = 0;
  for (int i = 0; i < 3; ++i) determinant += matrix[0][i] * cofactor(0, i);
  Transform result;
  for (int i = 0; i < 9; ++i) {
    const double entry = cofactor(i % 3, i / 3) / determinant;
    if (!std::isfinite(entry)) {
      throw std::invalid_argument("the transform has no inverse: it is singular, or not finite");
    }
    result.matrix[i / 3][i % 3] = entry;
  }
  return result;
}

Transform operator*(const Transform& second, const Transform& first) {
  Transform product;
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) {
      double sum = 0;
      for (int k = 0; k < 3; ++k) sum += second.matrix[row][k] * first.matrix[k][column];
      product.matrix[row][column] = sum;
    }
  }
  return product;
}

}  // namespace dmem
