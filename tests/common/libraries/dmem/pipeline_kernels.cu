#include "pipeline_kernels.hpp"

#include <algorithm>

namespace {

__global__ void to_float(dmem::D_data<std::uint8_t> in, dmem::D_data<float> out) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x >= in.w) return;
  out.val(x, blockIdx.y, blockIdx.z) = in.val(x, blockIdx.y, blockIdx.z) / 255.0f;
}

}  // namespace

void queue_to_float(dmem::D_data<std::uint8_t> in, dmem::D_data<float> out, cudaStream_t stream) {
  to_float<<<dim3((in.w + 127) / 128, in.h, in.ch), 128, 0, stream>>>(in, out);
}

void queue_bad_launch(cudaStream_t stream) {
  to_float<<<1, 4096, 0, stream>>>(dmem::D_data<std::uint8_t>(), dmem::D_data<float>());
}

void convert_video(int w, int h, const std::function<const std::uint8_t*()>& next_frame,
                   const std::function<float*()>& next_screen) {
  const auto capture = [&](dmem::H_data<std::uint8_t>& image) {
    const std::uint8_t* frame = next_frame();
    if (frame != nullptr) std::copy_n(frame, image.size(), image.ptr);
    return frame != nullptr;
  };
  const auto show = [&](const dmem::H_data<float>& image) {
    std::copy_n(image.ptr, image.size(), next_screen());
  };

  constexpr int ring = 4;
  dmem::H_data<std::uint8_t> in[ring];
  dmem::H_data<float> out[ring];
  for (int i = 0; i < ring; ++i) {
    in[i].open(w, h);
    out[i].open(w, h);
  }
  dmem::Pipeline<std::uint8_t, float> pipeline(w, h);

  std::int64_t pushed = 0;
  std::int64_t shown = 0;
  const auto show_oldest = [&] {
    pipeline.wait(shown);
    show(out[shown++ % ring]);
  };
  while (capture(in[pushed % ring])) {
    pipeline.push(in[pushed % ring], out[pushed % ring], queue_to_float);
    if (++pushed - shown == ring) show_oldest();
  }
  while (shown < pushed) show_oldest();
}
