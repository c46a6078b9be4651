// Grades how well an answer overlaps its copies and kernels, by the CPU device's simulated clock.
// It needs TEST_LINKS harness_overlap.
#pragma once

#include <functional>
#include <string>

namespace harness {

// `answer` uploads, works on and downloads `pieces` pieces of like size, at least six of half a MB
// or more; `noun` is what one is called, such as "frame". Fails as slow, with a timeline of the
// engines and the likeliest cause, if that takes over three quarters of what the same steps would
// take one after another, or goes through pageable memory. The clock starts at the first piece's
// upload, so set-up is free. On a GPU it only calls `answer`.
void require_overlap(int pieces, const std::string& noun, const std::function<void()>& answer);

}  // namespace harness
