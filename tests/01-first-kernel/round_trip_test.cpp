#include <harness/cuda.hpp>
#include <harness/picture.hpp>
#include <stdexcept>

namespace exercise {
void round_trip(const float* src, float* dst, std::size_t count,
                const std::function<void(float* on_device)>& work);
}

using namespace harness;
using Floats = img::Image<float>;

namespace {

// What `work` saw. It is judged afterwards: failing inside would skip the answer's cudaFree.
struct Visit {
  int times = 0;
  bool on_device = true;
  bool fits = false;
  Floats arrived;
};

// Plays the kernel: takes the uploaded floats, and leaves `replacement` in their place.
void exchange(float* device, const Floats& replacement, Visit& visit) {
  ++visit.times;
  const std::size_t size_bytes = replacement.size_bytes();
#ifdef WORKBOOK_CPU_DEVICE
  const auto allocation = cpu_device::allocation_at(device);
  visit.on_device = allocation && allocation->function == "cudaMalloc";
  if (!visit.on_device || allocation->bytes < size_bytes) return;
#endif
  visit.arrived = replacement;
  visit.fits =
      cudaMemcpy(visit.arrived.data(), device, size_bytes, cudaMemcpyDeviceToHost) == cudaSuccess &&
      cudaMemcpy(device, replacement.data(), size_bytes, cudaMemcpyHostToDevice) == cudaSuccess;
}

CompareOptions about(const char* what) {
  CompareOptions options;
  options.what = what;
  return options;
}

void travel(Size size) {
  const Floats input = test_image<float>(size, 1);
  Floats changed = input;
  for (float& sample : changed.samples) sample = 1 - sample;
  // Zeros follow the input, so that a round trip of too many bytes marks what follows `dst`.
  std::vector<float> src = input.samples;
  src.resize(4 * src.size());
  HostImage dst(poisoned_image<float>(size, 1));
  Visit visit;
  exercise::round_trip(src.data(), dst.data(), input.samples.size(),
                       [&](float* device) { exchange(device, changed, visit); });

  require_equal(visit.times, 1, "The number of calls of `work`",
                "Call it between the upload and the download.");
  require(visit.on_device, "The pointer that `work` got is not live memory from cudaMalloc.");
  require(visit.fits, fmt::format("The memory that `work` got does not hold {} floats, which are "
                                  "{} bytes. cudaMalloc counts bytes.",
                                  input.samples.size(), input.size_bytes()));
  require_image(visit.arrived, input, {}, about("the upload"));
  require(dst.image() != input,
          "`dst` holds the floats as they were before `work` changed them. Download from the "
          "device, after `work`.");
  require_image(dst.image(), changed, {}, about("the download"));
}

// On the CPU device, the trial around this also reports the memory that an exception strands.
void travel_into_trouble(const std::function<void(float*)>& work, const std::string& complaint) {
  HostImage src(test_image<float>(typical_size, 1));
  HostImage dst(poisoned_image<float>(typical_size, 1));
  const std::size_t count = std::size_t{typical_size.width} * typical_size.height;
  require_throws([&] { exercise::round_trip(src.data(), dst.data(), count, work); }, complaint);
}

}  // namespace

TEST_CASE("there and back") { for_each_size(travel); }

TEST_CASE("freeing the memory when `work` throws") {
  trial("", [] {
    [[maybe_unused]] const float* given = nullptr;
    travel_into_trouble(
        [&](float* device) {
          given = device;
          throw std::runtime_error("the work went wrong");
        },
        "The exception from `work` never reached the caller.");
#ifdef WORKBOOK_CPU_DEVICE
    require(!cpu_device::allocation_at(given),
            "The exception jumped over your cudaFree. Give the pointer to a std::unique_ptr, "
            "whose destructor runs either way.");
#endif
  });
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("calls that fail") {
  const auto sabotage = [](const char* label, const char* function, int nth, cudaError_t error) {
    trial(label, [&] {
      cpu_device::fail_call(function, nth, error);
      travel_into_trouble([](float*) {}, "round_trip did not throw. Wrap that call in CUDA_CHECK.");
      for (const cpu_device::Finding& refusal : cpu_device::refusals()) {
        require(refusal.title.rfind(function, 0) == 0,
                "round_trip went on after the first failure. Wrap that call in CUDA_CHECK.");
      }
    });
  };
  sabotage("the allocation", "cudaMalloc", 1, cudaErrorMemoryAllocation);
  sabotage("the upload", "cudaMemcpy", 1, cudaErrorUnknown);
  sabotage("the download", "cudaMemcpy", 2, cudaErrorUnknown);
}
#endif

PICTURE_OF_PASS {
  const Floats before = scene<float>(Scene::marbles, 3);
  Floats negative = before;
  for (float& sample : negative.samples) sample = 1 - sample;
  HostImage dst(poisoned_image<float>(scene_size, 3));
  Visit visit;
  exercise::round_trip(before.data(), dst.data(), before.samples.size(),
                       [&](float* device) { exchange(device, negative, visit); });
  show("as it arrived on the device", visit.arrived);
  show("back on the host, after `work` has inverted it", dst.image());
}
