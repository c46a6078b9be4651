#include "pictures.hpp"

namespace exercise {
void volume_forward(const float* voxels, int width, int height, int depth, cufftComplex* buffer);
void volume_inverse(cufftComplex* buffer, int width, int height, int depth, float* voxels);
}  // namespace exercise

using namespace harness;

namespace {

struct Volume {
  int width;
  int height;
  int depth;
};

constexpr Volume cube{8, 8, 8};

void for_each_volume(void (*body)(Volume)) {
  const Volume drawn{drawn_int("width", 9, 18), drawn_int("height", 5, 8),
                     drawn_int("depth", 2, 4)};
  for (const Volume volume : {Volume{19, 17, 13}, {6, 9, 14}, drawn}) {
    trial(fmt::format("{}x{}x{} voxels", volume.width, volume.height, volume.depth),
          [&] { body(volume); });
  }
}

void require_in_place([[maybe_unused]] const void* buffer) {
#ifdef WORKBOOK_CPU_DEVICE
  for (const cpu_device::Transform& transform : cpu_device::counts().transforms) {
    require(transform.input.pointer == buffer && transform.output.pointer == buffer,
            "The transform should read and write `buffer`, with no second copy of the volume.");
  }
#endif
}

SignalOptions options_for(Volume volume, const char* what) {
  const bool is_cube = volume.width == volume.height && volume.height == volume.depth;
  SignalOptions options;
  options.what = what;
  options.advice = is_cube ? "In place, each row of voxels is padded to 2 * (width / 2 + 1) floats."
                           : "A plan takes the slowest dimension first: depth, height, width. And "
                             "a row of odd width has only one float of padding.";
  return options;
}

void forward(Volume volume) {
  const Signals voxels = real_signals({volume.depth, volume.height, volume.width});
  const Signals expected = half_spectrum(voxels);
  const auto buffer = DeviceArray<cufftComplex>::poisoned(expected.values.size());
  exercise::volume_forward(elements<float>(voxels).data(), volume.width, volume.height,
                           volume.depth, buffer.data());
  pictures::require_work_is_done();
  require_signals(buffer.download(), expected, options_for(volume, "the spectrum"));
  pictures::require_transforms("cufftExecR2C", 1, "cufftPlan3d");
  require_in_place(buffer.data());
}

void inverse(Volume volume) {
  const Signals voxels = real_signals({volume.depth, volume.height, volume.width});
  const DeviceArray<cufftComplex> buffer(elements<cufftComplex>(half_spectrum(voxels)));
  HostImage<float> host(poisoned_image<float>({volume.width, volume.height * volume.depth}, 1));
  exercise::volume_inverse(buffer.data(), volume.width, volume.height, volume.depth, host.data());
  require_signals(host.image().samples, voxels, options_for(volume, "the voxels"));
  pictures::require_transforms("cufftExecC2R", 1, "cufftPlan3d");
  require_in_place(buffer.data());
}

}  // namespace

TEST_CASE("the spectrum of a cube") {
  trial("", [] { forward(cube); });
}

TEST_CASE("three different sides") { for_each_volume(forward); }

TEST_CASE("the way back") {
  trial("a cube", [] { inverse(cube); });
  for_each_volume(inverse);
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("every launch is checked, and has a sensible shape") {
  require_sound_launches([](Size size) {
    const std::size_t count = static_cast<std::size_t>(size.width) * size.height;
    constexpr int depth = 8;
    const auto buffer = DeviceArray<cufftComplex>::poisoned(count);
    HostImage<float> host(poisoned_image<float>(size, 1));
    exercise::volume_inverse(buffer.data(), size.width, size.height / depth, depth, host.data());
  });
}
#endif

PICTURE_OF_PASS {
  const Signals voxels = scene_volume(Scene::balloons);
  const Volume volume{voxels.n[2], voxels.n[1], voxels.n[0]};
  const Signals bins(Holds::half_spectrum, voxels.n);
  const auto buffer = DeviceArray<cufftComplex>::poisoned(bins.values.size());
  exercise::volume_forward(elements<float>(voxels).data(), volume.width, volume.height,
                           volume.depth, buffer.data());
  show_signals("the slices of a volume", voxels);
  show_signals("its half spectrum", buffer.download(), bins);
  std::vector<float> restored(voxels.values.size());
  exercise::volume_inverse(buffer.data(), volume.width, volume.height, volume.depth,
                           restored.data());
  show_signals("the way back", restored, voxels);
}
