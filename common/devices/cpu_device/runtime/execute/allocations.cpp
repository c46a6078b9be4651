#include "execute/allocations.hpp"

#include <fmt/core.h>

#include "core/findings.hpp"
#include "execute/submit.hpp"

namespace cpu_device::detail {

namespace {

// To other streams, allocating and freeing are as good as writing.
Work work_on_all_of(const Allocation& allocation, Work::Role role) {
  Footprint all;
  all.writes.add(allocation.base, allocation.bytes);
  return {Engine::compute, 0, all, "", false, role};
}

}  // namespace

Allocation* allocate_into(void** result, Space space, std::size_t bytes) {
  require_pointer(result, "the address to store the pointer at");
  *result = nullptr;
  if (bytes == 0) return nullptr;
  Allocation& allocation = allocate(space, bytes);
  *result = pointer_to(allocation.base);
  ++counts_of_caller().allocations;
  spend_host_time(allocation_seconds + (space == Space::pinned ? pinning_seconds(bytes) : 0));
  return &allocation;
}

void free_allocation(void* pointer, bool pinned) {
  if (pointer == nullptr) return;
  Allocation* allocation = slot_owner(pointer);
  require_valid(allocation != nullptr && allocation->variable == nullptr,
                "this pointer did not come from a CUDA allocation");
  if (!allocation->live) {
    const std::string detail =
        describe(*allocation) + " was already freed" + line_suffix(allocation->freed_at);
    report(Check::use_after_free, current_call().stack, "freed twice", detail);
    throw Refusal{cudaErrorInvalidValue, detail};
  }
  if (pointer != pointer_to(allocation->base)) {
    throw Refusal{cudaErrorInvalidValue, "this is not the start of " + describe(*allocation)};
  }
  if (pinned != (allocation->space == Space::pinned)) {
    throw Refusal{cudaErrorInvalidValue, fmt::format("{} is freed with {}", describe(*allocation),
                                                     pinned ? "cudaFree" : "cudaFreeHost")};
  }
  release(*allocation);
}

void note_allocation_in(Stream& stream, const Allocation& allocation) {
  add_pending(stream, work_on_all_of(allocation, Work::Role::allocation));
}

Node allocation_node(void** result, std::size_t bytes) {
  require_pointer(result, "the address to store the pointer at");
  require_valid(bytes != 0, "a graph cannot allocate 0 bytes");
  Allocation* const allocation = &allocate(Space::device, bytes);
  release(*allocation);
  allocation->is_in_graph = allocation->is_stream_ordered = true;
  *result = pointer_to(allocation->base);
  return {
      cudaGraphNodeTypeMemAlloc,
      [allocation](Stream& stream) {
        require_valid(!allocation->live, "an earlier launch's memory has not been freed");
        allocate_again(*allocation);
        note_allocation_in(stream, *allocation);
        ++counts_of_caller().allocations;
      },
      std::shared_ptr<Allocation>(allocation, [](Allocation* kept) { kept->is_in_graph = false; })};
}

Node free_node(void* pointer, bool is_for_later) {
  const Allocation* const owner = slot_owner(pointer);
  require_valid(!is_for_later || (owner != nullptr && owner->is_in_graph),
                "a graph can only free what a graph has allocated");
  if (owner != nullptr && owner->live && owner->space == Space::managed) {
    throw Refusal{cudaErrorNotSupported, "managed memory is freed with cudaFree"};
  }
  return {cudaGraphNodeTypeMemFree, [pointer](Stream& stream) {
            free_allocation(pointer, false);
            submit(stream, work_on_all_of(*slot_owner(pointer), Work::Role::release));
          }};
}

}  // namespace cpu_device::detail
