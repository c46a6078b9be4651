#include "quarantine.hpp"

#include <utility>
#include <vector>

#include "driver.hpp"
#include "kinds.hpp"
#include "objects.hpp"

namespace ocl_recorder {
namespace {

constexpr std::size_t most_quarantined = 1024;
constexpr std::size_t most_quarantined_bytes = std::size_t{256} << 20;
constexpr std::size_t most_spares = 8;

using Objects = std::vector<std::shared_ptr<Object>>;  // oldest first

struct Withheld {
  Objects quarantined;
  std::size_t quarantined_bytes = 0;
  Objects spares;
};

Withheld& withheld() {
  static auto* state = new Withheld;
  return *state;
}

void free_in_driver(Object& object) {
  driver_release(object);
  object.freed = true;
  for (cl_mem held : std::exchange(object.holds, {})) DRIVER(clReleaseMemObject)(held);
}

std::shared_ptr<Object> take_out(Objects& objects, std::size_t index) {
  std::shared_ptr<Object> object = objects[index];
  objects.erase(objects.begin() + index);
  return object;
}

}  // namespace

void quarantine(const std::shared_ptr<Object>& object) {
  if (object->has_destructor) {
    // The callback is due once every object that holds this one has gone too.
    empty_quarantine();
    for (const auto& spare : std::exchange(withheld().spares, {})) free_in_driver(*spare);
    free_in_driver(*object);
    return;
  }
  Withheld& state = withheld();
  state.quarantined.push_back(object);
  state.quarantined_bytes += object->device_bytes;
  while (state.quarantined.size() > most_quarantined ||
         state.quarantined_bytes > most_quarantined_bytes) {
    const auto oldest = take_out(state.quarantined, 0);
    state.quarantined_bytes -= oldest->device_bytes;
    free_in_driver(*oldest);
  }
}

void free_quarantined_kernels() {
  Objects& objects = withheld().quarantined;
  for (std::size_t i = objects.size(); i-- > 0;) {
    if (objects[i]->kind == Kind::kernel) free_in_driver(*take_out(objects, i));
  }
}

void empty_quarantine() {
  Withheld& state = withheld();
  state.quarantined_bytes = 0;
  for (const auto& object : std::exchange(state.quarantined, {})) {
    // A survivor may belong to it, and must not turn out to fit the next trial's objects.
    if (object->reuse_key.empty() || anything_alive_since(object->trial_number)) {
      free_in_driver(*object);
    } else {
      state.spares.push_back(object);
    }
  }
  while (state.spares.size() > most_spares) free_in_driver(*take_out(state.spares, 0));
}

std::shared_ptr<Object> take_spare(Kind kind, const std::string& reuse_key) {
  Objects& spares = withheld().spares;
  for (std::size_t i = spares.size(); i-- > 0;) {
    if (spares[i]->kind == kind && spares[i]->reuse_key == reuse_key) return take_out(spares, i);
  }
  return nullptr;
}

}  // namespace ocl_recorder
