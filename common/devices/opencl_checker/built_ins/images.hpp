// The image functions. They hand the work to the checker, which knows the image.
#pragma once

#include "vectors.hpp"

namespace opencl {

// A pointer to one of these holds the number of the kernel's argument, or a sampler's bits.
template <int Dimensions>
struct Image;
struct Sampler;

template <typename T>
constexpr Samples samples_of = is_real<T>     ? Samples::floats
                               : is_signed<T> ? Samples::signed_integers
                                              : Samples::unsigned_integers;

template <typename T, int Dimensions, typename At>
Vector<uint, 4> serve_pixel(Service service, Image<Dimensions>* image, At at,
                            Vector<uint, 4> rest) {
  const auto part = [=](int i) { return i < lanes_of<At> ? as<uint>(lane(at, i)) : 0; };
  const Coordinates kind = is_real<LaneOf<At>> ? Coordinates::floats : Coordinates::integers;
  return serve(service, ulong(image), ulong(samples_of<T>), ulong(kind), part(0), part(1), part(2),
               rest.x, rest.y, rest.z, rest.w);
}

template <typename T, int Dimensions, typename At>
Vector<T, 4> read_image(Image<Dimensions>* image, Sampler* sampler, At at) {
  return as<Vector<T, 4>>(
      serve_pixel<T>(Service::read_image, image, at, Vector<uint, 4>(uint(ulong(sampler)))));
}

template <typename T, int Dimensions, typename At>
Vector<T, 4> read_image(Image<Dimensions>* image, At at) {
  return read_image<T>(image, reinterpret_cast<Sampler*>(nearest_filter), at);
}

template <typename T, int Dimensions, typename At>
void write_image(Image<Dimensions>* image, At at, Vector<T, 4> colour) {
  serve_pixel<T>(Service::write_image, image, at, as<Vector<uint, 4>>(colour));
}

inline Vector<int, 4> facts_of(void* image) {
  return as<Vector<int, 4>>(serve(Service::image_facts, ulong(image)));
}

inline int get_image_width(void* image) { return facts_of(image).x; }
inline int get_image_height(void* image) { return facts_of(image).y; }
inline int get_image_depth(void* image) { return facts_of(image).z; }
inline ulong get_image_array_size(void* image) { return facts_of(image).z; }
inline int get_image_channel_order(void* image) { return facts_of(image).w >> 16; }
inline int get_image_channel_data_type(void* image) { return facts_of(image).w & 0xFFFF; }
inline Vector<int, 2> get_image_dim(Image<2>* image) { return facts_of(image).xy; }
inline Vector<int, 4> get_image_dim(Image<3>* image) {
  const Vector<int, 4> facts = facts_of(image);
  return {facts.x, facts.y, facts.z, 0};
}

}  // namespace opencl

// clang calls this where the source has a sampler's constants.
extern "C" inline __attribute__((used)) auto __translate_sampler_initializer(int bits) {
  return reinterpret_cast<__attribute__((address_space(4))) opencl::Sampler*>(opencl::ulong(bits));
}
