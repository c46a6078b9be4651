// The functions of <ocl_recorder/recorder.hpp>.
#include "driver.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <cctype>
#include <map>
#include <ocl/error_name.hpp>
#include <ocl_recorder/recorder.hpp>
#include <stdexcept>
#include <sys/protocol.hpp>

#include "checks/kernel_runs.hpp"
#include "objects/mappings.hpp"
#include "objects/quarantine.hpp"
#include "objects/registry.hpp"
#include "objects/timeline.hpp"
#include "trial.hpp"

namespace ocl_recorder {
namespace {

std::string usual_cause(cl_int code) {
  const std::map<cl_int, const char*> causes = {
      {ocl::detail::platform_not_found, "the loader found no OpenCL driver"},
      {CL_DEVICE_NOT_FOUND, "the platform has no device of that type"},
      {CL_INVALID_DEVICE, "that is not a device, or not one of this context's"},
      {CL_INVALID_CONTEXT, "the objects in one call must all belong to the same context"},
      {CL_INVALID_BUILD_OPTIONS, "the compiler does not know one of the options"},
      {CL_IMAGE_FORMAT_NOT_SUPPORTED,
       "the device lacks this image format; clGetSupportedImageFormats lists the ones it has"},
      {CL_INVALID_IMAGE_SIZE, "the image's width or height is 0, or more than the device allows"},
      {CL_INVALID_IMAGE_DESCRIPTOR,
       "check image_type, width and height, and set the unused members to 0"},
      {CL_MISALIGNED_SUB_BUFFER_OFFSET,
       "a sub-buffer must start at a multiple of CL_DEVICE_MEM_BASE_ADDR_ALIGN, given in bits"},
      {CL_OUT_OF_RESOURCES,
       "on a GPU this often means that an earlier kernel went far outside a buffer"}};
  return causes.count(code) > 0 ? causes.at(code) : "the driver gave no reason";
}

// A test that misspells a name would otherwise count no calls, and pass. We export every function.
void require_function(const std::string& name) {
  const bool has_form = name.size() > 2 && name.rfind("cl", 0) == 0 && std::isupper(name[2]) != 0;
  if (has_form && dlsym(RTLD_DEFAULT, name.c_str()) != nullptr) return;
  throw std::invalid_argument("the test names \"" + name + "\", which is no OpenCL function");
}

// A library in LD_PRELOAD would get the program's calls, and every trial would then look clean.
void report_bypass() {
  Dl_info theirs{};
  Dl_info ours{};
  dladdr(dlsym(RTLD_DEFAULT, "clEnqueueNDRangeKernel"), &theirs);
  dladdr(reinterpret_cast<void*>(&require_function), &ours);
  if (theirs.dli_fbase == ours.dli_fbase || !theirs.dli_fname) return;
  report(
      {"", sys::protocol::checks_cannot_run,
       fmt::format(
           "OpenCL calls go to {}, where the tests cannot watch them. Take it out of LD_PRELOAD.",
           theirs.dli_fname)});
}

bool found_a_device() {
  for (const Call& call : trial().calls) {
    if (call.name == "clGetDeviceIDs" && call.status == CL_SUCCESS) return true;
  }
  return false;
}

}  // namespace

void begin_trial() {
  const std::lock_guard lock(state_mutex());
  abandon_commands();
  forget_held_launches();
  forget_unmapped_regions();
  empty_quarantine();
  exempt_existing_from_leak_check();
  const int next = trial().number + 1;
  trial() = {};
  trial().number = next;
  report_bypass();
}

std::vector<sys::Finding> findings(bool ran_to_end) {
  const std::lock_guard lock(state_mutex());
  report_writes_after_unmap();
  if (!ran_to_end) return trial().findings;

  // What is left undone now may yet be done, so it is not kept for the next caller.
  std::vector<sys::Finding> kept = trial().findings;
  report_unwaited_reads();
  report_open_mappings();
  report_leaks();
  trial().findings.swap(kept);
  return kept;
}

std::vector<sys::Finding> refusals() {
  const std::lock_guard lock(state_mutex());
  std::vector<sys::Finding> found;
  for (const auto& [name, stack, refusal] : trial().refused) {
    if (refusal.code == CL_DEVICE_NOT_FOUND && found_a_device()) continue;
    if (trial().expected_refusals.count(name) > 0) continue;
    std::string cause = refusal.cause.empty() ? usual_cause(refusal.code) : refusal.cause;
    if (!refusal.build_log.empty() && trial().logs_fetched.count(refusal.build_log) == 0) {
      cause += ":\n" + refusal.build_log;
    }
    found.push_back(
        {stack.user_line(),
         fmt::format("{} returned {} ({})", name, ocl::error_name(refusal.code), refusal.code),
         cause});
  }
  return found;
}

void expect_refusals(const std::string& name) {
  require_function(name);
  const std::lock_guard lock(state_mutex());
  trial().expected_refusals.insert(name);
}

std::vector<sys::Finding> build_warnings() {
  const std::lock_guard lock(state_mutex());
  return trial().warnings;
}

std::set<std::string> unchecked_kernels() {
  const std::lock_guard lock(state_mutex());
  return trial().unchecked;
}

std::vector<Call> calls() {
  const std::lock_guard lock(state_mutex());
  return trial().calls;
}

std::vector<Call> answer_calls(const std::string& name) {
  require_function(name);
  const std::lock_guard lock(state_mutex());
  std::vector<Call> found;
  for (const Call& call : trial().calls) {
    if (call.from_answer && call.status == CL_SUCCESS && call.name == name) found.push_back(call);
  }
  return found;
}

int count(const std::string& name) { return static_cast<int>(answer_calls(name).size()); }

int reference_count(const void* handle) {
  const std::lock_guard lock(state_mutex());
  const auto object = find_object(handle);
  return object ? object->references : 0;
}

void mute_kernels(bool muted) {
  const std::lock_guard lock(state_mutex());
  trial().kernels_muted = muted;
}

void fail_call(const std::string& name, int nth, cl_int code) {
  require_function(name);
  const std::lock_guard lock(state_mutex());
  trial().planned_failures.push_back({name, nth, code});
}

}  // namespace ocl_recorder
