#include "shadow.hpp"

#include <algorithm>
#include <unordered_map>

namespace cpu_device::detail {
namespace {

auto& pages_by_number = *new std::unordered_map<std::uintptr_t, Marks>;

Marks*& recent_page(std::uintptr_t number) {
  static std::array<Marks*, 4096> recent;
  return recent[(number + (number >> 7) * 37) % recent.size()];
}

__attribute__((noinline)) Marks& look_up_page(std::uintptr_t number) {
  Marks& page = pages_by_number[number];
  page.base = number * shadow_page_bytes;
  page.bytes = shadow_page_bytes;
  return page;
}

void add_marked(Ranges& plain, Ranges& atomic, const Marks& page, const Mark* marks) {
  const Mark* const end = marks + (marks == nullptr ? 0 : page.size());
  for (const Mark* run = marks; run != end;) {
    const Mark first = *run;
    const Mark* const next = std::find_if(run, end, [first](Mark mark) {
      return (mark == 0) != (first == 0) || is_atomic(mark) != is_atomic(first);
    });
    if (first != 0) {
      (is_atomic(first) ? atomic : plain)
          .add(page.base + ((run - marks) << page.shift), (next - run) << page.shift);
    }
    run = next;
  }
}

}  // namespace

Marks& shadow_page(std::uintptr_t address) {
  const std::uintptr_t number = address / shadow_page_bytes;
  Marks*& page = recent_page(number);
  if (page == nullptr || page->base != number * shadow_page_bytes) page = &look_up_page(number);
  return *page;
}

std::vector<const Marks*> shadow_pages() {
  std::vector<const Marks*> pages;
  pages.reserve(pages_by_number.size());
  for (const auto& [number, page] : pages_by_number) pages.push_back(&page);
  std::sort(pages.begin(), pages.end(), [](auto* a, auto* b) { return a->base < b->base; });
  return pages;
}

void clear_shadow() {
  for (const auto& [number, page] : pages_by_number) recent_page(number) = nullptr;
  std::unordered_map<std::uintptr_t, Marks>().swap(pages_by_number);
}

Footprint shadow_footprint() {
  Footprint footprint;
  for (const Marks* page : shadow_pages()) {
    add_marked(footprint.reads, footprint.atomic_reads, *page, page->reads.get());
    add_marked(footprint.writes, footprint.atomic_writes, *page, page->writes.get());
  }
  return footprint;
}

}  // namespace cpu_device::detail
