// Controls the recorder: a libOpenCL.so.1 that stands between a program and the real loader, notes
// every call, and finds mistakes that drivers forgive.
//
// "The answer" is the module given to sys::set_user_module. The rest of the process is "the test".
// Functions that take the name of an OpenCL function throw std::invalid_argument for any other.
//
// Where OpenCL leaves a choice, the recorder makes the one that shows a mistake every time:
//  - New buffers and images hold `poison`. Guard zones surround every buffer.
//  - A non-blocking read or map delivers its data when the program waits for it, and no sooner.
//    Waiting is clFinish, clWaitForEvents, a blocking call, a completion callback or a status
//    polled until it is CL_COMPLETE, on that command or on one ordered after it. clFlush is not.
//  - A mapped region is a copy, poisoned again when unmapped. A mapped image has padded rows.
//  - The memory behind CL_MEM_USE_HOST_PTR is exchanged with the device only by map and unmap.
//
// From the first begin_trial() on, each launch also runs on the CPU device's interpreter. If that
// finds a mistake, its results take the place of the driver's.
//
// Commands really run one at a time, so wall-clock times mean nothing here. While a user event is
// unset they cannot, and the guard zones are then not inspected.
//
// WORKBOOK_OPENCL_DEVICE=cpu|gpu hides all other devices, and the platforms that leaves empty.
#pragma once

#include <CL/cl.h>

#include <cstddef>
#include <set>
#include <string>
#include <sys/finding.hpp>
#include <vector>

#pragma GCC visibility push(default)
namespace ocl_recorder {

constexpr unsigned char poison = 0xCD;

// Trials

using Remark = sys::Finding;  // a finding, a refusal or a warning

// Forgets calls, findings, refusals and everything injected, and drops the data of reads that
// nobody waited for. What is alive now is not this trial's leak.
void begin_trial();

// The mistakes since begin_trial(). What was left undone (a release, an unmap, the wait for a read)
// counts only if the trial `ran_to_end`, and only if the answer began it.
std::vector<Remark> findings(bool ran_to_end);

// The calls that returned an error, titled "clSetKernelArg returned CL_INVALID_ARG_SIZE (-51)".
// A search for devices that found one in the end is left out. So is the log of a failed build, once
// the program has fetched it to show it.
std::vector<Remark> refusals();

// Leaves this trial's calls of `name` out of refusals(), because the test provokes them.
void expect_refusals(const std::string& name);

// The logs of the answer's builds that succeeded with a warning.
std::vector<Remark> build_warnings();

// A sentence for each kernel that ran without the interpreter's checks, with the reason.
std::set<std::string> unchecked_kernels();

// The record

// One call. Members that do not apply to it are zero or empty.
struct Call {
  std::string name;  // "clEnqueueReadBuffer"
  bool from_answer = false;
  cl_int status = CL_SUCCESS;
  const void* object = nullptr;  // the handle that it created, retained or released

  // clEnqueue..., and `queue` for clFlush and clFinish, `wait_list` for clWaitForEvents
  cl_command_queue queue = nullptr;
  bool blocking = false;
  std::vector<cl_event> wait_list;
  cl_event event = nullptr;    // the one it returned, or the one it asked about
  std::vector<cl_mem> memory;  // source before destination; for a kernel, its arguments

  // Transfers and maps, and `bytes` for new buffers and images
  std::size_t bytes = 0;            // without padding
  std::vector<std::size_t> region;  // rectangles (width in bytes) and images (width in pixels)
  std::size_t host_row_pitch_bytes = 0;
  cl_map_flags map_flags = 0;

  // Launches, and `kernel` for clCreateKernel and clSetKernelArg
  std::string kernel;
  std::vector<std::size_t> global_size;
  std::vector<std::size_t> local_size;  // empty when left to the driver

  // Launches that the checker has run, as Work in <ocl_checker/messages.hpp> describes them
  std::size_t accesses = 0;
  std::size_t most_steps = 0;
  std::size_t busy_work_items = 0;

  // New buffers and images
  cl_mem_flags flags = 0;
  cl_mem_object_type memory_type = 0;  // CL_MEM_OBJECT_BUFFER, CL_MEM_OBJECT_IMAGE2D...
  cl_image_format format{};

  // New samplers
  bool normalized_coords = false;
  cl_addressing_mode addressing_mode = 0;
  cl_filter_mode filter_mode = 0;

  // clGetEventProfilingInfo: when the event's command ran, whichever time was asked for
  cl_ulong start_ns = 0;
  cl_ulong end_ns = 0;

  // New queues
  cl_command_queue_properties queue_properties = 0;

  // New programs, and builds
  std::string source;
  std::string options;
};

// Every call since begin_trial(), in order, refused ones and the test's own included.
std::vector<Call> calls();

// The answer's successful calls of one function, in order, and their number.
std::vector<Call> answer_calls(const std::string& name);
int count(const std::string& name);

// Creation and retains less releases, by anyone. A driver's internal references are not counted.
int reference_count(const void* handle);

// Injection, until the next begin_trial()

// While muted, a launch is checked, succeeds and gives a valid event, but runs nothing.
void mute_kernels(bool muted);

// The answer's `nth` call of `name` from now (1 is the next) does nothing and returns `code`.
void fail_call(const std::string& name, int nth, cl_int code);

struct PretendDevice {
  std::string name;
  cl_device_type type = CL_DEVICE_TYPE_GPU;
};

struct PretendPlatform {
  std::string name;
  std::vector<PretendDevice> devices;
};

// Replaces the machine's platforms; with none, clGetPlatformIDs returns -1001. They can be listed
// and asked about, but a context cannot be made on them.
void pretend_platforms(const std::vector<PretendPlatform>& platforms);

}  // namespace ocl_recorder
#pragma GCC visibility pop
