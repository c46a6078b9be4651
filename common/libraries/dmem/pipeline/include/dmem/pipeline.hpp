// Pipeline: uploads one frame while it works on another and downloads a third.
#pragma once

#include <cstdint>
#include <dmem/detail/pipeline_core.hpp>
#include <dmem/h_data.hpp>

namespace dmem {

// Owns three streams and a ring of device images, and allocates nothing once it is made. It can be
// moved and not copied. The destructor waits for every frame, and reports no error.
template <typename In, typename Out = In>
class Pipeline {
 public:
  // `depth` is how many frames the device holds at once, each as an image of In and one of Out.
  Pipeline(int w, int h, int ch = 1, int depth = 3)
      : core_(detail::Shape{w, h, ch}, sizeof(In), sizeof(Out), depth) {}

  // Queues a frame without waiting, and returns its number; they count up from 0. Leave `in`
  // unchanged and `out` alone until you have waited for that frame. They may be the same image.
  //
  // work(D_data<In>, D_data<Out>, cudaStream_t) is called once, before this returns, and queues in
  // that stream whatever makes the second image from the first. Every frame's work is in the same
  // stream, so it runs in the order of the frames.
  //
  // If `work` throws or CUDA fails, this waits for all that is queued before it passes the
  // exception on. The frame then has no number, and the pipeline can go on.
  template <typename Work>
  std::int64_t push(const H_data<In>& in, H_data<Out>& out, Work&& work) {
    core_.require_frame(in.ptr, detail::Shape{in.w, in.h, in.ch}, "push's input");
    core_.require_frame(out.ptr, detail::Shape{out.w, out.h, out.ch}, "push's output");
    return core_.push(
        in.ptr, out.ptr,
        [&work](const detail::Planes& from, const detail::Planes& to, cudaStream_t stream) {
          work(detail::view_as<In>(from), detail::view_as<Out>(to), stream);
        });
  }

  // Returns when that frame and all before it have reached the host.
  void wait(std::int64_t frame) { core_.wait(frame); }

  // Waits for every frame so far. More may follow.
  void finish() { core_.finish(); }

 private:
  detail::PipelineCore core_;
};

}  // namespace dmem
