// The parts of Pipeline's tests that the CUDA compiler has to see.
#pragma once

#include <cstdint>
#include <dmem/pipeline.hpp>
#include <functional>

// out = in / 255. It only queues.
void queue_to_float(dmem::D_data<std::uint8_t> in, dmem::D_data<float> out, cudaStream_t stream);

// A launch that the runtime refuses, and that nothing checks.
void queue_bad_launch(cudaStream_t stream);

// The example of docs/dmem-pipeline.md. The CPU device watches it touch the host's images.
void convert_video(int w, int h, const std::function<const std::uint8_t*()>& next_frame,
                   const std::function<float*()>& next_screen);
