// How the tests look at an image from inside a kernel. Each function waits for the device.
#pragma once

#include <dmem/d_data.hpp>
#include <type_traits>
#include <vector>

struct Place {
  float x;
  float y;
  int c;
};

template <typename T>
using Texel = std::conditional_t<sizeof(T) <= 2, float, T>;

template <typename T>
std::vector<Texel<T>> tex_at(dmem::D_data<T> image, const std::vector<Place>& places);

template <typename T>
T val_at(dmem::D_data<T> image, int x, int y, int c);

template <typename T>
void set_val(dmem::D_data<T> image, int x, int y, int c, T value);
