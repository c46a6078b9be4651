#include "marks.hpp"

#include <vector>

namespace cpu_device::detail {
namespace {

auto& lines_of_sites = *new std::vector<SourceLine*>(1);

}  // namespace

__attribute__((noinline)) void Marks::allocate(std::uintptr_t address, std::size_t count,
                                               bool is_write) {
  if (shift != 0 && (address | count) % 4 != 0) {
    shift = 0;
    const auto refine = [&](auto& marks) {
      if (!marks) return;
      auto fine = std::make_unique<std::decay_t<decltype(marks[0])>[]>(size());
      for (std::size_t i = 0; i < size(); ++i) fine[i] = marks[i / 4];
      marks = std::move(fine);
    };
    refine(reads);
    refine(writes);
    refine(other_reads);
  }
  auto& marks = is_write ? writes : reads;
  if (!marks) marks = std::make_unique<Mark[]>(size());
  const Synchronization& uses = running_launch.uses;
  if (!is_write && !other_reads && !running_launch.is_trusted &&
      (uses.fences || uses.partial_meetings))
    other_reads = std::make_unique<OtherReads[]>(size());
}

__attribute__((noinline)) unsigned new_site(SourceLine& line) {
  if (lines_of_sites.size() == site_count) return 0;
  lines_of_sites.push_back(&line);
  return line.site = lines_of_sites.size() - 1;
}

const SourceLine* line_of(Mark mark) { return lines_of_sites.at(site_of(mark)); }

void forget_sites() {
  for (; lines_of_sites.size() > 1; lines_of_sites.pop_back()) lines_of_sites.back()->site = 0;
}

}  // namespace cpu_device::detail
