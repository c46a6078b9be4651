// Makes an answer's OpenCL calls fail, to see that it notices.
#include <algorithm>
#include <harness/opencl.hpp>
#include <map>

namespace harness {
namespace {

// Looking for a device may pass over a failure, and a release has nobody to tell.
bool has_to_succeed(const ocl_recorder::Call& call) {
  return call.from_answer && call.name != "clGetDeviceIDs" && call.name.rfind("clRelease", 0) != 0;
}

}  // namespace

void require_failure_thrown(const std::string& function, const std::function<void()>& call,
                            int nth) {
  ocl_recorder::fail_call(function, nth, CL_OUT_OF_HOST_MEMORY);
  const std::string complaint =
      fmt::format("{} failed, and its status never reached CL_CHECK.", function);
  const std::string message = require_throws<ocl::Error>(
      [&] {
        try {
          call();
        } catch (const Failure&) {  // the answer returned, and `call` found its result wrong
          fail(complaint);
        }
      },
      complaint);
  require(message.find("CL_OUT_OF_HOST_MEMORY") != std::string::npos,
          fmt::format("A later error was thrown, and not the first. Is the status checked straight "
                      "after {}?",
                      function));
}

void require_every_failure_thrown(const std::function<void()>& call) {
  std::vector<ocl_recorder::Call> calls;
  trial("when nothing fails", [&] {
    call();
    calls = ocl_recorder::calls();
    require(std::any_of(calls.begin(), calls.end(), has_to_succeed), "No OpenCL call was made.");
  });
  std::map<std::string, int> seen;
  bool is_idle = true;
  for (const ocl_recorder::Call& made : calls) {
    if (!has_to_succeed(made)) continue;
    const int nth = ++seen[made.name];
    const bool is_finish = made.name == "clFinish";
    if (is_finish && is_idle) continue;  // a destructor's precaution, which cannot throw
    if (is_finish || made.name.rfind("clEnqueue", 0) == 0) is_idle = is_finish || made.blocking;
    trial(fmt::format("when call {} of {} fails", nth, made.name),
          [&] { require_failure_thrown(made.name, call, nth); });
  }
}

}  // namespace harness
