#include <dyncl.hpp>
#include <harness/picture.hpp>
#include <harness/work_items.hpp>

#include "libraries.hpp"

namespace exercise {
void swap_through_table(const std::string& loader_file, std::uint8_t* rgb, std::size_t pitch_bytes,
                        std::size_t width, std::size_t height);
}

using namespace harness;

namespace {

void swap_on_device(Size size, const char* loader_file = loader_name) {
  const auto input = test_image(size, 3);
  HostImage rgb(input, 5);
  exercise::swap_through_table(loader_file, rgb.data(), rgb.pitch_bytes(), size.width, size.height);
  require_image(rgb.image(), red_and_blue_swapped(input), input);
}

}  // namespace

TEST_CASE("the swap, with OpenCL not linked") {
  trial("", [] { require_opencl_not_linked(exercise::swap_through_table); });
  for_each_size([](Size size) { swap_on_device(size); });
}

TEST_CASE("the kernel does the work") {
  require_kernel_does_the_work([] { swap_on_device(typical_size); });
  require_many_work_items([](Size size) { swap_on_device(size); });
}

TEST_CASE("no loader") {
  trial("", [] {
    require_throws<dyncl::LoadError>(
        [] { swap_on_device(typical_size, absent_name); },
        "`loader_file` does not exist, so a LoadError should come out.");
  });
}

TEST_CASE("nothing leaks, whichever call fails") {
  require_every_failure_thrown([] { swap_on_device(typical_size); });
}

PICTURE_OF_PASS {
  const img::Image8 before = scene(Scene::balloons, 3);
  HostImage rgb(before, 5);
  exercise::swap_through_table(loader_name, rgb.data(), rgb.pitch_bytes(), before.width,
                               before.height);
  show("before", before);
  show("after", rgb.image());
}
