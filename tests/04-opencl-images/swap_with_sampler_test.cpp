#include <algorithm>
#include <harness/picture.hpp>
#include <harness/work_items.hpp>

#include "images.hpp"

namespace exercise {
void swap_with_sampler(const ocl::Session& session, const std::uint8_t* src,
                       std::size_t src_pitch_bytes, std::uint8_t* dst, std::size_t dst_pitch_bytes,
                       std::size_t width, std::size_t height);
}

using namespace harness;

namespace {

void swap_between(Size size, std::size_t src_padding_bytes, std::size_t dst_padding_bytes) {
  const ocl::Session session = ocl::open_session();
  const auto input = test_image(size, 4);
  HostImage src(input, src_padding_bytes);
  HostImage dst(poisoned_image<std::uint8_t>(size, 4), dst_padding_bytes);
  exercise::swap_with_sampler(session, src.data(), src.pitch_bytes(), dst.data(), dst.pitch_bytes(),
                              size.width, size.height);
  CompareOptions options;
  options.row_step_advice = "Does each transfer have its own host memory's row pitch?";
  std::string cause;
  for (const auto& sampler : ocl_recorder::answer_calls("clCreateSampler")) {
    if (!sampler.normalized_coords) continue;
    cause =
        "The sampler is normalised, so 1 is the far edge. For whole coordinates it has to count "
        "pixels.";
  }
  require_image_because(cause, dst.image(), red_and_blue_swapped(input), input, options);
}

bool is_new_image(cl_mem memory) {
  const auto made = ocl_recorder::answer_calls("clCreateImage");
  return std::any_of(made.begin(), made.end(), [&](auto& call) { return call.object == memory; });
}

}  // namespace

TEST_CASE("packed rows") {
  for_each_size([](Size size) { swap_between(size, 0, 0); });
}

TEST_CASE("padded rows") {
  trial("in the source", [] { swap_between(typical_size, 12, 0); });
  trial("in the destination", [] { swap_between(typical_size, 0, 20); });
}

TEST_CASE("a kernel does the work, on images") {
  require_kernel_does_the_work([] { swap_between(typical_size, 0, 0); });
  trial("", [] {
    swap_between(typical_size, 0, 0);
    for (const auto& launch : ocl_recorder::answer_calls("clEnqueueNDRangeKernel")) {
      require(std::all_of(launch.memory.begin(), launch.memory.end(), is_new_image),
              "The kernel is given a buffer, and this exercise wants images.");
    }
  });
  require_many_work_items([](Size size) { swap_between(size, 0, 0); });
}

TEST_CASE("an image or a sampler that cannot be made") {
  const auto swap = [] { swap_between(typical_size, 0, 0); };
  trial("when clCreateImage fails", [&] { require_failure_thrown("clCreateImage", swap); });
  require_sampler_is_checked(swap);
}

PICTURE_OF_PASS {
  const img::Image8 before = scene(Scene::stained_glass, 4);
  HostImage after(poisoned_image<std::uint8_t>(scene_size, 4));
  exercise::swap_with_sampler(ocl::open_session(), before.data(), before.row_bytes(), after.data(),
                              after.pitch_bytes(), before.width, before.height);
  show("before", before);
  show("after", after.image());
}
