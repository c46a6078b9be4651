#include <harness/opencl.hpp>
#include <harness/picture.hpp>
#include <harness/work_items.hpp>

#include "pixel_pointers.hpp"

namespace exercise {
void swap_in_buffer(cl_context context, cl_device_id device, cl_command_queue queue,
                    std::uint8_t* rows, std::size_t pitch_bytes, int width, int height);
}

using namespace harness;

namespace {

img::Image8 swapped(const img::Image8& input) {
  const ocl::Session session = ocl::open_session();
  HostImage rows(input, (4 - input.row_bytes() % 4) % 4);
  exercise::swap_in_buffer(session.context.get(), session.device, session.queue.get(), rows.data(),
                           rows.pitch_bytes(), input.width, input.height);
  return rows.image();
}

void swap_rows(Size size) {
  const auto input = test_image(size, 3);
  require_rgb(swapped(input), red_and_blue_swapped(input), input);
}

}  // namespace

TEST_CASE("rows that need no padding") {
  trial("60x37 pixels", [] { swap_rows({60, 37}); });
}

TEST_CASE("any size") { for_each_size(swap_rows); }

TEST_CASE("the rows go there and back, and the kernel does the work") {
  require_kernel_does_the_work([] {
    swap_rows(typical_size);
    require_call("clEnqueueWriteBuffer", "This exercise wants the upload done with it.");
    require_call("clEnqueueReadBuffer", "This exercise wants the download done with it.");
  });
  require_many_work_items(swap_rows);
}

TEST_CASE("a buffer that cannot be made") {
  trial("", [] { require_failure_thrown("clCreateBuffer", [] { swap_rows(typical_size); }); });
}

PICTURE_OF_PASS {
  const img::Image8 before = scene(Scene::marbles, 3);
  show("before", before);
  show("after", swapped(before));
}
