#include "launch_events.hpp"

#include <cstring>

#include "core/findings.hpp"
#include "indices.hpp"
#include "shadow.hpp"
#include "traffic.hpp"

namespace cpu_device::detail {
namespace {

// Each block finds its shared memory unwritten, and full of nonsense.
void wipe_shared_memory() {
  for (ShadowPage* page : shared_shadow_pages()) {
    const std::uintptr_t address = page->number * shadow_page_bytes;
    if (!is_unchecked()) std::memset(pointer_to(address), poison_byte, shadow_page_bytes);
    std::memset(written_flags(address), 0, shadow_page_bytes);
    if (page->reads) std::fill_n(page->reads.get(), page->size(), 0);
    if (page->writes) std::fill_n(page->writes.get(), page->size(), 0);
  }
}

}  // namespace

void on_launch_start() {
  clear_shadow();
  order_launch_start();
  bytes_accessed = 0;
  counting_traffic = trial().counts.traffic_is_counted;
}

void on_block_start() {
  end_block_traffic();
  wipe_shared_memory();
  order_block_start();
}

Footprint on_launch_end() {
  end_block_traffic();
  wipe_shared_memory();
  report_bad_indices();
  // Without its barrier a thread reads a tile before others have filled it; "race" says it better.
  conclude_unwritten_shared_reads(!conclude_races());
  return is_unchecked() ? Footprint{} : shadow_footprint();
}

}  // namespace cpu_device::detail
