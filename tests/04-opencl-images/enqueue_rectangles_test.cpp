#include <harness/picture.hpp>

#include "images.hpp"
#include "rectangles.hpp"

namespace exercise {
void read_rectangle(cl_command_queue queue, cl_mem buffer, std::size_t buffer_pitch_bytes,
                    Rectangle part, std::uint8_t* host, std::size_t host_pitch_bytes);
void paste_between_buffers(cl_command_queue queue, cl_mem src, std::size_t src_pitch_bytes,
                           Rectangle part, cl_mem dst, std::size_t dst_pitch_bytes,
                           std::size_t dst_left, std::size_t dst_top);
void paste_between_images(cl_command_queue queue, cl_mem src, Rectangle part, cl_mem dst,
                          std::size_t dst_left, std::size_t dst_top);
}  // namespace exercise

using namespace harness;

namespace {

constexpr Size canvas_size{83, 50};
constexpr int dst_left = 6;
constexpr int dst_top = 9;

// A picture with padded rows in a buffer.
class PitchedBuffer {
 public:
  PitchedBuffer(const ocl::Session& session, const img::Image8& picture, std::size_t padding_bytes)
      : queue_(session.queue.get()),
        rows_(picture, padding_bytes),
        size_bytes_(rows_.pitch_bytes() * picture.height) {
    cl_int status = CL_SUCCESS;
    buffer_.reset(clCreateBuffer(session.context.get(), CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                 size_bytes_, rows_.data(), &status));
    CL_CHECK(status);
  }

  cl_mem get() const { return buffer_.get(); }
  std::size_t pitch_bytes() const { return rows_.pitch_bytes(); }

  img::Image8 download() {
    CL_CHECK(clEnqueueReadBuffer(queue_, get(), CL_TRUE, 0, size_bytes_, rows_.data(), 0, nullptr,
                                 nullptr));
    return rows_.image();
  }

 private:
  cl_command_queue queue_;
  HostImage<std::uint8_t> rows_;
  std::size_t size_bytes_;
  ocl::Mem buffer_;
};

// `first_unit` is what the region's first number counts, and `per_pixel` how many a pixel has.
void require_one_copy(const std::string& function, const Rectangle& part, const char* first_unit,
                      std::size_t per_pixel) {
  require_call(function, "It is the one command that this function needs.");
  int commands = 0;
  for (const auto& call : ocl_recorder::calls()) {
    commands += call.from_answer && call.name.rfind("clEnqueue", 0) == 0;
  }
  require_equal(commands, 1, "The number of commands", "One copies all the rows.");
  require_equal(ocl_recorder::answer_calls(function)[0].region[0], per_pixel * part.width,
                "The region's first number", fmt::format("Here it counts {}.", first_unit));
}

constexpr const char* buffer_advice =
    "Is each origin {bytes, rows, 0}, and the region {bytes, rows, 1}? Does each side have its own "
    "row pitch?";
constexpr const char* image_advice =
    "Is each origin {pixels, rows, 0}, the source's first, and the region {pixels, rows, 1}?";

}  // namespace

TEST_CASE("from a buffer to the host") {
  for_each_rectangle([](const Rectangle& part) {
    const ocl::Session session = ocl::open_session();
    const auto input = test_image(typical_size, 3);
    const PitchedBuffer buffer(session, input, 9);
    HostImage host(poisoned_image<std::uint8_t>(size_of(part), 3), 5);
    exercise::read_rectangle(session.queue.get(), buffer.get(), buffer.pitch_bytes(), part,
                             host.data(), host.pitch_bytes());
    require_one_copy("clEnqueueReadBufferRect", part, "bytes", 3);
    const img::Image8 actual = host.image();
    require(actual != poisoned_image<std::uint8_t>(size_of(part), 3),
            "Nothing had arrived when read_rectangle returned.");
    require_image_because(buffer_advice, actual, cropped(input, part));
  });
}

TEST_CASE("between two buffers") {
  for_each_rectangle([](const Rectangle& part) {
    const ocl::Session session = ocl::open_session();
    const auto input = test_image(typical_size, 3);
    const auto canvas = test_image(canvas_size, 3);
    const PitchedBuffer src(session, input, 9);
    PitchedBuffer dst(session, canvas, 7);
    exercise::paste_between_buffers(session.queue.get(), src.get(), src.pitch_bytes(), part,
                                    dst.get(), dst.pitch_bytes(), dst_left, dst_top);
    require_one_copy("clEnqueueCopyBufferRect", part, "bytes", 3);
    require_image_because(buffer_advice, dst.download(),
                          pasted(canvas, cropped(input, part), dst_left, dst_top));
  });
}

TEST_CASE("between two images") {
  for_each_rectangle([](const Rectangle& part) {
    const ocl::Session session = ocl::open_session();
    const auto input = test_image(typical_size, 4);
    const auto canvas = test_image(canvas_size, 4);
    const ocl::Mem src = upload_image(session, input);
    const ocl::Mem dst = upload_image(session, canvas);
    exercise::paste_between_images(session.queue.get(), src.get(), part, dst.get(), dst_left,
                                   dst_top);
    require_one_copy("clEnqueueCopyImage", part, "pixels", 1);
    require_image_because(image_advice, download_image(session, dst.get()),
                          pasted(canvas, cropped(input, part), dst_left, dst_top));
  });
}

PICTURE_OF_PASS {
  const ocl::Session session = ocl::open_session();
  const img::Image8 source = scene(Scene::lighthouse, 4);
  const img::Image8 canvas = scene(Scene::balloons, 4);
  const ocl::Mem src = upload_image(session, source);
  const ocl::Mem dst = upload_image(session, canvas);
  exercise::paste_between_images(session.queue.get(), src.get(), {40, 12, 84, 126}, dst.get(), 178,
                                 46);
  show("the source", source);
  show("after a rectangle of it was pasted into another image", download_image(session, dst.get()));
}
