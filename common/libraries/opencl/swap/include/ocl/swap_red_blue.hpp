// The swap of red and blue in 8-bit RGB, at the speed of a copy.
#pragma once

#include <ocl/program.hpp>
#include <ocl/session.hpp>
#include <stdexcept>

namespace ocl {

class RedBlueSwap {
 public:
  // The session must outlive this.
  explicit RedBlueSwap(const Session& session)
      : queue_(session.queue.get()),
        kernel_(create_kernel(build_program(session.context.get(), session.device, source).get(),
                              "swap_red_blue")) {}

  // `to` may be `from`, with the same pitch. Pitches that 4 divides are the fast ones. Does not
  // wait.
  Event enqueue(cl_mem from, std::size_t from_pitch_bytes, cl_mem to, std::size_t to_pitch_bytes,
                int w, int h) {
    require_rows(from, from_pitch_bytes, w, h);
    require_rows(to, to_pitch_bytes, w, h);
    set_args(kernel_.get(), from, cl_ulong{from_pitch_bytes}, to, cl_ulong{to_pitch_bytes}, w);
    const std::size_t local[] = {128, 1};
    const std::size_t global[] = {((w - 1) / (4 * local[0]) + 1) * local[0],
                                  static_cast<std::size_t>(h)};
    cl_event done = nullptr;
    CL_CHECK(clEnqueueNDRangeKernel(queue_, kernel_.get(), 2, nullptr, global, local, 0, nullptr,
                                    &done));
    return Event(done);
  }

 private:
  static void require_rows(cl_mem buffer, std::size_t pitch_bytes, int w, int h) {
    std::size_t size_bytes = 0;
    CL_CHECK(clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size_bytes, &size_bytes, nullptr));
    const std::size_t row_bytes = std::size_t{3} * w;
    if (w >= 1 && h >= 1 && row_bytes <= pitch_bytes && row_bytes <= size_bytes &&
        h - 1u <= (size_bytes - row_bytes) / pitch_bytes) {
      return;
    }
    throw std::invalid_argument("RedBlueSwap: a buffer of " + std::to_string(size_bytes) +
                                " bytes with a pitch of " + std::to_string(pitch_bytes) +
                                " cannot hold " + std::to_string(w) + "x" + std::to_string(h) +
                                " RGB pixels");
  }

  // Four pixels are three aligned uchar4: RGBR GBRG BRGB.
  static constexpr const char* source = R"(
    kernel void swap_red_blue(global const uchar* from, ulong from_pitch_bytes,
                              global uchar* to, ulong to_pitch_bytes, int w) {
      const size_t x = 4 * get_global_id(0);
      from += get_global_id(1) * from_pitch_bytes + 3 * x;
      to += get_global_id(1) * to_pitch_bytes + 3 * x;
      if (x + 4 <= (size_t)w && (from_pitch_bytes | to_pitch_bytes) % 4 == 0) {
        global const uchar4* in = (global const uchar4*)from;
        global uchar4* out = (global uchar4*)to;
        const uchar4 a = in[0], b = in[1], c = in[2];
        out[0] = (uchar4)(a.z, a.y, a.x, b.y);
        out[1] = (uchar4)(b.x, a.w, c.x, b.w);
        out[2] = (uchar4)(b.z, c.w, c.z, c.y);
        return;
      }
      for (size_t i = 0; i < 4 && x + i < (size_t)w; ++i) {
        const uchar red = from[3 * i];
        to[3 * i] = from[3 * i + 2];
        to[3 * i + 1] = from[3 * i + 1];
        to[3 * i + 2] = red;
      }
    })";

  cl_command_queue queue_;
  Kernel kernel_;
};

}  // namespace ocl
