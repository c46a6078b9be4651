// What the scenes paint with. A scene is a function from a point to a colour.
#pragma once

#include <cmath>
#include <cstdint>
#include <initializer_list>

namespace img::paint {

// The canvas runs from (-1.5, -1) at the bottom left to (1.5, 1) at the top right.
inline constexpr float canvas_width = 3;
inline constexpr float canvas_height = 2;
inline constexpr float pi = 3.14159265f;

// A place on the canvas, and how wide one pixel is there.
struct Point {
  float x, y, pixel;
};

struct Vec3 {
  float x, y, z;
};
using Colour = Vec3;  // red, green and blue as a screen shows them, from 0 to 1

Colour balloons(Point p);
Colour lighthouse(Point p);
Colour marbles(Point p);
Colour fractal(Point p);
Colour stained_glass(Point p);

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
constexpr Vec3 operator*(Vec3 a, float k) { return {a.x * k, a.y * k, a.z * k}; }
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec3 unit(Vec3 a) { return a * (1 / std::sqrt(dot(a, a))); }

constexpr Colour rgb(std::uint32_t hex) {
  return {(hex >> 16) / 255.0f, (hex >> 8 & 255) / 255.0f, (hex & 255) / 255.0f};
}

constexpr float square(float x) { return x * x; }
constexpr float larger(float a, float b) { return a > b ? a : b; }
constexpr float smaller(float a, float b) { return a < b ? a : b; }
constexpr float saturate(float x) { return smaller(larger(x, 0), 1); }
inline float length(float x, float y) { return std::sqrt(x * x + y * y); }
constexpr int floor_int(float x) { return static_cast<int>(x) - (x < static_cast<int>(x) ? 1 : 0); }
constexpr float fraction(float x) { return x - floor_int(x); }

template <typename T>
constexpr T mix(T a, T b, float t) {
  return a + (b - a) * t;
}

// Rises smoothly from 0 at `from` to 1 at `to`, whichever of them is larger.
constexpr float ease(float from, float to, float x) {
  const float t = saturate((x - from) / (to - from));
  return t * t * (3 - 2 * t);
}

// How much of a pixel a shape covers, given the distance to its edge (negative inside).
constexpr float cover(float distance, float pixel) { return saturate(0.5f - distance / pixel); }

// The same for a line, which fades instead of breaking up when it is thinner than a pixel.
constexpr float stroke(float distance, float width, float pixel) {
  return cover(distance - width / 2, pixel) - cover(distance + width / 2, pixel);
}

// 1 at the source, and a half at `radius`.
constexpr float glow(float distance, float radius) { return 1 / (1 + square(distance / radius)); }

// Evenly spaced colours, from t = 0 to t = 1.
inline Colour gradient(std::initializer_list<Colour> stops, float t) {
  const int last = static_cast<int>(stops.size()) - 1;
  const float place = saturate(t) * last;
  const int below = place < last ? static_cast<int>(place) : last - 1;
  return mix(stops.begin()[below], stops.begin()[below + 1], place - below);
}

// From 0 to 1. Integer arithmetic, so that every compiler and library gives the same numbers.
constexpr float hash(std::uint32_t x, std::uint32_t y) {
  std::uint32_t h = x * 0x9e3779b1U + y * 0x85ebca77U + 0x165667b1U;
  h = (h ^ h >> 15) * 0x2c1b3c6dU;
  h = (h ^ h >> 13) * 0x297a2d39U;
  return (h >> 8) / 16777216.0f;
}

// Smooth, from 0 to 1, with features about 1 apart.
inline float noise(float x, float y) {
  const int i = floor_int(x);
  const int j = floor_int(y);
  const float u = ease(0, 1, x - i);
  return mix(mix(hash(i, j), hash(i + 1, j), u), mix(hash(i, j + 1), hash(i + 1, j + 1), u),
             ease(0, 1, y - j));
}

// Noise with finer and fainter copies of itself added.
inline float rough_noise(float x, float y, int octaves) {
  float sum = 0.5f;
  float weight = 0.5f;
  for (int i = 0; i < octaves; ++i) {
    sum += weight * (noise(x, y) - 0.5f);
    x = x * 2.03f + 17.1f;
    y = y * 2.03f + 5.3f;
    weight /= 2;
  }
  return sum;
}

}  // namespace img::paint
