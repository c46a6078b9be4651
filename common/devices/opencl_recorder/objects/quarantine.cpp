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

Objects& quarantined = *new Objects;
std::size_t quarantined_bytes = 0;
Objects& reusable = *new Objects;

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
    for (const auto& reused : std::exchange(reusable, {})) free_in_driver(*reused);
    free_in_driver(*object);
    return;
  }
  quarantined.push_back(object);
  quarantined_bytes += object->device_bytes;
  while (quarantined.size() > most_quarantined || quarantined_bytes > most_quarantined_bytes) {
    const auto oldest = remove_at(quarantined, 0);
    quarantined_bytes -= oldest->device_bytes;
    free_in_driver(*oldest);
  }
}

void free_quarantined_kernels() {
  for (std::size_t i = quarantined.size(); i-- > 0;) {
    if (quarantined[i]->kind == Kind::kernel) free_in_driver(*remove_at(quarantined, i));
  }
}

void empty_quarantine() {
  quarantined_bytes = 0;
  for (const auto& object : std::exchange(quarantined, {})) {
    // A survivor may belong to it, and must not turn out to fit the next trial's objects.
    if (object->reuse_key.empty() || anything_alive_since(object->trial_number)) {
      free_in_driver(*object);
    } else {
      reusable.push_back(object);
    }
  }
  while (reusable.size() > most_reusable) free_in_driver(*remove_at(reusable, 0));
}

std::shared_ptr<Object> take_reusable(Kind kind, const std::string& reuse_key) {
  for (std::size_t i = reusable.size(); i-- > 0;) {
    if (reusable[i]->kind == kind && reusable[i]->reuse_key == reuse_key)
      return remove_at(reusable, i);
  }
  return nullptr;
}

}  // namespace ocl_recorder
