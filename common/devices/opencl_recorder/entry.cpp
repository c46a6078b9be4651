#include "entry.hpp"

#include <new>
#include <stdexcept>

#include "trial.hpp"

namespace ocl_recorder {
namespace {

void inject_failure(const Entry& call) {
  if (!call.from_answer) return;
  cl_int code = CL_SUCCESS;
  for (PlannedFailure& failure : trial().planned_failures) {
    if (failure.name == call.name && --failure.calls_left == 0) code = failure.code;
  }
  if (code != CL_SUCCESS) {
    throw Refusal{code, "the test made this call fail, to see what the program does then"};
  }
}

}  // namespace

// Like all state here it is never destroyed, because static owners release their objects at exit.
std::recursive_mutex& state_mutex() {
  static auto* mutex = new std::recursive_mutex;
  return *mutex;
}

cl_int run_entry(const char* name, void (*run)(void* body, Entry&), void* body) {
  const std::lock_guard lock(state_mutex());
  Entry call;
  call.name = name;
  call.stack = sys::Stack::here();
  call.from_answer = call.stack.in_user_code();

  Refusal outcome{CL_SUCCESS, ""};
  try {
    inject_failure(call);
    run(body, call);
  } catch (const Refusal& refusal) {
    outcome = refusal;
  } catch (const std::bad_alloc&) {
    outcome.code = CL_OUT_OF_HOST_MEMORY;
  } catch (const std::length_error&) {
    outcome.code = CL_OUT_OF_HOST_MEMORY;
  }

  call.status = outcome.code;
  if (call.status != CL_SUCCESS) trial().refused.push_back({call.name, call.stack, outcome});
  trial().calls.push_back(call);
  return call.status;
}

}  // namespace ocl_recorder
