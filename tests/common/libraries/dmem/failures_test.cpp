// Each call of the runtime that an operation makes is made to fail in turn.
#include <functional>
#include <sstream>
#include <tuple>

#include "support.hpp"

#ifdef CPU_DEVICE_RUNTIME
namespace {

using Image = D_mem<std::uint8_t>;

// All that may fail, but for frees, whose errors a destructor cannot report.
const char* const fallible_calls[] = {"cudaMalloc",
                                      "cudaMallocPitch",
                                      "cudaMallocHost",
                                      "cudaGetDevice",
                                      "cudaDeviceGetAttribute",
                                      "cudaCreateTextureObject",
                                      "cudaEventCreate",
                                      "cudaEventRecord",
                                      "cudaEventSynchronize",
                                      "cudaEventElapsedTime",
                                      "cudaMemcpy",
                                      "cudaMemcpy2DAsync",
                                      "<<<>>>",
                                      "cudaStreamSynchronize",
                                      "cudaDeviceSynchronize"};

auto identity_of(const Image& image) {
  const auto& d = image.d_data;
  const auto& h = image.h_data;
  return std::tuple{d.ptr,    d.pitch, d.w, d.h, d.ch, d.texture,
                    d.filter, h.ptr,   h.w, h.h, h.ch, h.info.photometric};
}

Bytes samples_of(const Image& image) {
  if (!image.is_open()) return {};
  Bytes both = host_bytes(image.h_data);
  for (const auto byte : device_bytes(image.d_data)) both.push_back(byte);
  return both;
}

// Returns how many failures were injected. Samples may change only if the device had begun to
// write them, for which `copying` lists the calls that can come too late.
int fail_each_call(bool open, const std::function<void(Image&)>& operation,
                   const std::string& copying = "") {
  int failures = 0;
  for (const char* function : fallible_calls) {
    for (int nth = 1;; ++nth) {
      INFO("call " << nth << " of " << function);
      Image image = open ? random_image<std::uint8_t>(7, 3, 3) : Image();
      const auto identity = identity_of(image);
      const Bytes samples = samples_of(image);
      const int calls_before = cpu_device::calls(function);
      cpu_device::fail_call(function, nth, cudaErrorMemoryAllocation);
      try {
        operation(image);
        CHECK(cpu_device::calls(function) - calls_before < nth);  // else the error was swallowed
        cpu_device::fail_call(function, 0, cudaSuccess);
        break;
      } catch (const dmem::CudaError& error) {
        CHECK(error.code() == cudaErrorMemoryAllocation);
      }
      ++failures;
      CUDA_CHECK(cudaDeviceSynchronize());
      CHECK((identity_of(image) == identity));
      if (!sys::contains(copying, std::string(function) + " ")) CHECK(samples_of(image) == samples);
      CHECK_NOTHROW(operation(image));
    }
  }
  return failures;
}

}  // namespace

TEST_CASE_METHOD(Checked, "a failure in opening or in changing the texture changes nothing") {
  CHECK(fail_each_call(false, [](Image& image) { image.h_data.open(7, 3, 3); }) == 1);
  CHECK(fail_each_call(false, [](Image& image) { image.open_2d(7, 3, 3); }) >= 5);
  CHECK(fail_each_call(true, [](Image& image) { image.use_tex(cudaFilterModeLinear); }) >= 4);
}

TEST_CASE_METHOD(Checked, "a failure in a timed copy leaks no event") {
  std::ostringstream log;
  const auto copy = [&](Image& image) {
    image.log_times_to(&log);
    image.h2d();
    image.d2h();
  };
  CHECK(fail_each_call(true, copy) == 16);
}

TEST_CASE_METHOD(Checked,
                 "a failure in imread changes no more than samples that were on their way") {
  const bool interleaved = GENERATE(false, true);
  img::WriteOptions options;
  options.layout = interleaved ? img::Layout::interleaved : img::Layout::planar;
  random_image<std::uint8_t>(7, 3, 3, 2).imwrite(path("a.tif"), options);
  const auto read = [&](Image& image) { image.imread(path("a.tif")); };
  CHECK(fail_each_call(false, read) >= 7);
  CHECK(fail_each_call(true, read, "cudaMemcpy2DAsync cudaStreamSynchronize ") ==
        (interleaved ? 5 : 3));
}

TEST_CASE_METHOD(Checked, "a failure in imwrite changes neither the image nor the old file") {
  const auto write = [&](Image& image) {
    sys::write_file(path("a.png"), "old");
    try {
      image.imwrite(path("a.png"));
    } catch (const dmem::CudaError&) {
      CHECK(sys::read_file(path("a.png")) == "old");
      throw;
    }
  };
  CHECK(fail_each_call(true, write) == 5);
}
#endif
