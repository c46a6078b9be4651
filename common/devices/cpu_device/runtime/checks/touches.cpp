// Which thread of the latest launch touched which byte of each pitched image.
#include <cpu_device/inspect.hpp>

#include "order.hpp"
#include "shadow.hpp"
#include "state/arena.hpp"

namespace cpu_device {
using namespace detail;

namespace {

constexpr std::size_t most_bytes_mapped = 1 << 22;

void add_touches(TouchMap& map, const Allocation& image, const Marks& page, const Mark* marks) {
  for (std::size_t i = 0; i < shadow_page_bytes; ++i) {
    const Mark mark = marks[i >> page.shift];
    const std::size_t offset = page.base + i - image.base;
    if (mark == 0 || offset >= 2 * image.bytes) continue;
    const std::size_t rows = std::max(offset, image.bytes - 1) / image.pitch_bytes + 1;
    map.touches.resize(std::max(map.touches.size(), rows * image.pitch_bytes));
    map.touches[offset] = {static_cast<int>(block_of(mark)), thread_of(mark)};
  }
}

}  // namespace

std::vector<TouchMap> touch_maps() {
  const std::lock_guard lock(runtime_mutex());
  std::vector<TouchMap> maps;
  for (const bool written : {false, true}) {
    const Allocation* current = nullptr;
    for (const Marks* page : shadow_pages()) {
      const Allocation* image = slot_owner(page->base);
      const Mark* marks = written ? page->writes.get() : page->reads.get();
      if (image == nullptr || marks == nullptr || image->pitch_bytes == 0 ||
          image->bytes > most_bytes_mapped) {
        continue;
      }
      if (image != current) {
        maps.push_back({written,
                        image->pitch_bytes,
                        image->row_bytes,
                        image->bytes / image->pitch_bytes,
                        running_launch.threads,
                        {}});
      }
      current = image;
      add_touches(maps.back(), *image, *page, marks);
    }
  }
  return maps;
}

}  // namespace cpu_device
