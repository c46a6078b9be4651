#include <functional>
#include <harness/opencl.hpp>
#include <harness/picture.hpp>
#include <ocl/program.hpp>
#include <set>
#include <stdexcept>

#include "buffers.hpp"

namespace exercise {
void process_frame(cl_command_queue queue, cl_kernel kernel, cl_mem buffer, std::uint8_t* frame,
                   std::size_t size_bytes, const std::function<void()>& meanwhile);
}

using namespace harness;

namespace {

struct Interruption : std::runtime_error {
  Interruption() : std::runtime_error("meanwhile was interrupted") {}
};

// A frame, and all that process_frame needs to invert it.
class Job {
 public:
  explicit Job(img::Image8 input = test_image(typical_size, 3)) : input_(std::move(input)) {}

  img::Image8 frame() const { return frame_.image(); }

  void run(const std::function<void()>& meanwhile) {
    ocl::set_args(kernel_.get(), buffer_);
    exercise::process_frame(session_.queue.get(), kernel_.get(), buffer_.get(), frame_.data(),
                            input_.size_bytes(), meanwhile);
  }

  void require_result() const {
    img::Image8 expected = input_;
    for (std::uint8_t& sample : expected.samples) sample = 255 - sample;
    require_image(frame_.image(), expected, input_);
  }

 private:
  ocl::Session session_ = ocl::open_session();
  ocl::Program program_ = ocl::build_program(
      session_.context.get(), session_.device,
      "__kernel void invert(__global uchar* bytes) { bytes[get_global_id(0)] ^= 255; }");
  ocl::Kernel kernel_ = ocl::create_kernel(program_.get(), "invert");
  img::Image8 input_;
  ocl::Mem buffer_ =
      buffer_holding(session_, poisoned_image<std::uint8_t>({input_.width, input_.height}, 3));
  HostImage<std::uint8_t> frame_{input_};
};

// Judges the calls that came before `meanwhile`.
void require_device_at_work(const std::vector<ocl_recorder::Call>& calls) {
  std::set<std::string> enqueued;
  bool flushed = false;
  for (const ocl_recorder::Call& call : calls) {
    if (!call.from_answer || call.status != CL_SUCCESS) continue;
    require(!call.blocking && call.name != "clFinish" && call.name != "clWaitForEvents",
            fmt::format("{}{} made the host wait before meanwhile was called, so the two did not "
                        "work side by side.",
                        call.name, call.blocking ? " with CL_TRUE" : ""));
    if (call.name.rfind("clEnqueue", 0) == 0) {
      enqueued.insert(call.name);
      flushed = false;
    }
    flushed |= call.name == "clFlush";
  }
  for (const char* name :
       {"clEnqueueWriteBuffer", "clEnqueueNDRangeKernel", "clEnqueueReadBuffer"}) {
    require(enqueued.count(name) > 0, fmt::format("{} should come before meanwhile.", name));
  }
  require(flushed,
          "When meanwhile was called, the queue had not been flushed since its last command. A "
          "driver may sit on such a command, and the device stays idle.");
}

}  // namespace

TEST_CASE("the result has arrived on return") {
  require_kernel_does_the_work([] {
    Job job;
    job.run([] {});
    job.require_result();
  });
  const Size drawn = drawn_size();
  trial(fmt::format("{}x{} pixels", drawn.width, drawn.height), [&] {
    Job job(test_image(drawn, 3));
    job.run([] {});
    job.require_result();
  });
}

TEST_CASE("the device works while the host does") {
  trial("", [] {
    Job job;
    int times_called = 0;
    std::vector<ocl_recorder::Call> earlier;
    job.run([&] {
      ++times_called;
      earlier = ocl_recorder::calls();
    });
    require_equal(times_called, 1, "The number of calls of meanwhile");
    require_device_at_work(earlier);
  });
}

TEST_CASE("meanwhile throws") {
  trial("", [] {
    Job job;
    require_throws<Interruption>([&] { job.run([] { throw Interruption(); }); },
                                 "The exception from meanwhile should reach the caller as it is.");
    try {
      job.require_result();
    } catch (const Failure&) {
      fail(
          "The exception from meanwhile skipped the wait, so OpenCL had not finished with `frame` "
          "when the caller got it back. Wait on that way out too.");
    }
  });
}

PICTURE_OF_PASS {
  const img::Image8 before = scene(Scene::marbles, 3);
  Job job(before);
  job.run([] {});
  show("before", before);
  show("after, inverted by the kernel", job.frame());
}
