// Load and store callbacks. A kernel calls one for every element, and the transform works on a
// packed copy of that side.
#pragma once

#include "buffer.hpp"
#include "plans.hpp"
#include "state/timeline.hpp"

namespace cpu_device::detail {

// The packed copy of one side of an execution.
class CallbackBuffer {
 public:
  CallbackBuffer(const Callback& callback, const Transform& transform, const FftSide& side);
  ~CallbackBuffer();
  CallbackBuffer(const CallbackBuffer&) = delete;
  CallbackBuffer& operator=(const CallbackBuffer&) = delete;

  const Buffer& packed() const { return *packed_; }

  // A load callback fills the copy, and a store callback empties it.
  void call(Stream& stream) const;

 private:
  Callback callback_;
  Buffer original_;
  Allocation& offsets_;
  std::optional<Buffer> packed_;
};

}  // namespace cpu_device::detail
