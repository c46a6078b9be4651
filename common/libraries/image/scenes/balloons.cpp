// Hot-air balloons over misty mountains at sunrise.
#include "scenes/paint.hpp"

namespace img::paint {
namespace {

constexpr float sun_x = -0.82f;
constexpr float sun_y = -0.1f;

enum class Pattern { stripes, chevrons, spiral };

struct Balloon {
  float x, y, radius, haze;
  Pattern pattern;
  Colour main, trim;
};

constexpr Colour scarlet = rgb(0xf01c24);
constexpr Colour blue = rgb(0x1456f0);
constexpr Colour gold = rgb(0xffc22e);
constexpr Colour cream = rgb(0xfff3dc);

// From far to near.
constexpr Balloon fleet[] = {
    {-0.2f, -0.02f, 0.04f, 0.5f, Pattern::stripes, blue, cream},
    {-1.28f, 0.14f, 0.055f, 0.4f, Pattern::stripes, scarlet, gold},
    {1.33f, 0.02f, 0.075f, 0.3f, Pattern::spiral, blue, gold},
    {-1.02f, 0.66f, 0.12f, 0.14f, Pattern::spiral, scarlet, cream},
    {-0.36f, 0.5f, 0.22f, 0.04f, Pattern::stripes, blue, cream},
    {0.62f, 0.4f, 0.47f, 0, Pattern::chevrons, scarlet, blue},
};

Colour dawn_sky(Point p) {
  const float to_sun = length(p.x - sun_x, p.y - sun_y);
  Colour colour = gradient(
      {rgb(0xffc677), rgb(0xf9a08a), rgb(0xa996cc), rgb(0x4a7fd8), rgb(0x2158bc), rgb(0x123a96)},
      (p.y + 0.22f) * 0.72f + 0.07f * to_sun);
  const float depth = 1 / (p.y + 0.9f);
  const float cloud = rough_noise(p.x * depth * 1.9f + 3, depth * 13 + p.x * 0.6f, 5);
  const Colour lit = mix(rgb(0xffa8a0), rgb(0xffefc0), glow(to_sun, 0.7f));
  colour = mix(colour, lit, ease(0.5f, 0.8f, cloud) * ease(1.05f, 0.1f, p.y) * 0.85f);
  colour = mix(colour, rgb(0xfff0b8), glow(to_sun, 0.22f));
  return mix(colour, rgb(0xfffff4), ease(0.095f, 0.08f, to_sun));
}

float ridge_height(float x, int layer, int octaves = 6) {
  const float peaks = rough_noise(x * (2.3f - 0.22f * layer) + 7.7f * layer, 3.5f * layer, octaves);
  const float valley = 0.011f * layer * square(x + 0.3f);
  return -0.17f - 0.135f * layer + (peaks - 0.5f) * (0.32f + 0.03f * layer) + valley;
}

// How much of the pixel the firs on a ridge cover.
float firs(Point p, int layer, float spacing) {
  float covered = 0;
  for (int i = -1; i <= 1; ++i) {
    const int tree = floor_int(p.x / spacing) + i;
    const float x = (tree + hash(tree, layer)) * spacing;
    const float tall = spacing * (1.2f + 3 * hash(tree, 9));
    const float below_tip = ridge_height(x, layer) + tall - p.y;
    const float boughs = 0.17f + 0.11f * fraction(below_tip / spacing * 2.2f);
    const float reach = smaller(below_tip * boughs, spacing);
    covered = larger(covered, cover(std::abs(p.x - x) - reach, p.pixel));
  }
  return covered;
}

Colour landscape(Point p) {
  constexpr int layers = 6;
  Colour colour{};
  float uncovered = 1;
  for (int layer = layers - 1; layer >= 0 && uncovered > 0 && p.y < 0.05f; --layer) {
    if (p.y > 0.15f - 0.1f * layer) continue;
    const float depth = ridge_height(p.x, layer) - p.y;
    float covered = cover(-depth, p.pixel);
    if (layer >= 3 && depth < 0.01f && depth > -0.2f) {
      covered = larger(covered, firs(p, layer, 0.004f * square(layer - 2) + 0.003f));
    }
    if (covered == 0) continue;
    const float nearness = layer / (layers - 1.0f);
    const float sunlit = glow(length(p.x - sun_x, p.y - sun_y), 0.5f);
    const Colour rock =
        gradient({rgb(0xa088c0), rgb(0x5560b4), rgb(0x233a86), rgb(0x080f30)}, nearness);
    const Colour mist = mix(mix(rgb(0xf6bcb4), rgb(0x6f86d4), nearness), rgb(0xffd69a), sunlit);
    const float wisps = 0.5f + rough_noise(p.x * 2.5f + layer, p.y * 14, 3);
    // Mist that followed every crag of the ridge would hang in streaks.
    const float mist_depth = (ridge_height(p.x, layer, 2) - p.y) * wisps;
    const Colour slope = mix(mix(rock, rgb(0xf58c6c), sunlit * (1 - nearness)), mist,
                             ease(-0.04f, 0.26f, mist_depth) * (1 - 0.9f * square(nearness)));
    colour = colour + slope * (covered * uncovered);
    uncovered *= 1 - covered;
  }
  return uncovered > 0 ? colour + dawn_sky(p) * uncovered : colour;
}

// `gore` counts the panels around the envelope, and `level` is the height on it.
Colour fabric(const Balloon& balloon, float gore, float level) {
  const int panel = floor_int(gore);
  if (level < -1.2f) return rgb(0x3a1c34);
  if (balloon.pattern == Pattern::stripes) return panel % 2 == 0 ? balloon.main : balloon.trim;
  if (balloon.pattern == Pattern::spiral) {
    return ((panel + floor_int(level * 4)) & 2) == 0 ? balloon.main : balloon.trim;
  }
  const float band = std::abs(level + 0.16f + 0.36f * std::abs(fraction(gore / 2) - 0.5f));
  if (band < 0.13f) return balloon.trim;
  if (band < 0.2f) return cream;
  return band < 0.31f ? gold : balloon.main;
}

// From here on, lengths are in radii from the envelope's centre.
Colour add_envelope(Colour behind, const Balloon& balloon, Point p) {
  const float half_width = p.y > -0.6f ? std::sqrt(larger(1 - p.y * p.y, 0)) : 1.25f + 0.75f * p.y;
  if (std::abs(p.x) >= half_width || p.y < -1.34f) return behind;
  const float around = std::asin(p.x / half_width);
  const float gore = around * 11 / pi + 0.3f;
  const float level = p.y - 0.16f * half_width * std::cos(around);
  const float puffed = around + 0.45f * (fraction(gore) - 0.5f);
  const float up = larger(p.y, -0.6f);
  const float out = std::sqrt(1 - up * up);
  const Vec3 normal{out * std::sin(puffed), up, out * std::cos(puffed)};

  const Colour cloth = fabric(balloon, gore, level);
  const float sun = ease(-0.35f, 0.95f, dot(normal, {-0.78f, 0.2f, 0.59f}));
  Colour colour = cloth * mix(Colour{0.42f, 0.38f, 0.62f}, Colour{1.08f, 1.02f, 0.96f}, sun);
  colour = colour + rgb(0xffc890) * (0.5f * square(square(saturate(-normal.x))) * sun);
  colour = colour + cloth * rgb(0xffa040) * (0.7f * glow(length(p.x, p.y + 1), 0.3f));
  const float to_seam = (0.5f - std::abs(fraction(gore) - 0.5f)) * 0.28f * half_width;
  const float to_hoop = std::abs(fraction(level * 8) - 0.5f) / 8;
  return colour * (1 - 0.4f * stroke(to_seam, 0.012f, p.pixel)) *
         (1 - 0.12f * stroke(to_hoop, 0.008f, p.pixel));
}

Colour add_basket(Colour colour, Point p) {
  const float side = std::abs(p.x);
  if (p.y < -1.3f && p.y > -1.62f) {
    const float spread = 0.1f + (p.y + 1.62f) * 0.48f;
    const float to_rope = smaller(std::abs(side - spread), std::abs(side - 0.45f * spread));
    colour = mix(colour, rgb(0x2a1620), stroke(to_rope, 0.012f, p.pixel));
  }
  colour = mix(colour, rgb(0xffe488), ease(0.06f, 0.02f, length(p.x, (p.y + 1.39f) * 0.45f)));
  if (p.y > -1.6f || p.y < -1.78f || side > 0.12f + (p.y + 1.6f) * 0.12f) return colour;
  const float weave = 0.85f + 0.15f * std::sin(p.x * 130) * std::sin(p.y * 130);
  return mix(rgb(0xd08a44), rgb(0x4a2820), ease(-0.12f, 0.08f, p.x)) *
         (p.y > -1.63f ? 0.5f : weave);
}

}  // namespace

Colour balloons(Point p) {
  Colour colour = landscape(p);
  for (const Balloon& balloon : fleet) {
    const float scale = 1 / balloon.radius;
    const Point local{(p.x - balloon.x) * scale, (p.y - balloon.y) * scale, p.pixel * scale};
    if (std::abs(local.x) > 1 || local.y > 1 || local.y < -1.8f) continue;
    colour = mix(add_envelope(add_basket(colour, local), balloon, local), colour, balloon.haze);
  }
  return colour;
}

}  // namespace img::paint
