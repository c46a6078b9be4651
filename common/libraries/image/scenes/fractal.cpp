// Two spirals of a Julia set, lit as if they were embossed.
#include "scenes/paint.hpp"

namespace img::paint {
namespace {

// std::complex guards each product against infinities, which costs more than the product.
struct Complex {
  double re, im;

  Complex operator+(Complex b) const { return {re + b.re, im + b.im}; }
  Complex operator*(Complex b) const { return {re * b.re - im * b.im, re * b.im + im * b.re}; }
  double norm() const { return re * re + im * im; }
};

constexpr Complex c{-0.772, 0.138};
constexpr Complex centre{-0.35, -0.045};
constexpr Complex view{0.243, -0.108};  // multiplying by it scales and turns the canvas
constexpr int max_steps = 300;

}  // namespace

Colour fractal(Point p) {
  Complex z = centre + view * Complex{p.x, p.y};
  Complex slope = view;  // of z with respect to p
  int steps = 0;
  for (; steps < max_steps && z.norm() < 1e4; ++steps) {
    slope = (z + z) * slope;
    z = z * z + c;
  }
  if (steps == max_steps) return rgb(0xfff4d8);

  const float log_size = std::log(static_cast<float>(z.norm())) / 2;
  const float escape_time = steps - std::log2(log_size);
  const float distance = log_size * std::sqrt(z.norm() / slope.norm());
  const Complex away = z * Complex{slope.re, -slope.im};
  const float lit = (away.im - away.re) / std::sqrt(2 * away.norm() + 1e-30);

  const Colour colour =
      gradient({rgb(0x03041e), rgb(0x081a84), rgb(0x1254e8), rgb(0x48b8ff), rgb(0xfff0c8),
                rgb(0xff8818), rgb(0xf81818), rgb(0xd80818), rgb(0x980820), rgb(0xe02818),
                rgb(0xff9820), rgb(0xffe080), rgb(0xfff4d8)},
               (std::sqrt(escape_time) - 2.5f) / 10.5f);
  const Colour light = mix(Colour{0.88f, 0.72f, 0.78f}, Colour{1.08f, 1.08f, 1.04f}, (1 + lit) / 2);
  return mix(colour * light, rgb(0x100620), 0.7f * glow(distance, 0.0015f));
}

}  // namespace img::paint
