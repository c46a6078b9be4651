// A rose window and two lancets, with the sun behind them.
#include "scenes/paint.hpp"

namespace img::paint {
namespace {

constexpr float rose_x = -0.47f;
constexpr float rose_radius = 0.9f;
constexpr float light_x = -0.76f;
constexpr float light_y = 0.38f;
constexpr Colour ruby = rgb(0xf0101c);
constexpr Colour sapphire = rgb(0x0c44f0);
constexpr Colour azure = rgb(0x28a8ff);
constexpr Colour amber = rgb(0xffb818);
constexpr Colour emerald = rgb(0x10b068);
constexpr Colour pearl = rgb(0xfff2d0);

// The opening in the stone that is nearest to a point, and the glass in it there.
struct Opening {
  float distance;  // to the opening's edge, negative inside
  Colour glass;
  float to_lead = 1;

  // Sets a piece of other glass, in its own lead, where `edge` is negative.
  void inlay(float edge, Colour colour) {
    to_lead = edge < 0 ? -edge : smaller(to_lead, edge);
    if (edge < 0) glass = colour;
  }
};

Opening nearer(const Opening& a, const Opening& b) { return a.distance < b.distance ? a : b; }

// Turns and mirrors a point into the first half of one of `count` equal sectors.
Point fold(float x, float y, int count, float phase) {
  const float sector = 2 * pi / count;
  const float angle = std::abs(fraction(std::atan2(y, x) / sector + phase) - 0.5f) * sector;
  const float radius = length(x, y);
  return {radius * std::cos(angle), radius * std::sin(angle), 0};
}

Opening bordered(float distance, Colour field, Colour border) {
  Opening opening{distance, field};
  opening.inlay(-distance - 0.02f, border);
  return opening;
}

void inlay_quatrefoil(Opening& opening, float x, float y, float size, Colour petals) {
  const float along = larger(std::abs(x), std::abs(y));
  const float across = smaller(std::abs(x), std::abs(y));
  opening.inlay(length(along - 0.55f * size, across) - 0.45f * size, petals);
  opening.inlay(length(x, y) - 0.3f * size, amber);
}

Opening rose(float x, float y) {
  const float to_rim = length(x, y) - rose_radius;
  if (to_rim > 0.01f) return {to_rim + 0.015f, sapphire};
  const Point on = fold(x, y, 12, 0.5f);
  const Point between = fold(x, y, 12, 0);

  Opening heart = bordered(length(x, y) - 0.175f, sapphire, ruby);
  heart.inlay(length((on.x - 0.095f) * 0.42f, on.y) - 0.022f, amber);
  heart.inlay(length(x, y) - 0.05f, pearl);

  const float sides = 0.966f * on.y - 0.259f * on.x + 0.013f;
  const float arch = on.x > 0.47f ? length(on.x - 0.47f, on.y + 0.06f) - 0.175f : -1;
  Opening petal = bordered(larger(larger(sides, arch), 0.205f - on.x), sapphire, azure);
  petal.inlay(length(on.x - 0.345f, on.y + 0.07f) - 0.1f, amber);
  petal.inlay(length(on.x - 0.5f, on.y) - 0.062f, ruby);
  petal.inlay(std::abs(on.x - 0.5f) + on.y - 0.032f, pearl);

  Opening roundel = bordered(length(between.x - 0.735f, between.y) - 0.142f, ruby, amber);
  inlay_quatrefoil(roundel, between.x - 0.735f, between.y, 0.095f, sapphire);

  const float gap = larger(-roundel.distance + 0.026f, to_rim + 0.015f);
  Opening spandrel{larger(gap, 0.74f - on.x), sapphire};
  spandrel.inlay(length(on.x - 0.838f, on.y) - 0.028f, emerald);
  return nearer(nearer(heart, petal), nearer(roundel, spandrel));
}

Opening lancet(float x, float y, float shoulder, Colour field, Colour medallion, Colour flower) {
  const float outline = length(std::abs(x) + 0.22f, larger(y - shoulder, 0)) - 0.39f;
  Opening opening = bordered(larger(outline, -0.88f - y), field, amber);
  if (y < shoulder + 0.17f) {
    const float repeat = (fraction((y - shoulder) / 0.33f + 0.5f) - 0.5f) * 0.33f;
    opening.inlay(length(x, repeat) - 0.125f, pearl);
    opening.inlay(length(x, repeat) - 0.108f, medallion);
    inlay_quatrefoil(opening, x, repeat, 0.085f, flower);
  }
  return opening;
}

// Cuts the glass into shards, each the region nearest to one scattered point, and tints them.
Colour leaded_glass(const Opening& opening, Point p) {
  constexpr float shards = 19;
  const float x = p.x * shards;
  const float y = p.y * shards;
  float nearest = 9;
  float second = 9;
  float tint = 0;
  for (int j = floor_int(y) - 1; j <= floor_int(y) + 1; ++j) {
    for (int i = floor_int(x) - 1; i <= floor_int(x) + 1; ++i) {
      const float distance = square(i + hash(i, j) - x) + square(j + hash(j, i + 77) - y);
      second = smaller(second, larger(distance, nearest));
      if (distance < nearest) tint = hash(i + 31, j);
      nearest = smaller(nearest, distance);
    }
  }
  const float to_crack = (std::sqrt(second) - std::sqrt(nearest)) / (2 * shards);
  const float to_lead = smaller(opening.to_lead, -opening.distance);
  const float sun = glow(length(p.x - light_x, p.y - light_y), 0.42f);
  const Colour colour =
      opening.glass * (0.68f + 0.45f * tint + 1.1f * sun) +
      pearl * (0.75f * square(sun) * (0.4f + tint) + 0.12f * square(square(tint)));
  return colour * (0.72f + 0.28f * ease(0, 0.014f, to_lead)) *
         (1 - 0.5f * stroke(to_crack, 0.003f, p.pixel)) *
         (1 - 0.92f * stroke(to_lead, 0.0055f, p.pixel));
}

Colour stone(const Opening& opening, Point p) {
  const float to_rose = length(p.x - rose_x, p.y) - rose_radius;
  const float to_window = smaller(to_rose, opening.distance);
  float relief = 0.8f + 0.4f * noise(p.x * 70, p.y * 70);
  if (to_window > 0.06f) {
    const float course = p.y * 6.5f;
    const float block = p.x * 3.2f + hash(floor_int(course), 1);
    const float to_joint = smaller(fraction(course) / 6.5f, fraction(block) / 3.2f);
    relief *= (0.7f + 0.4f * hash(floor_int(block), floor_int(course))) *
              (0.45f + 0.55f * ease(0, 0.014f, to_joint));
  } else if (to_window > 0) {
    relief *= 0.5f + 0.9f * std::abs(std::sin(to_window * pi / 0.03f));
  }
  const Colour wall = mix(rgb(0x0c0a1c), rgb(0x261e38), glow(larger(to_window, 0), 0.2f)) * relief;
  return wall + opening.glass * (0.34f * ease(0.016f, -0.004f, opening.distance));
}

}  // namespace

Colour stained_glass(Point p) {
  Opening opening = p.x < 1 ? lancet(p.x - 0.78f, p.y, 0.57f, sapphire, ruby, pearl)
                            : lancet(p.x - 1.24f, p.y, 0.24f, ruby, sapphire, emerald);
  if (p.x < 0.6f) opening = nearer(opening, rose(p.x - rose_x, p.y));
  const Colour colour = opening.distance < 0 ? leaded_glass(opening, p) : stone(opening, p);
  const float from_sun = length(p.x - light_x, p.y - light_y) + 0.001f;
  const float shafts = noise(9 * (p.x - light_x) / from_sun, 9 * (p.y - light_y) / from_sun);
  return colour +
         rgb(0xffd8b0) * (glow(from_sun, 0.4f) * (0.3f * glow(from_sun, 0.15f) +
                                                  0.4f * square(shafts) * ease(0, 0.4f, from_sun)));
}

}  // namespace img::paint
