#include <harness/picture.hpp>

#include "images.hpp"

namespace exercise {
ocl::Mem image_from_rgb(const ocl::Session& session, const std::uint8_t* rgb,
                        std::size_t pitch_bytes, std::size_t width, std::size_t height);
void rgb_from_image(const ocl::Session& session, cl_mem image, std::uint8_t* rgb,
                    std::size_t pitch_bytes, std::size_t width, std::size_t height);
}  // namespace exercise

using namespace harness;

namespace {

img::Image8 without_alpha(const img::Image8& rgba) {
  img::Image8 rgb(rgba.width, rgba.height, 3);
  for (std::size_t i = 0; i < rgb.samples.size(); ++i) {
    rgb.samples[i] = rgba.samples[i / 3 * 4 + i % 3];
  }
  return rgb;
}

void require_usable(cl_mem image) {
  require(image != nullptr, "image_from_rgb returned no image.");
  require(ocl_recorder::count("clCreateImage") > 0, "The image has to come from clCreateImage.");
  const auto format = image_info<cl_image_format>(image, CL_IMAGE_FORMAT);
  require(format.image_channel_order == CL_RGBA,
          "The channel order should be red, green, blue, alpha.");
  require(format.image_channel_data_type == CL_UNORM_INT8,
          "The channel type should be the one that stores a byte and lets read_imagef see 0 to 1.");
  cl_mem_flags flags = 0;
  CL_CHECK(clGetMemObjectInfo(image, CL_MEM_FLAGS, sizeof flags, &flags, nullptr));
  require(
      !(flags & CL_MEM_WRITE_ONLY),
      "No kernel can read a CL_MEM_WRITE_ONLY image. The flags are about kernels, not the host.");
  require(!(flags & CL_MEM_USE_HOST_PTR),
          "With CL_MEM_USE_HOST_PTR the image goes on using host memory that ends with your "
          "function. Have the pixels copied.");
}

void upload(Size size, std::size_t padding_bytes) {
  const ocl::Session session = ocl::open_session();
  const auto input = test_image(size, 3);
  HostImage rgb(input, padding_bytes);
  const ocl::Mem image =
      exercise::image_from_rgb(session, rgb.data(), rgb.pitch_bytes(), size.width, size.height);
  require_usable(image.get());
  const img::Image8 rgba = download_image(session, image.get());
  require_image(without_alpha(rgba), input);
  for (std::size_t i = 3; i < rgba.samples.size(); i += 4) {
    require_equal(+rgba.samples[i], 255, "A pixel's alpha", "An alpha of 0 is transparent.");
  }
}

void download(Size size, std::size_t padding_bytes) {
  const ocl::Session session = ocl::open_session();
  const auto rgba = test_image(size, 4);
  const ocl::Mem image = upload_image(session, rgba);
  HostImage rgb(poisoned_image<std::uint8_t>(size, 3), padding_bytes);
  exercise::rgb_from_image(session, image.get(), rgb.data(), rgb.pitch_bytes(), size.width,
                           size.height);
  require_image(rgb.image(), without_alpha(rgba));
}

}  // namespace

TEST_CASE("packed rows into an image") {
  for_each_size([](Size size) { upload(size, 0); });
}

TEST_CASE("padded rows into an image") {
  trial("", [] { upload(typical_size, 13); });
}

TEST_CASE("an image into packed rows") {
  for_each_size([](Size size) { download(size, 0); });
}

TEST_CASE("an image into padded rows") {
  trial("", [] { download(typical_size, 13); });
}

TEST_CASE("an image that cannot be made") {
  trial("", [] {
    const ocl::Session session = ocl::open_session();
    const auto input = test_image(typical_size, 3);
    require_failure_thrown("clCreateImage", [&] {
      exercise::image_from_rgb(session, input.data(), input.row_bytes(), input.width, input.height);
    });
  });
}

PICTURE_OF_PASS {
  const ocl::Session session = ocl::open_session();
  const img::Image8 before = scene(Scene::stained_glass, 3);
  const ocl::Mem image = exercise::image_from_rgb(session, before.data(), before.row_bytes(),
                                                  before.width, before.height);
  HostImage rgb(poisoned_image<std::uint8_t>(scene_size, 3));
  exercise::rgb_from_image(session, image.get(), rgb.data(), rgb.pitch_bytes(), before.width,
                           before.height);
  show("before", before);
  show("after the way into an image and back", rgb.image());
}
