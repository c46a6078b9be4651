#include <algorithm>
#include <cstring>
#include <harness/opencl.hpp>
#include <harness/picture.hpp>
#include <ocl/program.hpp>
#include <set>
#include <stdexcept>

namespace exercise {
void filter_video(cl_command_queue queue, cl_kernel kernel, cl_mem buffer, std::size_t frame_bytes,
                  int frame_count, const std::function<void(std::uint8_t*)>& capture,
                  const std::function<void(const std::uint8_t*)>& show);
}

using namespace harness;

namespace {

constexpr const char* source = R"(
__kernel void invert(__global uchar* bytes) { bytes[get_global_id(0)] ^= 255; })";

img::Image8 inverted(img::Image8 image) {
  for (std::uint8_t& sample : image.samples) sample = 255 - sample;
  return image;
}

// The latest launch must be on its way to the device, with nobody waiting for it.
void require_device_busy() {
  const auto calls = ocl_recorder::calls();
  const auto latest = std::find_if(calls.rbegin(), calls.rend(), [](const auto& call) {
    return call.name == "clEnqueueNDRangeKernel";
  });
  require(latest != calls.rend(), "The second frame was captured before any kernel was enqueued.");

  std::set<cl_event> not_before_launch;
  bool flushed = false;
  for (auto call = std::prev(latest.base()); call != calls.end(); ++call) {
    if (call->queue != nullptr) not_before_launch.insert(call->event);
    const bool waits_for_events = call->name == "clWaitForEvents";
    const bool covers_launch =
        std::any_of(call->wait_list.begin(), call->wait_list.end(),
                    [&](cl_event event) { return not_before_launch.count(event) > 0; });
    require(
        !call->blocking && call->name != "clFinish" && !(waits_for_events && covers_launch),
        fmt::format("{} waited for the kernel before the next frame was captured, so the camera "
                    "and the device take turns. Capture first, and wait afterwards.",
                    call->name));
    flushed |= waits_for_events || call->name == "clFlush";
  }
  require(flushed,
          "The next frame was captured while the kernel may still have been sitting in the queue. "
          "clFlush sends it on its way.");
}

// `while_capturing` is called for every frame but the first.
std::vector<img::Image8> filtered(const std::vector<img::Image8>& frames,
                                  const std::function<void()>& while_capturing) {
  const int frame_count = static_cast<int>(frames.size());
  const ocl::Session session = ocl::open_session();
  const ocl::Program program = ocl::build_program(session.context.get(), session.device, source);
  const ocl::Kernel kernel = ocl::create_kernel(program.get(), "invert");
  const std::size_t frame_bytes = frames[0].size_bytes();
  cl_int status = CL_SUCCESS;
  const ocl::Mem buffer(
      clCreateBuffer(session.context.get(), CL_MEM_READ_WRITE, frame_bytes, nullptr, &status));
  CL_CHECK(status);
  ocl::set_args(kernel.get(), buffer);

  int captured = 0;
  std::vector<img::Image8> shown;
  const auto capture = [&](std::uint8_t* bytes) {
    require(captured < frame_count, "More frames were captured than the video has.");
    if (captured > 0) while_capturing();
    std::memcpy(bytes, frames[captured++].data(), frame_bytes);
  };
  const auto show = [&](const std::uint8_t* bytes) {
    std::memcpy(shown.emplace_back(frames[0]).data(), bytes, frame_bytes);
  };
  exercise::filter_video(session.queue.get(), kernel.get(), buffer.get(), frame_bytes, frame_count,
                         capture, show);
  return shown;
}

void play(
    int frame_count, const std::function<void()>& while_capturing = [] {},
    Size size = typical_size) {
  std::vector<img::Image8> frames(frame_count);
  for (img::Image8& frame : frames) frame = test_image(size, 3);
  const std::vector<img::Image8> shown = filtered(frames, while_capturing);
  require_equal(shown.size(), frames.size(), "The number of frames shown");
  img::Image8 stale(size.width, size.height, 3);
  for (int i = 0; i < frame_count; ++i) {
    require(shown[i] != stale,
            fmt::format("Frame {} was shown before its download had arrived. What waits for it? "
                        "clFlush does not.",
                        i));
    CompareOptions options;
    options.what = fmt::format("frame {}", i);
    require_image(shown[i], inverted(frames[i]), frames[i], options);
    stale = shown[i];
  }
}

}  // namespace

TEST_CASE("one frame") {
  trial("", [] { play(1); });
}

TEST_CASE("several frames") {
  trial("", [] { play(5); });
  const int frames = drawn_int("frames", 6, 9);
  const Size size = drawn_size();
  trial(fmt::format("{} of {}x{} pixels", frames, size.width, size.height), [&] {
    play(
        frames, [] {}, size);
  });
}

TEST_CASE("the camera and the device work at the same time") {
  trial("", [] { play(4, require_device_busy); });
}

TEST_CASE("the kernel does the work") {
  require_kernel_does_the_work([] { play(2); });
}

TEST_CASE("the camera throws") {
  trial("", [] {
    require_throws([] { play(2, [] { throw std::runtime_error("the camera was unplugged"); }); },
                   "The exception from `capture` never reached the caller.");
    require(ocl_recorder::findings(true).empty(),
            "The exception from `capture` left something undone. On that way out too, wait for the "
            "transfers before their vectors go, and release every event.");
  });
}

PICTURE_OF_PASS {
  std::vector<img::Image8> frames;
  for (const Scene which :
       {Scene::balloons, Scene::lighthouse, Scene::marbles, Scene::stained_glass}) {
    frames.push_back(scene(which, 3, {135, 90}));
  }
  show("the frames that were captured", frames);
  show("the frames that were shown, inverted by the kernel", filtered(frames, [] {}));
}
