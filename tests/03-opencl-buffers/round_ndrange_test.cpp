#include <harness/opencl.hpp>
#include <harness/picture.hpp>
#include <harness/work_items.hpp>

#include "buffers.hpp"

namespace exercise {
void darken(cl_context context, cl_device_id device, cl_command_queue queue, cl_mem grey, int width,
            int height, std::size_t group_width, std::size_t group_height);
}

using namespace harness;

namespace {

// Returns the launch.
ocl_recorder::Call darken(Size size, Size group) {
  const ocl::Session session = ocl::open_session();
  const auto input = test_image(size, 1);
  const ocl::Mem grey = buffer_holding(session, input);
  exercise::darken(session.context.get(), session.device, session.queue.get(), grey.get(),
                   size.width, size.height, group.width, group.height);
  img::Image8 expected = input;
  for (std::uint8_t& sample : expected.samples) sample /= 2;
  require_image(contents_of(session, grey, input), expected, input);

  const auto launches = ocl_recorder::answer_calls("clEnqueueNDRangeKernel");
  require_equal(launches.size(), 1U, "The number of launches");
  const std::vector<std::size_t> asked = {static_cast<std::size_t>(group.width),
                                          static_cast<std::size_t>(group.height)};
  require(launches[0].local_size == asked,
          fmt::format("The caller asked for work-groups of {}x{}. Pass that as the local size.",
                      group.width, group.height));
  return launches[0];
}

void require_fewest_groups(Size size, Size group, Size global) {
  trial(fmt::format("{}x{} pixels in groups of {}x{}", size.width, size.height, group.width,
                    group.height),
        [&] {
          const std::vector<std::size_t> launched = darken(size, group).global_size;
          require_equal(fmt::format("{}x{}", launched[0], launched[1]),
                        fmt::format("{}x{}", global.width, global.height), "The global size",
                        "Whole work-groups lie outside the picture, with nothing to do.");
        });
}

}  // namespace

TEST_CASE("groups whose sides are not powers of two") {
  trial("60x35 pixels in groups of 12x5", [] { darken({60, 35}, {12, 5}); });
  trial("61x37 pixels in groups of 12x5", [] { darken(typical_size, {12, 5}); });
}

TEST_CASE("any picture in groups of 16x8") {
  for_each_size([](Size size) { darken(size, {16, 8}); });
}

TEST_CASE("no more groups than the picture needs") {
  require_fewest_groups({64, 32}, {16, 8}, {64, 32});
  require_fewest_groups({65, 33}, {16, 8}, {80, 40});
  require_fewest_groups({130, 9}, {7, 3}, {133, 9});
  const Size group{drawn_int("group width", 3, 15), drawn_int("group height", 2, 8)};
  const Size whole{group.width * drawn_int("across", 2, 6), group.height * drawn_int("down", 2, 6)};
  require_fewest_groups({whole.width - 2, whole.height - 1}, group, whole);
}

TEST_CASE("the kernel does the work") {
  require_kernel_does_the_work([] { darken(typical_size, {16, 8}); });
  require_many_work_items([](Size size) { darken(size, {16, 8}); });
}

PICTURE_OF_PASS {
  const ocl::Session session = ocl::open_session();
  const img::Image8 before = scene(Scene::balloons, 1);
  const ocl::Mem grey = buffer_holding(session, before);
  exercise::darken(session.context.get(), session.device, session.queue.get(), grey.get(),
                   before.width, before.height, 16, 8);
  show("before", before);
  show("after", contents_of(session, grey, before));
}
