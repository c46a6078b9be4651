// The tables of live handles. They are never destroyed: leaks are reported after static
// destructors.
#include "core/findings.hpp"
#include "state/events.hpp"
#include "state/plans.hpp"
#include "state/textures.hpp"

namespace cpu_device::detail {
namespace {

template <typename Handle, typename Object>
std::map<Handle, Object>& table() {
  static auto* objects = new std::map<Handle, Object>;
  return *objects;
}

}  // namespace

std::map<cudaEvent_t, Event>& all_events() { return table<cudaEvent_t, Event>(); }
std::map<cudaTextureObject_t, Texture>& all_textures() {
  return table<cudaTextureObject_t, Texture>();
}
std::map<cudaSurfaceObject_t, Surface>& all_surfaces() {
  return table<cudaSurfaceObject_t, Surface>();
}
std::map<const cudaArray*, Texels>& all_arrays() { return table<const cudaArray*, Texels>(); }
std::map<const cudaMipmappedArray*, std::vector<cudaArray_t>>& all_mipmaps() {
  return table<const cudaMipmappedArray*, std::vector<cudaArray_t>>();
}
std::map<int, Origin>& live_plans() { return table<int, Origin>(); }
std::map<cudaGraph_t, Origin>& live_graphs() { return table<cudaGraph_t, Origin>(); }
std::map<cudaGraphExec_t, Origin>& live_executables() { return table<cudaGraphExec_t, Origin>(); }

const Texels& find_array(const cudaArray* handle) {
  if (handle == nullptr) throw Refusal{cudaErrorInvalidResourceHandle, "the array is null"};
  const auto found = all_arrays().find(handle);
  if (found == all_arrays().end()) refuse_dead_handle("array");
  return found->second;
}

const std::vector<cudaArray_t>& find_mipmap(const cudaMipmappedArray* handle) {
  if (handle == nullptr) throw Refusal{cudaErrorInvalidResourceHandle, "the array is null"};
  const auto found = all_mipmaps().find(handle);
  if (found == all_mipmaps().end()) refuse_dead_handle("array");
  return found->second;
}

const char* describe_geometry(Geometry geometry) {
  constexpr const char* names[] = {"a 1D array",         "a 2D array or pitched memory",
                                   "a 3D array",         "a layered 1D array",
                                   "a layered 2D array", "a cubemap",
                                   "a layered cubemap",  "linear memory"};
  return names[static_cast<int>(geometry)];
}

Event& find_event(cudaEvent_t handle) {
  if (handle == nullptr) throw Refusal{cudaErrorInvalidResourceHandle, "the event is null"};
  const auto found = all_events().find(handle);
  if (found == all_events().end()) refuse_dead_handle("event");
  return found->second;
}

void record_event(Event& event, Stream& stream) {
  if (event.was_waited_for) {
    event.overwritten = {};
  } else if (event.moment) {
    event.overwritten.advance_to(*event.moment);
  }
  event.was_waited_for = false;
  event.stream = stream.number;
  event.serial = next_moment(stream).done[stream.number] = ++timeline.serial;
  event.moment = stream.tail;
  event.recorded_at = current_call().stack;
  event.capture = 0;
}

void wait_for_event(Stream& stream, Event& event) {
  next_moment(stream).advance_to(event.moment.value_or(Moment{}));
  event.was_waited_for = true;
  if (event.overwritten.done.empty()) return;
  stream.missed = event.overwritten;
  stream.missed_at = current_call().stack;
}

}  // namespace cpu_device::detail
