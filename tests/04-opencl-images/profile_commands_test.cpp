#include <algorithm>
#include <cmath>
#include <harness/opencl.hpp>
#include <ocl/program.hpp>

namespace exercise {
ocl::Queue make_timing_queue(cl_context context, cl_device_id device);
double duration_ms(cl_event event);
double fastest_launch_ms(cl_command_queue queue, cl_kernel kernel, std::size_t work_items,
                         int runs);
}  // namespace exercise

using namespace harness;

namespace {

constexpr const char* source = R"(
__kernel void count_up(__global uint* counts) { ++counts[get_global_id(0)]; })";
const std::size_t work_items = drawn_int("work-items", 50021, 50999);

// A kernel that is ready to launch on a profiling queue.
struct Workload {
  Workload() {
    cl_int status = CL_SUCCESS;
    std::vector<cl_uint> zeros(work_items);
    counts.reset(clCreateBuffer(session.context.get(), CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                sizeof(cl_uint) * work_items, zeros.data(), &status));
    CL_CHECK(status);
    ocl::set_args(kernel.get(), counts);
  }

  ocl::Session session = ocl::open_session(CL_QUEUE_PROFILING_ENABLE);
  ocl::Program program = ocl::build_program(session.context.get(), session.device, source);
  ocl::Kernel kernel = ocl::create_kernel(program.get(), "count_up");
  ocl::Mem counts;
};

// Within a nanosecond, or the rounding of a float.
bool same_ms(double a, double b) { return std::abs(a - b) <= 0.9e-6 + 1e-6 * b; }

double between_ms(cl_event event, cl_profiling_info from, cl_profiling_info to) {
  cl_ulong from_ns = 0;
  cl_ulong to_ns = 0;
  CL_CHECK(clGetEventProfilingInfo(event, from, sizeof from_ns, &from_ns, nullptr));
  CL_CHECK(clGetEventProfilingInfo(event, to, sizeof to_ns, &to_ns, nullptr));
  return static_cast<double>(to_ns - from_ns) / 1e6;
}

std::string duration_advice(cl_event event, double actual_ms, double expected_ms) {
  for (const cl_profiling_info from : {CL_PROFILING_COMMAND_QUEUED, CL_PROFILING_COMMAND_SUBMIT}) {
    if (same_ms(actual_ms, between_ms(event, from, CL_PROFILING_COMMAND_END))) {
      return "That includes the time that the command spent waiting for its turn.";
    }
  }
  if (actual_ms == std::floor(expected_ms)) return "Did a division of integers lose the fraction?";
  return "The times are in nanoseconds, and a millisecond is a million of those. Subtract them "
         "while they are still cl_ulong.";
}

// From the times that the answer asked about.
double recorded_ms(cl_event event) {
  for (const auto& call : ocl_recorder::answer_calls("clGetEventProfilingInfo")) {
    if (call.event == event) return static_cast<double>(call.end_ns - call.start_ns) / 1e6;
  }
  fail(
      "A launch was not timed by its event. A clock on the host also counts the way there and "
      "back.");
}

}  // namespace

TEST_CASE("a queue that keeps times") {
  trial("", [] {
    const ocl::Session session = ocl::open_session();
    const ocl::Queue queue = exercise::make_timing_queue(session.context.get(), session.device);
    cl_command_queue_properties properties = 0;
    CL_CHECK(clGetCommandQueueInfo(queue.get(), CL_QUEUE_PROPERTIES, sizeof properties, &properties,
                                   nullptr));
    require(properties & CL_QUEUE_PROFILING_ENABLE,
            "This queue's events have no times: asking would give CL_PROFILING_INFO_NOT_AVAILABLE. "
            "Profiling is chosen when a queue is made.");
    require(!(properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE), "The queue is not in order.");
  });
  require_every_failure_thrown([] {
    const ocl::Session session = ocl::open_session();
    exercise::make_timing_queue(session.context.get(), session.device);
  });
}

TEST_CASE("the duration of a command that has only just been enqueued") {
  trial("", [] {
    const Workload work;
    cl_event event = nullptr;
    CL_CHECK(clEnqueueNDRangeKernel(work.session.queue.get(), work.kernel.get(), 1, nullptr,
                                    &work_items, nullptr, 0, nullptr, &event));
    const ocl::Event launch(event);
    const double actual_ms = exercise::duration_ms(event);
    require_call("clGetEventProfilingInfo", "It reads the times that the device noted.");
    CL_CHECK(clWaitForEvents(1, &event));
    const double expected_ms =
        between_ms(event, CL_PROFILING_COMMAND_START, CL_PROFILING_COMMAND_END);
    require(same_ms(actual_ms, expected_ms),
            fmt::format("The duration is {:.6f} ms, and should be {:.6f}. {}", actual_ms,
                        expected_ms, duration_advice(event, actual_ms, expected_ms)));
  });
}

TEST_CASE("the fastest of several launches") {
  for (const std::size_t runs : {1, 7, drawn_int("runs", 2, 6)}) {
    trial(fmt::format("runs = {}", runs), [&] {
      const Workload work;
      const double actual_ms = exercise::fastest_launch_ms(work.session.queue.get(),
                                                           work.kernel.get(), work_items, runs);
      const auto launches = ocl_recorder::answer_calls("clEnqueueNDRangeKernel");
      require_equal(launches.size(), runs, "The number of launches");
      std::vector<double> durations_ms;
      for (const auto& launch : launches) {
        require(launch.global_size == std::vector{work_items},
                "Each launch should have one dimension, of `work_items`.");
        durations_ms.push_back(recorded_ms(launch.event));
      }
      const double expected_ms = *std::min_element(durations_ms.begin(), durations_ms.end());
      require(same_ms(actual_ms, expected_ms),
              fmt::format("The result is {:.6f} ms, and the fastest launch took {:.6f}.", actual_ms,
                          expected_ms));
    });
  }
}
