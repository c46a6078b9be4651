#include "leaks.hpp"

#include <fmt/core.h>

#include "core/findings.hpp"
#include "state/events.hpp"
#include "state/plans.hpp"
#include "state/textures.hpp"

namespace cpu_device::detail {
namespace {

const char* freeing_function(const Allocation& allocation) {
  if (allocation.space == Space::pinned) return "cudaFreeHost";
  if (allocation.space == Space::registered) return "cudaHostUnregister";
  if (allocation.origin.call.function == std::string_view("cudaMallocMipmappedArray"))
    return "cudaFreeMipmappedArray";
  return allocation.is_array ? "cudaFreeArray" : "cudaFree";
}

// visit(origin, kind, what it is, the function that ends it)
template <typename Visit>
void for_each_live_resource(Visit visit) {
  for_each_live_allocation([&](Allocation& allocation) {
    if (allocation.variable != nullptr) return;
    visit(allocation.origin, "memory", fmt::format("the {} bytes", allocation.bytes),
          freeing_function(allocation));
  });
  for (auto& [handle, stream] : all_streams()) {
    if (stream.live) visit(stream.origin, "stream", "the stream", "cudaStreamDestroy");
  }
  for (auto& [handle, event] : all_events()) {
    visit(event.origin, "event", "the event", "cudaEventDestroy");
  }
  for (auto& [handle, texture] : all_textures()) {
    visit(texture.origin, "texture", "the texture", "cudaDestroyTextureObject");
  }
  for (auto& [handle, surface] : all_surfaces()) {
    visit(surface.origin, "surface", "the surface", "cudaDestroySurfaceObject");
  }
  for (auto& [handle, origin] : live_graphs())
    visit(origin, "graph", "the graph", "cudaGraphDestroy");
  for (auto& [handle, origin] : live_executables()) {
    visit(origin, "graph", "the executable graph", "cudaGraphExecDestroy");
  }
  for (auto& [handle, origin] : live_plans()) visit(origin, "plan", "the plan", "cufftDestroy");
}

}  // namespace

void report_leaks() {
  for_each_live_resource([](const Origin& origin, const char* kind, const std::string& what,
                            const char* function) {
    if (origin.predates_trial || !origin.call.stack.in_user_code()) return;
    const bool is_registered = origin.call.function == std::string_view("cudaHostRegister");
    const char* verb = kind != std::string_view("memory") ? "made here was"
                       : is_registered                    ? "pinned here were"
                                                          : "allocated here were";
    report(
        Check::leak, origin.call.stack, fmt::format("{} leak", kind),
        fmt::format("{} that {} {} never given to {}{}", what, origin.call.function, verb, function,
                    findings_are_printed() ? ". If that is meant, run with --allow leak" : ""));
  });
}

void exempt_existing_from_leak_check() {
  for_each_live_resource([](Origin& origin, const auto&...) { origin.predates_trial = true; });
}

}  // namespace cpu_device::detail
