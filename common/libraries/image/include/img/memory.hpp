// Host memory for large pictures.
#pragma once

#include <cstddef>
#include <vector>

namespace img {

// Asks Linux to back new memory with huge pages. Without them, the page faults of a large picture
// take several times as long as reading it from the page cache. Call it before the first write.
void prefer_huge_pages(void* memory, std::size_t size_bytes);

// Zeros, in huge pages if there are enough of them.
template <typename T>
std::vector<T> allocate_samples(std::size_t count) {
  std::vector<T> samples;
  samples.reserve(count);
  prefer_huge_pages(samples.data(), count * sizeof(T));
  samples.resize(count);
  return samples;
}

}  // namespace img
