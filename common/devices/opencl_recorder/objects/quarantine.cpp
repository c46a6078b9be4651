#include "quarantine.hpp"

#include <utility>
#include <vector>

#include "registry.hpp"

namespace ocl_recorder {
namespace {

constexpr std::size_t most_quarantined = 1024;
constexpr std::size_t most_quarantined_bytes = std::size_t{256} << 20;
constexpr std::size_t most_reusable = 8;

using Objects = std::vector<std::shared_ptr<Object>>;  // oldest first

struct QuarantineState {
  Objects quarantined;
  std::size_t quarantined_bytes = 0;
  Objects reusable;
};

QuarantineState& quarantine_state() {
  static auto* state = new QuarantineState;
  return *state;
}

void free_in_driver(Object& object) {
  driver_release(object);
  object.freed = true;
  for (cl_mem held : std::exchange(object.holds, {})) DRIVER(clReleaseMemObject)(held);
}

std::shared_ptr<Object> remove_at(Objects& objects, std::size_t index) {
  std::shared_ptr<Object> object = objects[index];
  objects.erase(objects.begin() + index);
  return object;
}

}  // namespace

void quarantine(const std::shared_ptr<Object>& object) {
  if (object->has_destructor) {
    // The callback is due once every object that holds this one has gone too.
    empty_quarantine();
    for (const auto& reused : std::exchange(quarantine_state().reusable, {}))
      free_in_driver(*reused);
    free_in_driver(*object);
    return;
  }
  QuarantineState& state = quarantine_state();
  state.quarantined.push_back(object);
  state.quarantined_bytes += object->device_bytes;
  while (state.quarantined.size() > most_quarantined ||
         state.quarantined_bytes > most_quarantined_bytes) {
    const auto oldest = remove_at(state.quarantined, 0);
    state.quarantined_bytes -= oldest->device_bytes;
    free_in_driver(*oldest);
  }
}

void free_quarantined_kernels() {
  Objects& objects = quarantine_state().quarantined;
  for (std::size_t i = objects.size(); i-- > 0;) {
    if (objects[i]->kind == Kind::kernel) free_in_driver(*remove_at(objects, i));
  }
}

void empty_quarantine() {
  QuarantineState& state = quarantine_state();
  state.quarantined_bytes = 0;
  for (const auto& object : std::exchange(state.quarantined, {})) {
    // A survivor may belong to it, and must not turn out to fit the next trial's objects.
    if (object->reuse_key.empty() || anything_alive_since(object->trial_number)) {
      free_in_driver(*object);
    } else {
      state.reusable.push_back(object);
    }
  }
  while (state.reusable.size() > most_reusable) free_in_driver(*remove_at(state.reusable, 0));
}

std::shared_ptr<Object> take_reusable(Kind kind, const std::string& reuse_key) {
  Objects& reusable = quarantine_state().reusable;
  for (std::size_t i = reusable.size(); i-- > 0;) {
    if (reusable[i]->kind == kind && reusable[i]->reuse_key == reuse_key)
      return remove_at(reusable, i);
  }
  return nullptr;
}

}  // namespace ocl_recorder
