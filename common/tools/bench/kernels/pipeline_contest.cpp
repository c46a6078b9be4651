// Frames go up, are blurred and come down. The ceiling is the same copies in both directions at
// once, with no kernel and no order between them.
#include <array>
#include <dmem/dmem.hpp>

#include "contests.hpp"
#include "references.hpp"

namespace bench {
namespace {

constexpr int blur_radius = 4;

class Video {
 public:
  explicit Video(Size size) : size_(size), pipeline_(size.w, size.h) {
    for (int i = 0; i < pictures; ++i) {
      fill_random(scratch_, 1.0f / static_cast<float>(i + 1));
      expected_.emplace_back(size.w, size.h);
      reference::gaussian(scratch_, expected_.back(), blur_radius);
      in_[i].open(size.w, size.h);
      out_[i].open(size.w, size.h);
      CUDA_CHECK(cudaMemcpy2D(in_[i].ptr, scratch_.row_bytes(), scratch_.ptr, scratch_.pitch,
                              scratch_.row_bytes(), size.h, cudaMemcpyDeviceToHost));
    }
  }

  void poison(int byte) {
    for (auto& picture : out_) std::memset(picture.ptr, byte, picture.size() * sizeof(float));
  }

  unsigned long long wrong() const {
    unsigned long long count = 0;
    for (int i = 0; i < pictures; ++i) {
      CUDA_CHECK(cudaMemcpy2D(scratch_.ptr, scratch_.pitch, out_[i].ptr, scratch_.row_bytes(),
                              scratch_.row_bytes(), size_.h, cudaMemcpyHostToDevice));
      count += count_wrong(scratch_, expected_[i]);
    }
    return count;
  }

  void blur(int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      pipeline_.push(in_[frame % pictures], out_[frame % pictures],
                     [](const Floats& from, const Floats& to, cudaStream_t stream) {
                       dmem::gaussian_blur(from, to, reference::gaussian_sigma(blur_radius),
                                           blur_radius, stream);
                     });
    }
    pipeline_.finish();
  }

  void copy_both_ways(int frames) {
    const std::size_t bytes = in_[0].size() * sizeof(float);
    for (int frame = 0; frame < frames; ++frame) {
      CUDA_CHECK(cudaMemcpyAsync(scratch_.ptr, in_[frame % pictures].ptr, bytes,
                                 cudaMemcpyHostToDevice, up_.get()));
      CUDA_CHECK(cudaMemcpyAsync(out_[frame % pictures].ptr, expected_[0].ptr, bytes,
                                 cudaMemcpyDeviceToHost, down_.get()));
    }
    CUDA_CHECK(cudaDeviceSynchronize());
  }

  static constexpr int pictures = 4;  // the frames take turns with them

 private:
  using Stream =
      std::unique_ptr<std::remove_pointer_t<cudaStream_t>, cudaError_t (*)(cudaStream_t)>;
  static Stream make_stream() {
    cudaStream_t stream = nullptr;
    CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    return {stream, cudaStreamDestroy};
  }

  Size size_;
  Image<float> scratch_{size_.w, size_.h};
  std::vector<Image<float>> expected_;
  std::array<dmem::H_data<float>, pictures> in_;
  std::array<dmem::H_data<float>, pictures> out_;
  Stream up_ = make_stream();
  Stream down_ = make_stream();
  dmem::Pipeline<float> pipeline_;
};

}  // namespace

Contest pipeline_contest(Size size) {
  constexpr int frames = 64;
  const auto video = std::make_shared<Video>(size);
  const auto ms_a_frame = [video](void (Video::*play)(int)) {
    return [video, play] { return host_ms([&] { (*video.*play)(frames); }) / frames; };
  };
  return {{{copy_ceiling, "up and down at once", {}, ms_a_frame(&Video::copy_both_ways)},
           {ours, "Pipeline, gaussian_blur", [video] { video->blur(2 * Video::pictures); },
            ms_a_frame(&Video::blur)}},
          [video](int byte) { video->poison(byte); },
          [video] { return video->wrong(); }};
}

}  // namespace bench
