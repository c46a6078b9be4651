#include <algorithm>
#include <cmath>
#include <harness/fft_picture.hpp>
#include <plan_handle.hpp>
#include <stdexcept>

#include "support.hpp"

namespace exercise {
long long batch_within(long long frames, long long pixels, std::size_t budget_bytes);
void transform_histories(cufftComplex* film, long long frames, long long pixels,
                         std::size_t budget_bytes);
}  // namespace exercise

using namespace harness;
using support::hungry_size;

namespace {

std::size_t work_bytes_for(long long frames, long long pixels, long long batch) {
  const exercise::PlanHandle handle;
  std::size_t bytes = 0;
  support::check(cufftGetSizeMany64(handle.get(), 1, &frames, &frames, pixels, 1, &frames, pixels,
                                    1, CUFFT_C2C, batch, &bytes));
  return bytes;
}

// The budget is just enough for `room` histories. Halving may round either way.
void choose_batch(long long pixels, long long room) {
  trial(fmt::format("{} pixels, with room for {}", pixels, room), [&] {
    const std::size_t budget_bytes = work_bytes_for(hungry_size, pixels, room);
    const long long batch = exercise::batch_within(hungry_size, pixels, budget_bytes);
    require(batch >= 1 && batch <= pixels,
            fmt::format("The batch is {}, and should be between 1 and {}.", batch, pixels));
    require(work_bytes_for(hungry_size, pixels, batch) <= budget_bytes,
            fmt::format("A batch of {} is over the budget.", batch));
    const long long before = std::min(2 * batch + 1, pixels);
    require(batch == pixels || work_bytes_for(hungry_size, pixels, before) > budget_bytes,
            fmt::format("The batch is {}, although {} would fit.", batch, before));
#ifdef WORKBOOK_CPU_DEVICE
    require(cpu_device::counts().plans == 0,
            "A plan was made just to learn its size. cufftGetSizeMany64 tells you without.");
#endif
  });
}

// Element (row, column) of a packed table goes to (column, row).
std::vector<cufftComplex> transposed(const std::vector<cufftComplex>& table, std::size_t rows) {
  const std::size_t columns = table.size() / rows;
  std::vector<cufftComplex> result(table.size());
  for (std::size_t i = 0; i < table.size(); ++i)
    result[i % columns * rows + i / columns] = table[i];
  return result;
}

#ifdef WORKBOOK_CPU_DEVICE
void require_every_history_once(long long frames, long long pixels, std::size_t budget_bytes) {
  const std::size_t plans = cpu_device::counts().plans;
  require(plans <= 2, fmt::format("{} plans were made. Equal pieces can share one.", plans));
  long long histories = 0;
  long long largest = 0;
  for (const cpu_device::Transform& transform : cpu_device::counts().transforms) {
    require(!transform.input.embed.empty(),
            "The embeds are null, so cuFFT ignores the strides and distances.");
    require_equal(transform.input.stride, pixels, "istride",
                  "It is the step from one element of a history to the next: a whole frame, which "
                  "may not fit an int.");
    if (transform.batch > 1) {
      require_equal(transform.input.distance, 1, "idist",
                    "It is the distance between the starts of neighbouring histories.");
    }
    require(work_bytes_for(frames, pixels, transform.batch) <= budget_bytes,
            fmt::format("A batch of {} is over the budget.", transform.batch));
    histories += transform.batch;
    largest = std::max(largest, transform.batch);
  }
  require_equal(histories, pixels, "The number of histories transformed",
                "What is left after the last whole batch needs a plan of its own.");
  require_equal(largest, exercise::batch_within(frames, pixels, budget_bytes), "The largest batch",
                "batch_within() says how many fit, and smaller pieces leave the GPU idle.");
}
#endif

void transform(int frames, int pixels, int room) {
  trial(fmt::format("{} frames of {} pixels, with room for {}", frames, pixels, room), [&] {
    const Signals histories = complex_signals({frames}, pixels);
    const DeviceArray<cufftComplex> film(transposed(elements<cufftComplex>(histories), pixels));
    const std::size_t budget_bytes = work_bytes_for(frames, pixels, room);
    exercise::transform_histories(film.data(), frames, pixels, budget_bytes);
#ifdef WORKBOOK_CPU_DEVICE
    require_every_history_once(frames, pixels, budget_bytes);
    require(!cpu_device::has_pending_work(),
            "It returned while the device was still at work. A queued transform uses the plan's "
            "memory, so wait before the plan is destroyed.");
#endif
    SignalOptions options;
    options.before = &histories;
    require_signals(transposed(film.download(), frames), forward_dft(histories), options);
  });
}

}  // namespace

TEST_CASE("a batch that fits the budget") {
  choose_batch(40, 40);
  choose_batch(41, 6);
  choose_batch(41, 1);
  trial("room for none", [] {
    require_throws<std::length_error>([] { exercise::batch_within(hungry_size, 5, 100); },
                                      "Not one history fits: throw std::length_error.");
  });
  choose_batch(drawn_int("pixels", 42, 5000), drawn_int("room", 2, 40));
}

TEST_CASE("a film in one piece") { transform(12, 35, 35); }

TEST_CASE("a film in several pieces") {
  transform(18, 23, 6);
  transform(hungry_size, 3, 2);
  transform(drawn_int("frames", 5, 30), drawn_int("pixels", 24, 60), drawn_int("room", 3, 11));
}

#ifdef WORKBOOK_CPU_DEVICE
// The film would take 80 GB, so the transforms are only recorded.
TEST_CASE("more pixels than an int can count") {
  trial("2 frames of 5000000001 pixels", [] {
    constexpr long long pixels = 5'000'000'001;
    const std::size_t budget_bytes = work_bytes_for(2, pixels, 4'000'000);
    const auto film = DeviceArray<cufftComplex>::poisoned(1);
    cpu_device::mute_kernels(true);
    exercise::transform_histories(film.data(), 2, pixels, budget_bytes);
    require_every_history_once(2, pixels, budget_bytes);
  });
}
#endif

PICTURE_OF_PASS {
  // Each channel of the scene flickers at a frequency of its own.
  constexpr int frames = 6;
  const auto picture = scene<float>(Scene::lighthouse, 3, {90, 60});
  const int pixels = picture.width * picture.height;
  Signals film(Holds::complex_samples, {picture.height, picture.width}, frames);
  for (int t = 0; t < frames; ++t) {
    for (int i = 0; i < 3 * pixels; ++i) {
      film.at(t, i / 3) += picture.samples[i] * std::cos(2 * M_PI * (i % 3) * t / frames) / 3;
    }
  }
  const DeviceArray<cufftComplex> values(elements<cufftComplex>(film));
  exercise::transform_histories(values.data(), frames, pixels,
                                work_bytes_for(frames, pixels, pixels));
  show_signals("a film: red is steady, green flickers, and blue does so faster", film, stretched);
  show_signals("bins 0 to 5: red, green, blue, nothing, blue, green", values.download(), film,
               stretched);
}
