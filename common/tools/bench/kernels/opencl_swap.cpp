// The OpenCL swap as a contender. Its pixels cross through the host, which is not timed.
#include <ocl/swap_red_blue.hpp>

#include "contests.hpp"

namespace bench {
namespace {

class OpenClSide {
 public:
  explicit OpenClSide(const Image<std::uint8_t>& from)
      : w_(from.w / 3), h_(from.h), pitch_bytes_(from.pitch), pixels_(from.pitch * from.h) {
    const std::string name = ocl::device_name(session_.device);
    if (const std::string card = card_name(); !card.empty() && name != card) {
      throw std::runtime_error("its device is " + name);
    }
    cross(pixels_.data(), from.ptr, cudaMemcpyDeviceToHost);
    from_ = buffer();
    to_ = buffer();
  }

  // `to` is copied both ways, so that its poison is there for the kernel to overwrite.
  void swap_into(const Bytes& to) {
    cl_command_queue queue = session_.queue.get();
    cross(pixels_.data(), to.ptr, cudaMemcpyDeviceToHost);
    CL_CHECK(clEnqueueWriteBuffer(queue, to_.get(), CL_TRUE, 0, pixels_.size(), pixels_.data(), 0,
                                  nullptr, nullptr));
    swap_ms();
    CL_CHECK(clEnqueueReadBuffer(queue, to_.get(), CL_TRUE, 0, pixels_.size(), pixels_.data(), 0,
                                 nullptr, nullptr));
    cross(to.ptr, pixels_.data(), cudaMemcpyHostToDevice);
  }

  double swap_ms() {
    const ocl::Event done =
        swap_.enqueue(from_.get(), pitch_bytes_, to_.get(), pitch_bytes_, w_, h_);
    CL_CHECK(clFinish(session_.queue.get()));
    const auto nanoseconds = [&](cl_profiling_info moment) {
      cl_ulong value = 0;
      CL_CHECK(clGetEventProfilingInfo(done.get(), moment, sizeof value, &value, nullptr));
      return value;
    };
    return 1e-6 * (nanoseconds(CL_PROFILING_COMMAND_END) - nanoseconds(CL_PROFILING_COMMAND_START));
  }

 private:
  void cross(void* to, const void* from, cudaMemcpyKind kind) const {
    CUDA_CHECK(cudaMemcpy2D(to, pitch_bytes_, from, pitch_bytes_, std::size_t{3} * w_, h_, kind));
  }

  ocl::Mem buffer() {
    cl_int status = CL_SUCCESS;
    ocl::Mem made(clCreateBuffer(session_.context.get(), CL_MEM_COPY_HOST_PTR, pixels_.size(),
                                 pixels_.data(), &status));
    if (status != CL_SUCCESS) throw ocl::Error(status, "clCreateBuffer");
    return made;
  }

  int w_;
  int h_;
  std::size_t pitch_bytes_;
  std::vector<std::uint8_t> pixels_;
  ocl::Session session_ = ocl::open_session(CL_QUEUE_PROFILING_ENABLE);
  ocl::RedBlueSwap swap_{session_};
  ocl::Mem from_;
  ocl::Mem to_;
};

}  // namespace

Contender opencl_swap(const Image<std::uint8_t>& from, const Image<std::uint8_t>& to) {
  const auto side = std::make_shared<OpenClSide>(from);
  return {ours_in_opencl, "ocl::RedBlueSwap", [side, to] { side->swap_into(to); },
          [side] { return side->swap_ms(); }};
}

}  // namespace bench
