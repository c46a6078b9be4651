#include "strided.hpp"

namespace {

void check_histogram(int w, int h, int ch, Placing placing, const Bytes& bytes) {
  INFO(w << "x" << h << "x" << ch << " at " << placing.offset << "," << placing.padding);
  const Strided<std::uint8_t> image(w, h, ch, placing, bytes);
  Strided<unsigned> counts(256 * ch, 1, 1, placings[2]);
  dmem::histogram(image.view, counts.view.ptr);
  std::vector<unsigned> expected(256UL * ch);
  for (int i = 0; i < w * h * ch; ++i) ++expected[i / (w * h) * 256 + bytes[i]];
  CHECK(counts.samples() == expected);
}

}  // namespace

TEST_CASE_METHOD(Checked, "histogram counts each channel, for any width, pitch and address") {
  for (const Placing placing : placings) {
    for (const int w : {1, 16, 47}) check_histogram(w, 9, 2, placing, noise_bytes(18UL * w));
  }
}

TEST_CASE_METHOD(Checked, "histogram counts images that outnumber its threads") {
  int processors = 0;
  CUDA_CHECK(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0));
  const int h = 2 * processors * 1024 + 100;
  check_histogram(17, h, 1, placings[1], noise_bytes(17UL * h));
  check_histogram(700, 30, 1, placings[0], Bytes(21000, 255));
}

TEST_CASE_METHOD(Checked, "histogram refuses null counts, and more samples than it can count") {
  const D_mem<std::uint8_t> image = random_image<std::uint8_t>(4, 4, 1);
  check_refused<std::invalid_argument>([&] { dmem::histogram(image, nullptr); }, {"null"});
  unsigned count = 0;
  const dmem::D_data<std::uint8_t> huge{image.d_data.ptr, 65536, 65536, 65536, 1};
  check_refused<std::invalid_argument>([&] { dmem::histogram(huge, &count); }, {"32 bits"});
}
