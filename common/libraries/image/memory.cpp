#include <img/memory.hpp>

#include <sys/mman.h>

#include <memory>

namespace img {

void prefer_huge_pages(void* memory, std::size_t size_bytes) {
  constexpr std::size_t huge_page_bytes = 1 << 21;
  if (std::align(huge_page_bytes, huge_page_bytes, memory, size_bytes) == nullptr) return;
  // Where the kernel declines, the memory works all the same.
  madvise(memory, size_bytes - size_bytes % huge_page_bytes, MADV_HUGEPAGE);
}

}  // namespace img
