// A shared library through which Python uses dmem, for the manual's page on sharing memory.
#include <cstdio>
#include <dmem/dmem.hpp>

// An exception must not cross into Python, so this returns whether it succeeded.
extern "C" bool median_3x3(float* from, std::size_t from_pitch, float* to, std::size_t to_pitch,
                           int w, int h, cudaStream_t stream) try {
  dmem::median(dmem::view_of(from, from_pitch, w, h), dmem::view_of(to, to_pitch, w, h), 3,
               dmem::Border::replicate, stream);
  return true;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return false;
}

// An image that dmem owns until the program ends. It is null if there is no memory for it.
extern "C" float* kept_image(int w, int h, std::size_t* pitch) try {
  static std::vector<dmem::D_image<float>> images;
  *pitch = images.emplace_back(w, h).d_data.pitch;
  return images.back().d_data.ptr;
} catch (const std::exception&) {
  return nullptr;
}
