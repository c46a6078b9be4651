#include <cufftXt.h>

#include <algorithm>
#include <chrono>
#include <harness/cuda.hpp>
#include <harness/fft.hpp>
#include <harness/fft_picture.hpp>
#include <memory>
#include <set>
#include <thread>

#include "handle.hpp"
#include "redirect.hpp"

namespace exercise {
void plan_across(cufftHandle plan, std::vector<int> gpus, int width, int height);
cudaLibXtDesc* scatter(cufftHandle plan, cufftComplex* host);
void transform(cufftHandle plan, cudaLibXtDesc* image, int direction);
void gather(cufftHandle plan, cudaLibXtDesc* image, cufftComplex* host);
void scale(cudaLibXtDesc* image, float factor);
}  // namespace exercise

using namespace harness;

namespace {

// An image that the answer has shared out among `parts` GPUs, all of them card 0.
class SplitImage {
 public:
  SplitImage(Size size, int parts)
      : SplitImage(complex_signals({size.height, size.width}), parts) {}

  SplitImage(Signals image, int parts) : samples(std::move(image)) {
    exercise::plan_across(handle_.plan, std::vector<int>(parts, 0), samples.n[1], samples.n[0]);
    std::vector<cufftComplex> host = elements<cufftComplex>(samples);
    image_.reset(exercise::scatter(handle_.plan, host.data()));
    require(image_ != nullptr, "scatter returns a null pointer.");
    require_equal(image_->descriptor->nGPUs, parts, "The number of parts",
                  "Is the plan told its GPUs before it is made?");
  }

  void transform(int direction) { exercise::transform(handle_.plan, image_.get(), direction); }
  void scale(float factor) { exercise::scale(image_.get(), factor); }

  std::vector<cufftComplex> gathered() {
    // With room to spare, for an answer that copies whole allocations.
    std::vector<cufftComplex> host(4 * samples.values.size(), poison<cufftComplex>());
    exercise::gather(handle_.plan, image_.get(), host.data());
    host.resize(samples.values.size());
    return host;
  }

  void require_holds(const Signals& expected, const std::string& advice) {
    SignalOptions options;
    options.advice = advice;
    options.picked_out = true;  // shuffled parts can look like rows of the wrong length
    require_signals(gathered(), expected, options);
  }

  const Signals samples;

 private:
  exercise::Handle handle_;
  std::unique_ptr<cudaLibXtDesc, decltype(&cufftXtFree)> image_{nullptr, cufftXtFree};
};

void forward(Size size, int parts) {
  SplitImage image(size, parts);
  image.transform(CUFFT_FORWARD);
  image.require_holds(forward_dft(image.samples),
                      "A transform leaves the parts shuffled. Does cufftXtMemcpy gather them?");
}

// A descriptor made by hand, whose parts lie in one array of ones with a spare value after each.
class Parts {
 public:
  explicit Parts(const std::vector<std::size_t>& counts) {
    for (const std::size_t count : counts) starts_.push_back(starts_.back() + count + 1);
    const std::vector<cufftComplex> ones(starts_.back(), {1, 1});
    cufftComplex* values = nullptr;
    require(cudaMalloc(&values, ones.size() * sizeof ones[0]) == cudaSuccess, "The card is full.");
    values_.reset(values);
    cudaMemcpy(values, ones.data(), ones.size() * sizeof ones[0], cudaMemcpyHostToDevice);
    std::fill(std::begin(parts.GPUs), std::end(parts.GPUs), absent_card);
    for (const std::size_t count : counts) {
      parts.GPUs[parts.nGPUs] = 0;
      parts.data[parts.nGPUs] = values + starts_[parts.nGPUs];
      parts.size[parts.nGPUs++] = count * sizeof(cufftComplex);
    }
  }

  void scale(float factor) {
    cudaLibXtDesc image{};
    image.descriptor = &parts;
    exercise::scale(&image, factor);
  }

  // A part's last value, and the spare one after it.
  std::pair<float, float> end_of(int part) const {
    cufftComplex two[2];
    cudaMemcpy(two, values_.get() + starts_[part + 1] - 2, sizeof two, cudaMemcpyDeviceToHost);
    return {two[0].x, two[1].x};
  }

  static constexpr int absent_card = 9999;
  cudaXtDesc parts{};

 private:
  std::vector<std::size_t> starts_{0};
  std::unique_ptr<cufftComplex, decltype(&cudaFree)> values_{nullptr, cudaFree};
};

void require_failed_copy_thrown() {
  static int images;
  images = 0;
  Redirects redirects(exercise::scatter);
  redirects.add(
      "cufftXtMalloc", +[](cufftHandle plan, cudaLibXtDesc** image, cufftXtSubFormat format) {
        ++images;
        return cufftXtMalloc(plan, image, format);
      });
  redirects.add(
      "cufftXtFree", +[](cudaLibXtDesc* image) {
        --images;
        return cufftXtFree(image);
      });
  redirects.add(
      "cufftXtMemcpy",
      +[](cufftHandle, void*, void*, cufftXtCopyType) { return CUFFT_INTERNAL_ERROR; });
  require_throws(
      [] {
        SplitImage({96, 40}, 2);
      },
      "cufftXtMemcpy failed, and nothing was thrown. Give its result to CUFFT_CHECK.");
  require(images == 0,
          "cufftXtMemcpy failed, and the image was left allocated. The caller never gets its "
          "address, so call cufftXtFree before you throw.");
}

void require_failed_launch_thrown() {
  Parts image({1000, 1000});
  Redirects redirects(exercise::scale);
  for (const char* name :
       {"cudaLaunchKernel", "cudaLaunchKernelExC", "cudaGetLastError", "cudaPeekAtLastError"}) {
    redirects.add(
        name, +[] { return cudaErrorLaunchOutOfResources; });
  }
  require_throws([&] { image.scale(2); },
                 "A launch was refused, and nothing was thrown. Follow it with "
                 "CUDA_CHECK(cudaGetLastError()).");
}

// Card 0 plays three cards. The answer starts on card 2, and the parts lie on 0 and 1.
void require_each_card_waited_for() {
  static int current;
  static std::set<int> waited_for;
  static bool waited_otherwise;  // for a stream or an event, which may be another card's
  current = 2;
  waited_for.clear();
  waited_otherwise = false;
  Parts image({1000, 1000});
  image.parts.GPUs[1] = 1;
  Redirects redirects(exercise::scale);
  redirects.add(
      "cudaGetDevice", +[](int* card) {
        *card = current;
        return cudaSuccess;
      });
  redirects.add(
      "cudaSetDevice", +[](int card) {
        current = card;
        return cudaSuccess;
      });
  redirects.add(
      "cudaGetDeviceCount", +[](int* count) {
        *count = 3;
        return cudaSuccess;
      });
  redirects.add(
      "cudaDeviceGetAttribute", +[](int* value, cudaDeviceAttr attribute, int) {
        return cudaDeviceGetAttribute(value, attribute, 0);
      });
  for (const char* name : {"cudaGetDeviceProperties", "cudaGetDeviceProperties_v2"}) {
    redirects.add(
        name,
        +[](cudaDeviceProp* properties, int) { return cudaGetDeviceProperties(properties, 0); });
  }
  redirects.add(
      "cudaDeviceSynchronize", +[] {
        waited_for.insert(current);
        return cudaDeviceSynchronize();
      });
  redirects.add(
      "cudaStreamSynchronize", +[](cudaStream_t stream) {
        waited_for.insert(current);
        waited_otherwise |= stream != nullptr;
        return cudaStreamSynchronize(stream);
      });
  redirects.add(
      "cudaEventSynchronize", +[](cudaEvent_t event) {
        waited_otherwise = true;
        return cudaEventSynchronize(event);
      });
  image.scale(2);
  require_equal(current, 2, "The current device after scale",
                "Ask cudaGetDevice first, and go back to that card at the end.");
  if (waited_otherwise || waited_for.empty()) return;  // another case sees whether it waits at all
  for (const int card : {0, 1}) {
    require(waited_for.count(card) > 0,
            fmt::format("Nothing waited for card {}. cudaDeviceSynchronize waits for the current "
                        "device only, so call cudaSetDevice before it, for every part.",
                        card));
  }
}

}  // namespace

TEST_CASE("scattering and gathering") {
  trial("96x40 in two parts", [] {
    SplitImage image({96, 40}, 2);
    image.require_holds(image.samples, "Does scatter fill the image, and gather copy all of it?");
  });
  trial("when the copy fails", require_failed_copy_thrown);
}

TEST_CASE("a forward transform") {
  trial("96x40 in two parts", [] { forward({96, 40}, 2); });
  trial("45x35 in two unequal parts", [] { forward({45, 35}, 2); });
  trial("64x128 in four parts", [] { forward({64, 128}, 4); });
  const Size size{drawn_int("width", 46, 95), drawn_int("height", 32, 64)};
  trial(fmt::format("{}x{} in two parts", size.width, size.height), [&] { forward(size, 2); });
}

TEST_CASE("a round trip, normalised in the middle") {
  trial("45x35 in two unequal parts", [] {
    SplitImage image({45, 35}, 2);
    image.transform(CUFFT_FORWARD);
    image.scale(1.0f / (45 * 35));
    image.transform(CUFFT_INVERSE);
    image.require_holds(image.samples, "Is every part scaled, each to its own size?");
  });
}

TEST_CASE("scale keeps to each part, however large, and waits") {
  trial("parts of 1,000 and 9,000,001 values", [] {
    Parts image({1000, 9'000'001});
    image.scale(2);  // loading the kernel may wait for the device, and so must not be counted
    cudaLaunchHostFunc(
        nullptr, [](void*) { std::this_thread::sleep_for(std::chrono::milliseconds(100)); },
        nullptr);
    image.scale(2);
    require(cudaStreamQuery(nullptr) == cudaSuccess, "scale returns while its kernels still run.");
    for (const int part : {0, 1}) {
      require_equal(image.end_of(part).first, 4.0f, "Doubled twice, a part's last 1");
      require_equal(image.end_of(part).second, 1.0f, "The value just past a part",
                    "Does the guard stop the thread whose index is the count?");
    }
  });
}

TEST_CASE("scale works on each part's own card") {
  trial("the second is not there", [] {
    Parts image({1000, 1000});
    image.parts.GPUs[1] = Parts::absent_card;
    const char* advice = "Is each launch preceded by CUDA_CHECK(cudaSetDevice(...))?";
    require_throws([&] { image.scale(2); }, fmt::format("Nothing was thrown. {}", advice));
    cudaGetLastError();
    require(image.end_of(1).first == 1, fmt::format("Card 0 scaled the other's part. {}", advice));
  });
  trial("on three pretended cards", require_each_card_waited_for);
  trial("when a launch fails", require_failed_launch_thrown);
}

PICTURE_OF_PASS {
  SplitImage image(scene_signals(Scene::marbles, 1, {270, 180}), 2);
  image.transform(CUFFT_FORWARD);
  show_signals("the image", image.samples);
  show_signals("its spectrum, gathered from two parts", image.gathered(),
               {Holds::spectrum, image.samples.n});
}
