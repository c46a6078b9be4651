#include "shadow.hpp"

#include <algorithm>
#include <unordered_map>

namespace cpu_device::detail {
namespace {

struct Shadow {
  std::unordered_map<std::uintptr_t, ShadowPage> pages;
  std::vector<ShadowPage*> shared;
};

auto& shadow = *new Shadow;

void split_into_bytes(std::unique_ptr<Mark[]>& marks) {
  if (!marks) return;
  auto fine = std::make_unique<Mark[]>(shadow_page_bytes);
  for (std::size_t i = 0; i < shadow_page_bytes; ++i) fine[i] = marks[i / 4];
  marks = std::move(fine);
}

void add_marked(Ranges& ranges, const ShadowPage& page, const Mark* marks) {
  const auto counts = [](Mark mark) { return mark != 0 && !is_atomic(mark); };
  const Mark* const end = marks + (marks == nullptr ? 0 : page.size());
  for (const Mark* run = std::find_if(marks, end, counts); run != end;) {
    const Mark* const gap = std::find_if_not(run, end, counts);
    ranges.add(page.number * shadow_page_bytes + ((run - marks) << page.shift), (gap - run)
                                                                                    << page.shift);
    run = std::find_if(gap, end, counts);
  }
}

}  // namespace

std::array<ShadowPage*, 4096> recent_pages;

void ShadowPage::prepare(std::uintptr_t address, std::size_t bytes, bool is_write) {
  if (shift != 0 && (address | bytes) % 4 != 0) {
    split_into_bytes(reads);
    split_into_bytes(writes);
    shift = 0;
  }
  auto& marks = is_write ? writes : reads;
  if (!marks) marks = std::make_unique<Mark[]>(size());
}

ShadowPage& shadow_page(std::uintptr_t address, bool is_shared) {
  if (ShadowPage* page = recent_page(address)) return *page;
  const std::uintptr_t number = address / shadow_page_bytes;
  const auto [entry, is_new] = shadow.pages.try_emplace(number);
  ShadowPage& page = entry->second;
  page.number = number;
  page.is_shared = is_shared;
  if (is_new && is_shared) shadow.shared.push_back(&page);
  return *(recent_slot(number) = &page);
}

std::vector<const ShadowPage*> shadow_pages() {
  std::vector<const ShadowPage*> pages;
  pages.reserve(shadow.pages.size());
  for (const auto& [number, page] : shadow.pages) pages.push_back(&page);
  std::sort(pages.begin(), pages.end(), [](auto* a, auto* b) { return a->number < b->number; });
  return pages;
}

const std::vector<ShadowPage*>& shared_shadow_pages() { return shadow.shared; }

void clear_shadow() {
  for (const auto& [number, page] : shadow.pages) recent_slot(number) = nullptr;
  shadow = {};
}

Footprint shadow_footprint() {
  Footprint footprint;
  for (const ShadowPage* page : shadow_pages()) {
    if (page->is_shared) continue;
    add_marked(footprint.reads, *page, page->reads.get());
    add_marked(footprint.writes, *page, page->writes.get());
  }
  return footprint;
}

}  // namespace cpu_device::detail
