// The tables of live handles.
#include "state/events.hpp"
#include "state/plans.hpp"
#include "state/textures.hpp"

namespace cpu_device::detail {

std::map<cudaEvent_t, Event>& all_events() {
  static auto* events = new std::map<cudaEvent_t, Event>;
  return *events;
}

std::map<cudaTextureObject_t, Texture>& all_textures() {
  static auto* textures = new std::map<cudaTextureObject_t, Texture>;
  return *textures;
}

std::map<int, Origin>& live_plans() {
  static auto* plans = new std::map<int, Origin>;
  return *plans;
}

}  // namespace cpu_device::detail
