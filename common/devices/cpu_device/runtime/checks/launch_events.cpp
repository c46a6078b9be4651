#include "launch_events.hpp"

#include "core/findings.hpp"
#include "indices.hpp"
#include "order.hpp"
#include "output_gaps.hpp"
#include "races.hpp"
#include "shadow.hpp"
#include "shared_access.hpp"
#include "thread_work.hpp"
#include "traffic.hpp"

namespace cpu_device::detail {

void on_launch_start(dim3 grid, dim3 block, bool is_trusted, Synchronization uses) {
  const int threads = static_cast<int>(block.x * block.y * block.z);
  running_launch = {grid, block, threads, !is_unchecked(), is_trusted, uses};
  clear_shadow();
  forget_sites();
  forget_undefined_sources();
  order_launch_start();
  start_thread_work();
  counting_traffic = trial().counts.traffic_is_counted && running_launch.is_checked;
}

void on_block_start() {
  wipe_shared_memory(*running.block);
  order_block_start();
}

void on_block_end() {
  end_block_work();
  end_block_traffic(running.block->traffic);
}

Footprint on_launch_end() {
  end_thread_work();
  report_bad_indices();
  // Without its barrier a thread reads a tile before others have filled it; "race" says it better.
  conclude_unwritten_shared_reads(!conclude_races());
  Footprint used = shadow_footprint();
  find_output_gaps(used.writes);
  return used;
}

}  // namespace cpu_device::detail
