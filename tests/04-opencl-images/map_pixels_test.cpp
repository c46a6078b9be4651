#include <cmath>
#include <harness/picture.hpp>

#include "images.hpp"
#include "rectangles.hpp"

namespace exercise {
std::size_t count_transparent(cl_command_queue queue, cl_mem image, Rectangle part);
void paint_stencil(cl_command_queue queue, cl_mem image, Rectangle part,
                   const std::uint8_t* stencil, const std::uint8_t* colour);
}  // namespace exercise

using namespace harness;

namespace {

// The answer's one map of `part`.
ocl_recorder::Call require_map_of(const Rectangle& part) {
  require_call("clEnqueueMapImage", "This exercise reaches the pixels by mapping them.");
  const auto maps = ocl_recorder::answer_calls("clEnqueueMapImage");
  require_equal(maps.size(), std::size_t{1}, "The number of maps", "One covers all of `part`.");
  require_equal(fmt::format("{}x{} pixels", maps[0].region[0], maps[0].region[1]),
                fmt::format("{}x{} pixels", part.width, part.height), "The mapped region",
                "Whatever is mapped may have to be copied, so map only `part`.");
  return maps[0];
}

// Empty when the recorder has a better explanation.
std::string pitch_advice(const ocl_recorder::Call& map) {
  if (!ocl_recorder::findings(true).empty()) return "";
  return fmt::format(
      "The mapped rows hold {} bytes and are {} apart. Are you stepping by the row pitch that the "
      "map returned, from a pointer that is already at the corner of `part`?",
      4 * map.region[0], map.host_row_pitch_bytes);
}

void count(const Rectangle& part) {
  const ocl::Session session = ocl::open_session();
  auto input = test_image(typical_size, 4);
  for (std::size_t i = 3; i < input.samples.size(); i += 4) {
    if (random_int(0, 2) != 0) input.samples[i] = 0;
  }
  const img::Image8 inside = cropped(input, part);
  std::size_t expected = 0;
  for (std::size_t i = 3; i < inside.samples.size(); i += 4) expected += inside.samples[i] == 0;

  const ocl::Mem image = upload_image(session, input);
  const std::size_t actual = exercise::count_transparent(session.queue.get(), image.get(), part);
  const auto map = require_map_of(part);
  require(map.map_flags == CL_MAP_READ,
          "Counting needs CL_MAP_READ alone. A region mapped for writing may be copied back.");
  require_equal(actual, expected, "The count", pitch_advice(map));
}

void paint(const Rectangle& part) {
  const ocl::Session session = ocl::open_session();
  const auto input = test_image(typical_size, 4);
  const auto colour = test_image({1, 1}, 4);
  img::Image8 stencil(part.width, part.height, 1);
  img::Image8 expected = input;
  for (int y = 0; y < stencil.height; ++y) {
    for (int x = 0; x < stencil.width; ++x) {
      if ((x / 3 + y / 2) % 2 != 0) continue;
      stencil.at(x, y) = random_int(1, 255);
      std::memcpy(&expected.at(part.left + x, part.top + y), colour.data(), 4);
    }
  }

  const ocl::Mem image = upload_image(session, input);
  exercise::paint_stencil(session.queue.get(), image.get(), part, stencil.data(), colour.data());
  const auto map = require_map_of(part);
  const img::Image8 actual = download_image(session, image.get());
  const std::string cause = map.map_flags & CL_MAP_WRITE_INVALIDATE_REGION
                                ? "CL_MAP_WRITE_INVALIDATE_REGION promises that you will overwrite "
                                  "every pixel, and a stencil leaves some as they were."
                                : pitch_advice(map);
  require_image_because(actual == input ? "" : cause, actual, expected, input);
}

}  // namespace

TEST_CASE("counting") { for_each_rectangle(count); }

TEST_CASE("painting") { for_each_rectangle(paint); }

// With CL_MEM_USE_HOST_PTR a map points into the whole picture, so `part` has real neighbours.
TEST_CASE("the pixels beside the mapped part") {
  constexpr Rectangle part{3, 5, 12, 17};
  constexpr cl_mem_flags flags = CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR;
  const img::Image8 clear(typical_size.width, typical_size.height, 4);
  const std::string advice = "Do the loops stop before part.width and part.height?";
  trial("counting", [&] {
    HostImage pixels(clear);
    const ocl::Session session = ocl::open_session();
    const ocl::Mem image = image_from(session, flags, typical_size, pixels.data());
    const std::size_t actual = exercise::count_transparent(session.queue.get(), image.get(), part);
    CL_CHECK(clFinish(session.queue.get()));
    require_equal(actual, part.width * part.height, "The count in a wholly transparent picture",
                  advice);
  });
  trial("painting", [&] {
    HostImage pixels(clear);
    const ocl::Session session = ocl::open_session();
    const ocl::Mem image = image_from(session, flags, typical_size, pixels.data());
    const std::vector<std::uint8_t> ones(clear.samples.size(), 1);  // the stencil, and the colour
    exercise::paint_stencil(session.queue.get(), image.get(), part, ones.data(), ones.data());
    CL_CHECK(clFinish(session.queue.get()));
    require(pasted(pixels.image(), cropped(clear, part), part.left, part.top) == clear,
            "A pixel outside `part` was painted. " + advice);
  });
}

TEST_CASE("a map that fails, and returns a null pointer") {
  constexpr Rectangle part{3, 5, 12, 17};
  trial("counting", [&] { require_failure_thrown("clEnqueueMapImage", [&] { count(part); }); });
  trial("painting", [&] { require_failure_thrown("clEnqueueMapImage", [&] { paint(part); }); });
}

PICTURE_OF_PASS {
  const ocl::Session session = ocl::open_session();
  const img::Image8 before = scene(Scene::balloons, 4);
  constexpr Rectangle part{150, 60, 111, 111};
  img::Image8 rings(part.width, part.height, 1);
  for (int y = 0; y < rings.height; ++y) {
    for (int x = 0; x < rings.width; ++x) {
      const int ring = static_cast<int>(std::hypot(x - 55, y - 55) / 8);
      rings.at(x, y) = ring < 7 && ring % 2 == 0;
    }
  }
  const std::uint8_t yellow[] = {255, 230, 0, 255};
  const ocl::Mem image = upload_image(session, before);
  exercise::paint_stencil(session.queue.get(), image.get(), part, rings.data(), yellow);
  show("before", before);
  show("after painting through a stencil of rings", download_image(session, image.get()));
}
