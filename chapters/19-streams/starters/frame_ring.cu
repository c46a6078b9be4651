// Take an endless video through the GPU, with all three engines busy and a fixed amount of memory.
// Lesson: chapters/19-streams#a-ring-of-frames
//
// The threads must go on sharing the work, as they do now.
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <rgba_frames.hpp>
#include <stream_owners.hpp>
#include <vector>

namespace exercise {

__device__ unsigned char change(unsigned char a, unsigned char b) { return a > b ? a - b : b - a; }

// Replaces the frame with its difference from `previous`, and leaves it there for the next launch.
__global__ void find_motion(Frame frame, Frame previous) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= frame.w || y >= frame.h) return;
  const uchar4 now = frame.val(x, y);
  const uchar4 old = previous.val(x, y);
  previous.val(x, y) = now;
  frame.val(x, y) =
      make_uchar4(change(now.x, old.x), change(now.y, old.y), change(now.z, old.z), now.w);
}

// All that one frame needs on its way. The result comes back into the memory that the frame left.
struct Slot {
  Slot(int width, int height)
      : host(pinned_array<uchar4>(static_cast<std::size_t>(width) * height)),
        device(width, height) {}

  Owner<uchar4> host;
  DeviceFrame device;
};

// Shows what moves in a video of any length, even of no frames. The frame before the first is
// all zeros.
//
// capture() returns the camera's next frame, or null at the end. screen() returns where to write
// the next result; call it once for each frame, in order. Both are packed and pageable, and are
// yours only until the next call of that function.
//
// The uploads and downloads of different frames overlap. Memory does not grow with the video, and
// at most 8 frames have been captured and not yet shown, counting from the call of capture().
void show_motion(int width, int height, const std::function<const uchar4*()>& capture,
                 const std::function<uchar4*()>& screen) {
  const std::size_t row_bytes = sizeof(uchar4) * width;
  const std::size_t frame_bytes = row_bytes * height;
  // TODO: this is right, but it has one slot and one stream, and does one thing at a time. Make a
  // ring of slots, and let the frames overlap.
  const Stream stream;
  const Slot slot(width, height);
  const DeviceFrame previous_owner(width, height);
  const Frame previous = previous_owner.view();
  CUDA_CHECK(cudaMemset2DAsync(previous.ptr, previous.pitch, 0, row_bytes, height, stream.get()));

  while (const uchar4* picture = capture()) {
    const Frame frame = slot.device.view();
    std::memcpy(slot.host.get(), picture, frame_bytes);
    CUDA_CHECK(cudaMemcpy2DAsync(frame.ptr, frame.pitch, slot.host.get(), row_bytes, row_bytes,
                                 height, cudaMemcpyHostToDevice, stream.get()));
    find_motion<<<frame_grid(frame), frame_block(), 0, stream.get()>>>(frame, previous);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy2DAsync(slot.host.get(), row_bytes, frame.ptr, frame.pitch, row_bytes,
                                 height, cudaMemcpyDeviceToHost, stream.get()));
    CUDA_CHECK(cudaStreamSynchronize(stream.get()));
    std::memcpy(screen(), slot.host.get(), frame_bytes);
  }
}

}  // namespace exercise
