// Paint star trails in one stream from frames that arrive in another.
// Lesson: chapters/19-streams#events-between-streams
//
// The threads must go on sharing the work, as they do now.
#include <rgba_frames.hpp>
#include <stream_owners.hpp>

namespace exercise {

__device__ unsigned char brighter(unsigned char a, unsigned char b) { return a > b ? a : b; }

__global__ void keep_brightest(Frame frame, Frame trails) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= frame.w || y >= frame.h) return;
  const uchar4 now = frame.val(x, y);
  const uchar4 old = trails.val(x, y);
  trails.val(x, y) = make_uchar4(brighter(now.x, old.x), brighter(now.y, old.y),
                                 brighter(now.z, old.z), brighter(now.w, old.w));
}

// Queues keep_brightest in `painter`, the stream that looks after `trails`.
//
// The caller has just queued an upload into `frame` in the stream `camera`. As soon as this
// returns, it will queue the next one there, into the same memory. The kernel must see the first
// picture, whole. Both streams are non-blocking, and the host must not wait for anything.
void add_to_trails(Frame frame, cudaStream_t camera, Frame trails, cudaStream_t painter) {
  // TODO: nothing orders this kernel with either upload. `Event` in
  // chapters/19-streams/include/stream_owners.hpp owns an event.
  keep_brightest<<<frame_grid(frame), frame_block(), 0, painter>>>(frame, trails);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace exercise
