// What this chapter's tests share: pictures into and out of a D_mem, and likely wrong results.
#pragma once

#include <algorithm>
#include <cmath>
#include <dmem/d_mem.hpp>
#include <harness/launch_checks.hpp>

namespace operations {

// Calls visit(x, y, c) for every sample.
template <typename T, typename Visit>
void for_each_sample(const img::Image<T>& image, const Visit& visit) {
  for (int c = 0; c < image.channels; ++c) {
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) visit(x, y, c);
    }
  }
}

// The image whose samples are sample(x, y, c).
template <typename T, typename Sample>
img::Image<T> tabulate(harness::Size size, int channels, const Sample& sample) {
  img::Image<T> image(size.width, size.height, channels);
  for_each_sample(
      image, [&](int x, int y, int c) { image.at(x, y, c) = static_cast<T>(sample(x, y, c)); });
  return image;
}

template <typename T>
harness::Size size_of(const img::Image<T>& image) {
  return {image.width, image.height};
}

template <typename T>
bool is_inside(const img::Image<T>& image, int x, int y) {
  return x >= 0 && x < image.width && y >= 0 && y < image.height;
}

template <typename T>
T clamped_at(const img::Image<T>& image, int x, int y, int c) {
  return image.at(std::clamp(x, 0, image.width - 1), std::clamp(y, 0, image.height - 1), c);
}

// The host side is left poisoned, so that no answer can take its samples from there.
template <typename T>
dmem::D_mem<T> to_device(const img::Image<T>& image) {
  dmem::D_mem<T> memory;
  memory.open_2d(image.width, image.height, image.channels);
  for_each_sample(image,
                  [&](int x, int y, int c) { memory.h_data.val(x, y, c) = image.at(x, y, c); });
  memory.h2d();
  std::fill_n(memory.h_data.ptr, image.samples.size(), harness::poison<T>());
  return memory;
}

template <typename T>
dmem::D_mem<T> poisoned(harness::Size size, int channels) {
  return to_device(harness::poisoned_image<T>(size, channels));
}

template <typename T>
img::Image<T> to_host(dmem::D_mem<T>& memory) {
  memory.d2h();
  const dmem::H_data<T>& host = memory.h_data;
  return tabulate<T>({host.w, host.h}, host.ch,
                     [&](int x, int y, int c) { return host.val(x, y, c); });
}

// What a known mistake would give, and what to say about it.
template <typename T>
struct Suspect {
  std::function<img::Image<T>()> result;
  std::string advice;
};

template <typename T>
struct Expectation {
  img::Image<T> image;
  double tolerance = 0;
  int radius = 0;  // how far the border's influence reaches
  std::string border_advice = {};
  std::vector<Suspect<T>> suspects = {};
  std::string last_advice = {};  // when nothing else explains the result
};

// As require_image, and names the first suspect that explains the result.
template <typename T>
void require_result(const img::Image<T>& actual, const Expectation<T>& expected) {
  const auto matches = [&](const img::Image<T>& other, int margin) {
    bool is_same = true;
    for_each_sample(actual, [&](int x, int y, int c) {
      if (!is_inside(actual, x - margin, y - margin) || !is_inside(actual, x + margin, y + margin))
        return;
      const double sample = actual.at(x, y, c);
      is_same &= std::abs(sample - other.at(x, y, c)) <= expected.tolerance;
    });
    return is_same;
  };
  if (matches(expected.image, 0)) return;

  const auto suspect = std::find_if(expected.suspects.begin(), expected.suspects.end(),
                                    [&](const Suspect<T>& s) { return matches(s.result(), 0); });
  if (suspect != expected.suspects.end()) {
    harness::fail_at_end(suspect->advice);
  } else if (expected.radius > 0 && matches(expected.image, expected.radius)) {
    harness::fail_at_end("Only pixels near the edge are wrong. " + expected.border_advice);
  } else if (!expected.last_advice.empty()) {
    harness::fail_at_end(expected.last_advice);
  }
  harness::CompareOptions options;
  options.tolerance = expected.tolerance;
  harness::require_image(actual, expected.image, {}, options);
}

// `operate` has a source of typical_size with one channel, and is given the image for its result.
template <typename T>
void require_opens_result(const std::function<void(dmem::D_mem<T>&)>& operate) {
  harness::trial("a result of another shape", [&] {
    auto result = poisoned<T>({5, 3}, 1);
    harness::require_throws<std::invalid_argument>(
        [&] { operate(result); },
        "The result has another shape than the source, and nothing was thrown. Call open_like.");
  });
  harness::trial("a result that is not open yet", [&] {
    dmem::D_mem<T> result;
    operate(result);
    harness::require(result.is_open(), "The result is still closed. Call open_like.");
  });
}

#ifdef WORKBOOK_CPU_DEVICE
// A tree takes under a hundred accesses for four totals. Going through 256 slots takes more than
// the limit, and is no faster if every thread does it. A larger block may take more.
inline void require_no_loop_over_slots() {
  for (const cpu_device::Launch& launch : cpu_device::counts().launches) {
    const std::size_t threads = std::size_t{launch.block.x} * launch.block.y * launch.block.z;
    const std::size_t most_accesses = 250 * ((threads + 255) / 256);
    if (launch.work.most_shared_accesses <= most_accesses) continue;
    const auto& line = launch.work.busiest_line;
    harness::fail_as_serial(fmt::format(
        "The result is right, but one thread goes through the slots by itself. It reads or writes "
        "shared memory {} times, and up to {} are allowed.\n{}: {} makes {} of its accesses here\n"
        "Combine the slots in rounds. In each, the lower half of them take in the upper half, with "
        "a thread for each pair.",
        launch.work.most_shared_accesses, most_accesses, line.place, line.thread, line.accesses));
  }
}

// `reduce` launches full blocks of eight warps, so atomics from every thread touch at least eight
// sectors a block, and those of one thread at most four.
inline void require_block_reduction(const std::function<void()>& reduce) {
  harness::trial("", [&] {
    cpu_device::count_traffic();
    reduce();
    std::size_t blocks = 0;
    for (const cpu_device::Launch& launch : cpu_device::counts().launches) {
      blocks += std::size_t{launch.grid.x} * launch.grid.y * launch.grid.z;
    }
    harness::require(cpu_device::counts().total_traffic().store_sectors <= 4 * blocks,
                     "The result is right, but threads from all over each block queue at the "
                     "totals. Combine a block's samples in shared memory, and let one thread hand "
                     "them in.");
    require_no_loop_over_slots();
  });
}
#endif

}  // namespace operations
