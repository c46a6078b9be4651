// A lighthouse at dusk, and its reflection in the sea.
#include "scenes/paint.hpp"

namespace img::paint {
namespace {

constexpr float horizon = -0.36f;
constexpr float shore = -0.45f;
constexpr float tower_x = -0.68f;
constexpr float lamp_y = 0.615f;
constexpr Colour red = rgb(0xf01820);
constexpr Colour white = rgb(0xfff6ee);
constexpr Colour iron = rgb(0x14142c);
constexpr Colour lamplight = rgb(0xffe9a8);

Colour add_stars_and_moon(Colour colour, Point p) {
  constexpr float cells = 17;
  const int i = floor_int(p.x * cells);
  const int j = floor_int(p.y * cells);
  const float to_star = length(p.x - (i + 0.2f + 0.6f * hash(i, j)) / cells,
                               p.y - (j + 0.2f + 0.6f * hash(j, i + 99)) / cells);
  const float brightness = square(square(hash(i + 50, j))) * ease(0.1f, 0.8f, p.y);
  colour = mix(colour, white, ease(0.007f, 0.001f, to_star) * brightness);
  const float to_moon = length(p.x + 1.2f, p.y - 0.26f);
  const float crescent = larger(to_moon - 0.07f, 0.066f - length(p.x + 1.226f, p.y - 0.278f));
  return mix(colour + white * (0.1f * glow(to_moon, 0.12f)), white, cover(crescent, p.pixel));
}

Colour sky(Point p) {
  const float height = larger(p.y - horizon, 0);
  const float to_sun = length(p.x - 0.85f, height - 0.03f);
  Colour colour = gradient({rgb(0xffb04c), rgb(0xf4523c), rgb(0x98408c), rgb(0x2c44ac),
                            rgb(0x122c88), rgb(0x0a1a5c), rgb(0x060e38)},
                           height * 0.62f + 0.11f * to_sun);
  colour = add_stars_and_moon(colour, p);
  colour = mix(colour, rgb(0xffd470), 0.9f * glow(to_sun, 0.2f));
  colour = mix(colour, rgb(0xfff6c8), ease(0.11f, 0.098f, to_sun));
  if (height > 0.8f) return colour;
  const float depth = 1 / (height + 0.4f);
  const float cloud = rough_noise(p.x * depth * 1.3f + 11, depth * 8.5f + 2, 5);
  const Colour edge = mix(rgb(0xc0508c), rgb(0xffb060), glow(to_sun, 0.8f));
  const Colour core = mix(rgb(0x242468), rgb(0xa82c50), glow(to_sun, 0.6f));
  return mix(colour, mix(edge, core, ease(0.54f, 0.68f, cloud)),
             ease(0.48f, 0.6f, cloud) * ease(0.8f, 0.35f, height) * ease(0.03f, 0.2f, height));
}

bool in_box(float x, float y, float half_width, float bottom, float top) {
  return std::abs(x) < half_width && y > bottom && y < top;
}

// `across` runs from -1 to 1 over a cylinder that the sunset lights from the right.
Colour rounded(Colour paint, float across) {
  const Colour light = gradient({{0.3f, 0.33f, 0.62f},
                                 {0.52f, 0.52f, 0.76f},
                                 {0.84f, 0.78f, 0.86f},
                                 {1.05f, 0.96f, 0.9f},
                                 {1.1f, 0.8f, 0.62f}},
                                0.5f + across / 2);
  return paint * light;
}

Colour add_tower(Colour colour, Point p) {
  const float x = p.x - tower_x;
  const float half_width = 0.098f + 0.075f * (0.47f - p.y);
  if (in_box(x, p.y, half_width, -0.35f, 0.5f)) {
    const float across = x / half_width;
    const float level = p.y - 0.018f * std::sqrt(1 - across * across);
    const int band = floor_int((level + 0.32f) / 0.16f);
    const float plaster = 0.93f + 0.1f * noise(across * 9, level * 110);
    colour = rounded(band % 2 == 0 ? red : white, across) * (plaster * ease(0.6f, 0.4f, p.y));
    const float window_y = level + 0.24f - 0.16f * band;
    const float window = length(x - 0.015f, larger(std::abs(window_y) - 0.017f, 0));
    if (band % 2 == 1 && window < 0.021f) colour = window < 0.013f ? rgb(0xffc850) : iron;
  }
  if (in_box(x, p.y, 0.07f, 0.5f, 0.68f)) {
    const bool frame = std::abs(fraction(x / 0.044f) - 0.5f) < 0.08f;
    colour = frame ? iron : mix(rgb(0xffa030), white, glow(length(x, p.y - lamp_y), 0.05f));
    if (p.y < 0.555f) colour = rounded(red, x / 0.07f);
  }
  const float dome = 0.09f * std::sqrt(saturate((0.765f - p.y) / 0.09f));
  if (in_box(x, p.y, dome, 0.675f, 0.765f)) colour = rounded(red, x / dome);
  const bool rail = std::abs(fraction(x / 0.027f + 0.5f) - 0.5f) < 0.1f || p.y > 0.562f;
  const bool railing = rail && in_box(x, p.y, 0.138f, 0.5f, 0.569f);
  const bool deck = in_box(x, p.y, smaller(0.145f, p.y - 0.36f), 0.47f, 0.512f);
  const bool spire = in_box(x, p.y, 0.004f, 0.76f, 0.84f) || length(x, p.y - 0.778f) < 0.013f;
  return railing || deck || spire ? iron : colour;
}

Colour add_cottage(Colour colour, Point p) {
  const float x = p.x + 0.37f;
  if (in_box(x - 0.08f, p.y, 0.016f, -0.1f, -0.005f)) colour = rgb(0x502438);
  if (in_box(x, p.y, 0.17f, -0.36f, -0.15f)) {
    colour = rounded(white, x * 3) * ease(-0.09f, -0.2f, p.y);
    const float pane = std::abs(fraction(x / 0.1f + 0.5f) - 0.5f);
    if (pane < 0.22f && in_box(x, p.y, 0.14f, -0.24f, -0.185f)) {
      colour = pane < 0.03f || std::abs(p.y + 0.21f) < 0.003f ? iron : rgb(0xffc040);
    }
  }
  if (in_box(x, p.y, 0.195f - 0.6f * (p.y + 0.155f), -0.155f, -0.055f)) {
    colour = rounded(red, x * 3) * (0.68f + 0.2f * fraction(p.y * 55));
  }
  return colour;
}

Colour add_rocks(Colour colour, Point p) {
  if (p.y > -0.18f || p.x > 0.5f) return colour;
  const float crags = rough_noise(p.x * 9, p.y * 11, 4);
  const float top = -0.27f - 0.27f * ease(-0.35f, 0.45f, p.x) - 0.11f * ease(-0.85f, -1.5f, p.x);
  if (p.y > top + 0.15f * (crags - 0.5f)) return colour;
  const float facing_sun = crags - rough_noise(p.x * 9 + 0.16f, p.y * 11 + 0.12f, 4);
  const Colour lit = mix(rgb(0x34407c), rgb(0xd8684c), ease(-1.4f, 0.1f, p.x));
  return mix(rgb(0x0c0e26), lit, ease(-0.02f, 0.14f, facing_sun) * ease(-0.52f, -0.3f, p.y));
}

Colour add_boat(Colour colour, Point p) {
  const float x = p.x - 1.17f;
  const float y = p.y - shore;
  const float belly = std::sqrt(saturate(1 - y / 0.3f));
  if (y > 0.04f && x > 0.005f && x < 0.13f * belly - 0.02f) colour = red * (0.55f + 3 * x);
  if (y > 0.035f && x < -0.008f && x > 0.45f * (y - 0.26f)) colour = rgb(0x4c2058);
  const bool hull = in_box(x, y, 0.09f + 1.3f * y, -0.01f, 0.024f);
  return hull || in_box(x, y, 0.003f, 0, 0.31f) ? iron : colour;
}

Colour add_light(Colour colour, Point p) {
  const float x = p.x - tower_x;
  const float y = p.y - lamp_y;
  const float off_axis = std::abs(y + 0.02f * x) / (0.03f + 0.115f * std::abs(x));
  if (off_axis < 1.1f) {
    const float mist = 0.75f + 0.5f * rough_noise(p.x * 2.5f, p.y * 7, 3);
    const float strength = x > 0 ? 0.9f * glow(x, 1.1f) : 0.7f * glow(x, 0.25f);
    const float beam = ease(1.1f, 0.45f, off_axis) * ease(0.05f, 0.09f, std::abs(x));
    colour = mix(colour, lamplight, saturate(beam * mist * strength));
  }
  return colour + lamplight * (0.7f * glow(length(x, y), 0.06f));
}

Colour add_island(Colour colour, Point p) {
  return add_light(add_boat(add_rocks(add_tower(add_cottage(colour, p), p), p), p), p);
}

// The sea mirrors what is above it, displaced by waves that shrink with distance. It squeezes the
// reflection, so that most of the tower fits in the picture.
Colour sea(Point p) {
  const float below = horizon - p.y;
  const float distance = 1 / (below + 0.13f);
  const float wave = rough_noise(p.x * distance * 2.6f, distance * 17, 3) - 0.5f;
  const float sway =
      (noise(p.x * distance * 1.5f + 40, distance * 26) - 0.5f) * (0.02f + 0.2f * below);
  Colour mirrored = sky({p.x + sway, horizon + below * (1.5f + 3 * wave), p.pixel});
  if (p.y < shore) {
    const float y = shore + (shore - p.y) * (1.5f + 0.5f * wave);
    mirrored = add_island(mirrored, {p.x + sway, y, p.pixel});
  }
  const float glitter = glow(p.x - 0.85f, 0.07f + 0.25f * below) * ease(0.03f, -0.22f, wave);
  const Colour water = mix(rgb(0x0a2c80), rgb(0x04123e), ease(0, 0.7f, below));
  const Colour colour = mix(water, mirrored, saturate(0.72f - 0.3f * below - 0.8f * wave));
  return mix(colour, rgb(0xffcc70), glitter * ease(0.9f, 0, below));
}

}  // namespace

Colour lighthouse(Point p) {
  const Colour background = p.y > horizon ? sky(p) : sea(p);
  return p.y > shore ? add_island(background, p) : background;
}

}  // namespace img::paint
