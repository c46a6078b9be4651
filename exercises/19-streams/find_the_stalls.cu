// Mirror a clip and count each frame's bright pixels, with the frames overlapping.
// Lesson: chapters/19-streams#what-stalls-a-pipeline
//
// The threads must go on sharing the work, as they do now.
//
// TODO: the results are right and there are three streams, yet no two frames overlap. Four things
// in mirror_clip see to that, and any one of them would be enough. The kernel is innocent.
#include <cstddef>
#include <rgba_frames.hpp>
#include <stream_owners.hpp>
#include <vector>

namespace exercise {

__global__ void mirror_and_count(Frame in, Frame out, int* bright_pixels) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= in.w || y >= in.h) return;
  const uchar4 pixel = in.val(x, y);
  out.val(in.w - 1 - x, y) = pixel;
  if (pixel.y >= 192) atomicAdd(bright_pixels, 1);
}

// A stream, and the memory that only it uses.
struct Lane {
  Lane(int width, int height) : in(width, height) {}

  Stream stream{cudaStreamDefault};  // a new stream, with the flags that cudaStreamCreate gives
  DeviceFrame in;
  Owner<int> counter = device_array<int>(1);
};

// `clip` and `mirrored` are pinned, and each holds `frames` packed frames, at least one. Returns
// each frame's number of bright pixels, when `mirrored` is complete. No frame may use the default
// stream.
std::vector<int> mirror_clip(const uchar4* clip, uchar4* mirrored, int width, int height,
                             int frames) {
  const std::size_t row_bytes = sizeof(uchar4) * width;
  const std::size_t frame_pixels = static_cast<std::size_t>(width) * height;
  std::vector<int> counts(frames);
  constexpr int lane_count = 3;
  const Lane lanes[lane_count] = {{width, height}, {width, height}, {width, height}};

  for (int i = 0; i < frames; ++i) {
    const Lane& lane = lanes[i % lane_count];
    cudaStream_t stream = lane.stream.get();
    const Frame in = lane.in.view();
    const DeviceFrame result(width, height);
    const Frame out = result.view();

    CUDA_CHECK(cudaMemset(lane.counter.get(), 0, sizeof(int)));
    CUDA_CHECK(cudaMemcpy2DAsync(in.ptr, in.pitch, clip + i * frame_pixels, row_bytes, row_bytes,
                                 height, cudaMemcpyHostToDevice, stream));
    mirror_and_count<<<frame_grid(in), frame_block(), 0, stream>>>(in, out, lane.counter.get());
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy2DAsync(mirrored + i * frame_pixels, row_bytes, out.ptr, out.pitch,
                                 row_bytes, height, cudaMemcpyDeviceToHost, stream));
    CUDA_CHECK(cudaMemcpyAsync(&counts[i], lane.counter.get(), sizeof(int), cudaMemcpyDeviceToHost,
                               stream));
    CUDA_CHECK(cudaStreamSynchronize(stream));  // to hear of a fault in good time
  }
  return counts;
}

}  // namespace exercise
