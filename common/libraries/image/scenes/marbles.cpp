// Glossy marbles on a chequered floor, ray traced. Light adds up linearly until the last step.
#include "scenes/paint.hpp"

namespace img::paint {
namespace {

enum class Finish { plain, swirled, mirror };

struct Marble {
  float x, z, radius;
  Finish finish;
  Colour colour;

  Vec3 centre() const { return {x, radius, z}; }
};

constexpr Colour garnet{0.85f, 0.006f, 0.01f};
constexpr Colour cobalt{0.004f, 0.06f, 0.85f};
constexpr Marble collection[] = {
    {-1.15f, 0.1f, 1, Finish::swirled, garnet},
    {1.3f, -0.85f, 0.7f, Finish::swirled, cobalt},
    {1.15f, 2.5f, 1.15f, Finish::mirror, {0.85f, 0.87f, 0.9f}},
    {0.02f, -1.75f, 0.3f, Finish::mirror, {1, 0.62f, 0.16f}},
    {-2.1f, -1.45f, 0.33f, Finish::plain, cobalt},
    {3.4f, 1.6f, 0.45f, Finish::plain, garnet},
    {-4.3f, 5.2f, 0.6f, Finish::plain, {0.01f, 0.45f, 0.2f}},
};

constexpr Vec3 to_lamp{-0.58f, 0.7f, -0.4167f};
constexpr Colour key_light{1.3f, 1.17f, 0.98f};
constexpr Colour skylight{0.16f, 0.22f, 0.36f};
constexpr float nowhere = 1e9f;

struct Ray {
  Vec3 from, direction;
  float travelled;  // before `from`: tells how wide the pixel has spread
};

Colour surroundings(Vec3 direction) {
  const Colour air = gradient({{0.95f, 0.66f, 0.46f},
                               {0.2f, 0.32f, 0.68f},
                               {0.04f, 0.13f, 0.48f},
                               {0.02f, 0.06f, 0.26f},
                               {0.01f, 0.03f, 0.14f}},
                              1.2f * saturate(direction.y) / (saturate(direction.y) + 0.3f));
  const float facing = dot(direction, to_lamp);
  return air + key_light * (22 * ease(0.975f, 0.988f, facing) + square(ease(0.6f, 1, facing)));
}

float distance_to(const Marble& marble, const Ray& ray) {
  const Vec3 to_centre = marble.centre() - ray.from;
  const float along = dot(to_centre, ray.direction);
  const float inside = square(marble.radius) - dot(to_centre, to_centre) + square(along);
  return along > 0 && inside > 0 ? along - std::sqrt(inside) : nowhere;
}

// Soft shadows without more rays: the nearer the way to the lamp passes a marble, the darker.
Colour light_at(Vec3 place, Vec3 normal, const Marble* self) {
  float direct = saturate(dot(normal, to_lamp));
  float ambient = 0.75f + 0.25f * normal.y;
  for (const Marble& marble : collection) {
    if (&marble == self) continue;
    const Vec3 to_centre = marble.centre() - place;
    const float distance_squared = dot(to_centre, to_centre);
    const float along = dot(to_centre, to_lamp);
    if (along > 0 && distance_squared - square(along) < square(marble.radius + 0.2f * along)) {
      const float miss = std::sqrt(larger(distance_squared - square(along), 0)) - marble.radius;
      direct *= ease(-0.2f, 0.2f, miss / along);
    }
    ambient *= 1 - saturate(dot(normal, to_centre) * square(marble.radius) /
                            (distance_squared * std::sqrt(distance_squared)));
  }
  const float bounced = self == nullptr ? 0 : 0.14f * (1 - normal.y);
  return key_light * (direct + bounced) + skylight * ambient;
}

// A square wave from -1 to 1, averaged over `blur`, so that far tiles fade instead of flickering.
float tile_wave(float x, float blur) {
  const auto integral = [](float t) { return std::abs(fraction(t / 2) - 0.5f); };
  return 2 * (integral(x - blur / 2) - integral(x + blur / 2)) / blur;
}

Colour floor_colour(Vec3 place, float blur) {
  const float u = 0.85f * place.x + 0.53f * place.z;
  const float v = 0.85f * place.z - 0.53f * place.x;
  const float light = 0.5f + 0.5f * tile_wave(u, blur) * tile_wave(v, blur);
  return mix(Colour{0.012f, 0.016f, 0.035f}, Colour{0.85f, 0.8f, 0.72f}, light);
}

Colour marble_colour(const Marble& marble, Vec3 normal) {
  if (marble.finish != Finish::swirled) return marble.colour;
  const float stir = rough_noise(normal.x * 1.7f + normal.z + 5, normal.y * 1.7f + marble.x, 3);
  const float band = std::abs(fraction(dot(normal, {0.7f, 0.9f, 0.3f}) + 2.2f * stir) - 0.5f);
  const float vein = ease(0.085f, 0.06f, band) + 0.7f * ease(0.02f, 0.005f, std::abs(band - 0.15f));
  return mix(marble.colour * (0.55f + band), {0.95f, 0.88f, 0.8f}, vein);
}

Colour trace(const Ray& ray, float pixel_angle, int bounces) {
  float distance = ray.direction.y < -1e-4f ? -ray.from.y / ray.direction.y : nowhere;
  const Marble* hit = nullptr;
  for (const Marble& marble : collection) {
    const float candidate = distance_to(marble, ray);
    if (candidate < distance) {
      distance = candidate;
      hit = &marble;
    }
  }
  if (distance == nowhere) return surroundings(ray.direction);

  const Vec3 place = ray.from + ray.direction * distance;
  const Vec3 normal = hit != nullptr ? (place - hit->centre()) * (1 / hit->radius) : Vec3{0, 1, 0};
  const float facing = saturate(-dot(normal, ray.direction));
  const float travelled = ray.travelled + distance;
  const Colour paint =
      hit != nullptr
          ? marble_colour(*hit, normal)
          : floor_colour(place, 0.002f + travelled * pixel_angle / larger(facing, 0.01f));
  Colour colour = paint * light_at(place, normal, hit);
  if (bounces > 0) {
    const Ray onward{place, ray.direction + normal * (2 * facing), travelled};
    const Colour reflected = trace(onward, pixel_angle, bounces - 1);
    const float gloss =
        (hit != nullptr ? 0.03f : 0.07f) + 0.7f * square(square(1 - facing)) * (1 - facing);
    const bool mirror = hit != nullptr && hit->finish == Finish::mirror;
    colour = mirror ? reflected * paint : mix(colour, reflected, gloss);
  }
  return mix(surroundings({0, 0, 1}), colour, glow(square(distance), 900));
}

}  // namespace

Colour marbles(Point p) {
  constexpr float focal_length = 3.3f;
  constexpr Vec3 eye{0, 2, -7};
  constexpr Vec3 forward{0, -0.196f, 0.981f};
  constexpr Vec3 up{0, 0.981f, 0.196f};
  const Vec3 direction = unit(forward * focal_length + Vec3{p.x, 0, 0} + up * p.y);
  const Colour light = trace({eye, direction, 0}, p.pixel / focal_length, 2);
  return {std::sqrt(light.x), std::sqrt(light.y), std::sqrt(light.z)};
}

}  // namespace img::paint
