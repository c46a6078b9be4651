#include <fft_job.hpp>
#include <plan_handle.hpp>

#include "support.hpp"

namespace exercise {
std::size_t make_plan(cufftHandle handle, FftJob job);
MemoryNeeds estimate_memory(FftJob job);
std::size_t refine_work_bytes(cufftHandle handle, FftJob job);
}  // namespace exercise

using namespace harness;
using exercise::FftJob;
using support::check;

namespace {

constexpr int prime = 10007;  // a GPU's work size for small and smooth sizes is often 0

// Which of cuFFT's four families plans a job, and what that family's two estimates say of it.
struct Quote {
  FftJob job;
  std::string family;
  cufftResult (*estimate)(int* n, int batch, std::size_t* bytes);
  cufftResult (*refine)(cufftHandle handle, int* n, int batch, std::size_t* bytes);
};

template <int rank>
Quote many(const FftJob& job) {
  return {job, "Many",
          [](int* n, int batch, std::size_t* bytes) {
            return cufftEstimateMany(rank, n, nullptr, 1, 0, nullptr, 1, 0, CUFFT_R2C, batch,
                                     bytes);
          },
          [](cufftHandle handle, int* n, int batch, std::size_t* bytes) {
            return cufftGetSizeMany(handle, rank, n, nullptr, 1, 0, nullptr, 1, 0, CUFFT_R2C, batch,
                                    bytes);
          }};
}

std::vector<Quote> quotes() {
  return {{{{prime}, random_int(2, 9)},
           "1d",
           [](int* n, int batch, std::size_t* bytes) {
             return cufftEstimate1d(n[0], CUFFT_R2C, batch, bytes);
           },
           [](cufftHandle handle, int* n, int batch, std::size_t* bytes) {
             return cufftGetSize1d(handle, n[0], CUFFT_R2C, batch, bytes);
           }},
          {{{6, prime}, 1},
           "2d",
           [](int* n, int, std::size_t* bytes) {
             return cufftEstimate2d(n[0], n[1], CUFFT_R2C, bytes);
           },
           [](cufftHandle handle, int* n, int, std::size_t* bytes) {
             return cufftGetSize2d(handle, n[0], n[1], CUFFT_R2C, bytes);
           }},
          {{{3, 5, prime}, 1},
           "3d",
           [](int* n, int, std::size_t* bytes) {
             return cufftEstimate3d(n[0], n[1], n[2], CUFFT_R2C, bytes);
           },
           [](cufftHandle handle, int* n, int, std::size_t* bytes) {
             return cufftGetSize3d(handle, n[0], n[1], n[2], CUFFT_R2C, bytes);
           }},
          many<2>({{6, prime}, 3}),
          many<3>({{3, 5, prime}, 2})};
}

std::string label_of(const FftJob& job) {
  std::string sizes;
  for (const int size : job.n) sizes += fmt::format("{}{}", sizes.empty() ? "" : ", ", size);
  return fmt::format("n = {{{}}} and batch = {}", sizes, job.batch);
}

void require_only_asked(const std::string& function) {
#ifdef WORKBOOK_CPU_DEVICE
  require(cpu_device::counts().plans == 0 && cpu_device::counts().allocations == 0,
          "A plan was made or memory allocated, which may be the very thing that does not fit.");
#endif
  require_call(function, "It is the twin of the call that would plan this job.");
}

void require_buffers(const FftJob& job, std::size_t samples, std::size_t bins) {
  trial(label_of(job), [&] {
    const exercise::MemoryNeeds needs = exercise::estimate_memory(job);
    require_equal(needs.samples_bytes, 4 * samples, "samples_bytes",
                  "Count the bytes of the whole batch, in std::size_t from the first factor on.");
    require_equal(needs.bins_bytes, 8 * bins, "bins_bytes",
                  "R2C gives n/2+1 complex values, in the last dimension only.");
  });
}

constexpr const char* same_arguments = "Give it the arguments that make_plan would, in that order.";

#ifdef WORKBOOK_CPU_DEVICE
// A price is worth nothing if make_plan then plans another transform.
void require_planned_as_quoted(Quote quote) {
  quote.job.n.back() = 8;  // small enough to execute
  trial("make_plan, with " + label_of(quote.job), [&] {
    const exercise::PlanHandle plan;
    exercise::make_plan(plan.get(), quote.job);
    require_call("cufftMakePlan" + quote.family, "Leave make_plan as the starter has it.");
    support::require_plan_of(plan.get(), quote.job.n, quote.job.batch);
  });
}

// The size of a work area here is blind to the order of the slower dimensions. A refusal is not:
// it names the dimension at fault, which in both of these jobs is the first.
void require_slowest_first(const std::function<void(const FftJob&)>& ask) {
  trial("n = {0}, and then n = {0, 5, 7}", [&] {
    for (const FftJob& job : {FftJob{{0}, 1}, FftJob{{0, 5, 7}, 1}}) {
      require_throws([&] { ask(job); }, "cuFFT refuses a size of 0, and nothing was thrown.");
    }
    const std::vector<cpu_device::Finding> refusals = cpu_device::refusals();
    require(refusals.empty() || refusals.front().detail == refusals.back().detail,
            fmt::format("cuFFT was given the sizes in another order. {}", same_arguments));
  });
}
#endif

}  // namespace

TEST_CASE("the input and the output") {
  require_buffers({{10}, 3}, 30, 18);
  require_buffers({{4, 7}, 1}, 28, 16);
  require_buffers({{3, 5, 8}, 2}, 240, 150);
  const auto [width, height] = drawn_size();
  const std::size_t rows = std::size_t{3} * height;
  require_buffers({{height, width}, 3}, rows * width, rows * (width / 2 + 1));
  require_buffers({{2048, 2048}, 256}, std::size_t{1} << 30, std::size_t{1025} << 19);
#ifdef WORKBOOK_CPU_DEVICE
  // Otherwise the work area here is exactly as large as the bins.
  trial("a job that needs no work area", [] {
    cpu_device::fail_call("cufftEstimate1d", 1, CUFFT_SUCCESS);  // it stores no size
    require_equal(exercise::estimate_memory({{10}, 3}).bins_bytes, 8U * 18, "bins_bytes",
                  "Have the bins and the work area changed places?");
  });
#endif
}

TEST_CASE("the first estimate") {
  for (Quote& quote : quotes()) {
    trial(label_of(quote.job), [&] {
      const std::size_t bytes = exercise::estimate_memory(quote.job).work_bytes;
      require_only_asked("cufftEstimate" + quote.family);
      std::size_t expected = 0;
      check(quote.estimate(quote.job.n.data(), quote.job.batch, &expected));
      require_equal(bytes, expected, "work_bytes", same_arguments);
    });
  }
#ifdef WORKBOOK_CPU_DEVICE
  require_slowest_first([](const FftJob& job) { exercise::estimate_memory(job); });
#endif
}

TEST_CASE("the closer estimate") {
  for (Quote& quote : quotes()) {
    trial(label_of(quote.job), [&] {
      const exercise::PlanHandle handle;
      const std::size_t bytes = exercise::refine_work_bytes(handle.get(), quote.job);
      require_only_asked("cufftGetSize" + quote.family);
      const exercise::PlanHandle fresh;
      std::size_t expected = 0;
      check(quote.refine(fresh.get(), quote.job.n.data(), quote.job.batch, &expected));
      require_equal(bytes, expected, "The refined size", same_arguments);
    });
  }
#ifdef WORKBOOK_CPU_DEVICE
  require_slowest_first([](const FftJob& job) {
    const exercise::PlanHandle handle;
    exercise::refine_work_bytes(handle.get(), job);
  });
  for (const Quote& quote : quotes()) require_planned_as_quoted(quote);
#endif
}

#ifdef WORKBOOK_CPU_DEVICE
TEST_CASE("a refusal is not a size of 0") {
  for (const Quote& quote : quotes()) {
    trial(label_of(quote.job), [&] {
      const exercise::PlanHandle handle;
      cpu_device::fail_call("cufftEstimate" + quote.family, 1, CUFFT_INVALID_SIZE);
      cpu_device::fail_call("cufftGetSize" + quote.family, 1, CUFFT_INVALID_SIZE);
      require_throws([&] { exercise::estimate_memory(quote.job); },
                     "cuFFT refused the job, and estimate_memory threw nothing.");
      require_throws([&] { exercise::refine_work_bytes(handle.get(), quote.job); },
                     "cuFFT refused the job, and refine_work_bytes threw nothing.");
    });
  }
}
#endif
