// A cv::cuda::GpuMat over dmem's memory, and a view of a GpuMat. Neither needs OpenCV's CUDA
// modules.
#include <dmem/dmem.hpp>
#include <opencv2/core/cuda.hpp>

int main() {
  dmem::D_mem<std::uint16_t> image;
  image.open_2d(40, 30, 2);
  for (std::size_t i = 0; i < image.h_data.size(); ++i) image.h_data.ptr[i] = i;
  image.h2d();

  const dmem::D_data<std::uint16_t> plane = image.channel(1);
  cv::cuda::GpuMat whole(plane.h, plane.w, CV_16UC1, plane.ptr, plane.pitch);

  cv::cuda::GpuMat mat = whole(cv::Rect(3, 5, 10, 4));
  const auto view = dmem::view_of(mat.ptr<std::uint16_t>(), mat.step, mat.cols, mat.rows);
  const dmem::Statistics found = dmem::statistics(view).front();
  return found.min == image.h_data.val(3, 5, 1) && found.max == image.h_data.val(12, 8, 1) ? 0 : 1;
}
