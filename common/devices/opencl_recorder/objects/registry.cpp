#include "registry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "quarantine.hpp"
#include "trial.hpp"

namespace ocl_recorder {
namespace {

struct KindTraits {
  const char* noun;
  cl_int invalid;
  const char* retain_function;
  const char* release_function;
};

const KindTraits& traits_of(Kind kind) {
  static constexpr KindTraits in_order_of_kind[] = {
      {"context", CL_INVALID_CONTEXT, "clRetainContext", "clReleaseContext"},
      {"command queue", CL_INVALID_COMMAND_QUEUE, "clRetainCommandQueue", "clReleaseCommandQueue"},
      {"memory object", CL_INVALID_MEM_OBJECT, "clRetainMemObject", "clReleaseMemObject"},
      {"sampler", CL_INVALID_SAMPLER, "clRetainSampler", "clReleaseSampler"},
      {"program", CL_INVALID_PROGRAM, "clRetainProgram", "clReleaseProgram"},
      {"kernel", CL_INVALID_KERNEL, "clRetainKernel", "clReleaseKernel"},
      {"event", CL_INVALID_EVENT, "clRetainEvent", "clReleaseEvent"},
  };
  return in_order_of_kind[static_cast<int>(kind)];
}

// Every kind of handle is a pointer.
cl_int call_driver(const char* function, const Object& object) {
  return reinterpret_cast<cl_int (*)(void*)>(driver_function(function))(object.handle);
}

auto& all_objects = *new std::map<const void*, std::shared_ptr<Object>>;

Object& known_object(Kind kind, const void* handle) {
  const KindTraits& traits = traits_of(kind);
  if (!handle) {
    throw Refusal{traits.invalid,
                  fmt::format("the {} is null; did the call that makes it fail?", traits.noun)};
  }
  const auto object = find_object(handle);
  if (!object || object->kind != kind) {
    throw Refusal{traits.invalid,
                  fmt::format("what was given as the {} is not one; is the variable uninitialised?",
                              traits.noun)};
  }
  return *object;
}

// When the test trips over the stale handle, the line to mend is the answer's release.
[[noreturn]] void refuse_released(const Entry& call, const Object& object, const char* title) {
  const std::string cause = fmt::format("{} needs the {} whose last reference was released{}",
                                        call.name, object.noun, at(object.released_at));
  report(call.from_answer ? call.stack : object.released_at, title, cause);
  throw Refusal{traits_of(object.kind).invalid, cause};
}

void note_reference(const Entry& call, Object& object) {
  if (!call.from_answer) return;
  ++object.answer_references;
  object.answer_took_at = call.stack;
}

}  // namespace

std::shared_ptr<Object> find_object(const void* handle) {
  const auto found = all_objects.find(handle);
  return found == all_objects.end() ? nullptr : found->second;
}

void add_object(Entry& call, const std::shared_ptr<Object>& object, Kind kind, void* handle) {
  static std::uint64_t last_serial = 0;
  object->kind = kind;
  object->handle = handle;
  object->noun = traits_of(kind).noun;
  object->serial = ++last_serial;
  object->trial_number = trial().number;
  note_reference(call, *object);
  if (kind != Kind::event) call.object = handle;  // an enqueue call notes its event in `event`
  all_objects[handle] = object;
}

Object& use_object(const Entry& call, Kind kind, const void* handle) {
  Object& object = known_object(kind, handle);
  if (object.references == 0 && !object.returned_by_query) {
    refuse_released(call, object, "use of a released object");
  }
  return object;
}

cl_int driver_release(const Object& object) {
  return call_driver(traits_of(object.kind).release_function, object);
}

cl_int retain(Kind kind, void* handle) {
  return enter(traits_of(kind).retain_function, [&](Entry& call) {
    call.object = handle;
    Object& object = use_object(call, kind, handle);
    require_success(call_driver(traits_of(kind).retain_function, object));
    ++object.references;
    note_reference(call, object);
  });
}

cl_int release(Kind kind, void* handle) {
  return enter(traits_of(kind).release_function, [&](Entry& call) {
    call.object = handle;
    Object& object = known_object(kind, handle);
    if (object.references == 0) refuse_released(call, object, "object released twice");
    --object.references;
    if (call.from_answer && object.answer_references > 0) --object.answer_references;
    if (call.from_answer || !object.released_at.in_user_code()) object.released_at = call.stack;
    if (object.references > 0) return require_success(driver_release(object));
    object.returned_by_query = false;
    quarantine(find_object(handle));
  });
}

bool anything_alive_since(int trial_number) {
  for (const auto& [handle, object] : all_objects) {
    if (object->references > 0 && object->trial_number >= trial_number) return true;
  }
  return false;
}

void exempt_existing_from_leak_check() {
  for (const auto& [handle, object] : all_objects) {
    object->references_before_trial = object->references;
    object->answer_references = 0;
  }
}

void report_leaks() {
  // The test may release what the answer hands over, so the answer's count alone proves nothing.
  std::map<std::uint64_t, const Object*> leaked;
  for (const auto& [handle, object] : all_objects) {
    if (object->answer_references > 0 && object->references > object->references_before_trial) {
      leaked[object->serial] = object.get();
    }
  }
  for (const auto& [serial, object] : leaked) {
    int missing = 0;
    for (const auto& [other_serial, other] : leaked) {
      if (other->kind != object->kind) continue;
      if (other->answer_took_at.offsets != object->answer_took_at.offsets) continue;
      missing +=
          std::min(other->answer_references, other->references - other->references_before_trial);
    }
    report(object->answer_took_at, fmt::format("{} never released", object->noun),
           fmt::format("every {} that this line creates or retains needs a {}; {} {} missing",
                       object->noun, traits_of(object->kind).release_function, missing,
                       missing == 1 ? "is" : "are"));
  }
}

}  // namespace ocl_recorder
