// Explains a failure by the layout that the answer gave cuFFT. TEST_LINKS harness_fft_layout.
#pragma once

#include <fft_layout/layout.hpp>
#include <functional>
#include <vector>

namespace harness {

// Inside a trial, runs `body`, which calls the answer and checks the result. If that fails, and the
// answer executed a transform on other elements than `wanted` selects, the failure gains
// "idist is 49, and should be 7." for each argument that differs, and both layouts side by side.
//
// It never fails a trial itself, so any arguments that give the right result pass. `wanted` is one
// execution, whatever its pointers are. Only the CPU device sees layouts; a GPU just runs `body`.
void explain_layout(const fft_layout::Layout& wanted, const std::function<void()>& body);

// Where the answer needs several plans, or has a choice: each transform is held against the most
// similar of these.
void explain_layouts(const std::vector<fft_layout::Layout>& wanted,
                     const std::function<void()>& body);

}  // namespace harness
