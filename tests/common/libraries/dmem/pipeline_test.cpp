#include <optional>

#include "pipeline_kernels.hpp"
#include "support.hpp"

namespace {

using dmem::D_data;
using Converter = dmem::Pipeline<std::uint8_t, float>;
using Copier = dmem::Pipeline<std::uint8_t>;

static_assert(!std::is_copy_constructible_v<Copier> && !std::is_copy_assignable_v<Copier>);
static_assert(std::is_nothrow_move_constructible_v<Copier> &&
              std::is_nothrow_move_assignable_v<Copier>);

template <typename Out>
struct Clip {
  Clip(int frames, int w, int h, int ch = 1) : in(frames), out(frames) {
    for (int i = 0; i < frames; ++i) {
      in[i].open(w, h, ch);
      out[i].open(w, h, ch);
      randomize(in[i], i);
      std::memset(out[i].ptr, 0, out[i].size() * sizeof(Out));
    }
  }

  std::vector<H_data<std::uint8_t>> in;
  std::vector<H_data<Out>> out;
};

bool is_converted(const H_data<std::uint8_t>& in, const float* out) {
  return std::equal(in.ptr, in.ptr + in.size(), out,
                    [](std::uint8_t from, float to) { return to == from / 255.0f; });
}

void queue_copy(D_data<std::uint8_t> in, D_data<std::uint8_t> out, cudaStream_t stream) {
  CUDA_CHECK(cudaMemcpy2DAsync(out.ptr, out.pitch, in.ptr, in.pitch, in.w,
                               static_cast<std::size_t>(in.h) * in.ch, cudaMemcpyDeviceToDevice,
                               stream));
}

void push_all(Copier& pipeline, Clip<std::uint8_t>& clip) {
  for (std::size_t i = 0; i < clip.in.size(); ++i)
    pipeline.push(clip.in[i], clip.out[i], queue_copy);
}

bool is_copied(const Clip<std::uint8_t>& clip, int frame) {
  return host_bytes(clip.out[frame]) == host_bytes(clip.in[frame]);
}

}  // namespace

TEST_CASE_METHOD(Checked, "every frame comes back converted, at any depth") {
  const int depth = GENERATE(1, 2, 3, 9);
  Clip<float> clip(7, 131, 5, 3);
  Converter pipeline(131, 5, 3, depth);
  for (int i = 0; i < 7; ++i) CHECK(pipeline.push(clip.in[i], clip.out[i], queue_to_float) == i);
  pipeline.finish();
  for (int i = 0; i < 7; ++i) CHECK(is_converted(clip.in[i], clip.out[i].ptr));
}

TEST_CASE_METHOD(Checked, "a frame may come back into its own image, again after finish") {
  Clip<std::uint8_t> clip(1, 9, 4);
  Copier pipeline(9, 4);
  pipeline.finish();
  for (const int value : {5, 6}) {
    pipeline.push(clip.in[0], clip.in[0], [&](auto /*in*/, auto out, cudaStream_t stream) {
      CUDA_CHECK(cudaMemset2DAsync(out.ptr, out.pitch, value, out.w, out.h, stream));
    });
    pipeline.finish();
    CHECK(host_bytes(clip.in[0]) == Bytes(36, value));
  }
}

TEST_CASE_METHOD(Checked, "the manual's video goes through four pairs of host images") {
  const int frames = GENERATE(0, 2, 4, 150);
  Clip<float> clip(frames, 5, 3);
  int captured = 0;
  int shown = 0;
  convert_video(
      5, 3, [&] { return captured < frames ? clip.in[captured++].ptr : nullptr; },
      [&] { return clip.out.at(shown++).ptr; });
  CHECK(shown == frames);
  for (int i = 0; i < frames; ++i) CHECK(is_converted(clip.in[i], clip.out[i].ptr));
}

TEST_CASE_METHOD(Checked, "any earlier frame can be waited for, in any order") {
  Clip<std::uint8_t> clip(70, 5, 3);
  Copier pipeline(5, 3);
  push_all(pipeline, clip);
  for (const int frame : {0, 30, 2, 69, 69}) {
    pipeline.wait(frame);
    CHECK(is_copied(clip, frame));
  }
}

TEST_CASE_METHOD(Checked, "a pipeline moves with its frames, and waits for them when it goes") {
  Clip<std::uint8_t> clip(4, 5, 3);
  Copier first(5, 3);
  push_all(first, clip);
  Copier second = std::move(first);
  // NOLINTNEXTLINE(bugprone-use-after-move)
  check_refused<std::logic_error>([&] { first.finish(); }, {"finish", "moved from"});
  check_refused<std::logic_error>([&] { push_all(first, clip); }, {"push", "moved from"});
  second.wait(1);
  CHECK(is_copied(clip, 1));
  second = Copier(1, 1);
  CHECK(is_copied(clip, 3));
}

TEST_CASE_METHOD(Checked, "wrong arguments are refused by name") {
  using std::invalid_argument;
  check_refused<invalid_argument>([] { Copier(0, 3); }, {"0x3x1"});
  check_refused<invalid_argument>([] { Copier(5, 3, 1, 0); }, {"depth of 0"});

  Copier pipeline(5, 3);
  Clip<std::uint8_t> right(1, 5, 3);
  Clip<std::uint8_t> wrong(1, 3, 5);
  H_data<std::uint8_t> closed;
  check_refused<invalid_argument>([&] { pipeline.push(wrong.in[0], right.out[0], queue_copy); },
                                  {"input", "3x5x1", "5x3x1"});
  check_refused<invalid_argument>([&] { pipeline.push(right.in[0], wrong.out[0], queue_copy); },
                                  {"output", "3x5x1", "5x3x1"});
  check_refused<std::logic_error>([&] { pipeline.push(right.in[0], closed, queue_copy); },
                                  {"output", "not open"});
  CHECK(pipeline.push(right.in[0], right.out[0], queue_copy) == 0);
  check_refused<invalid_argument>([&] { pipeline.wait(1); }, {"no frame 1"});
  check_refused<invalid_argument>([&] { pipeline.wait(-1); }, {"no frame -1"});
}

TEST_CASE_METHOD(Checked, "work that fails costs its own frame and no other") {
  Clip<std::uint8_t> clip(2, 5, 3);
  Copier pipeline(5, 3);
  pipeline.push(clip.in[0], clip.out[0], queue_copy);
  const auto throws = [](auto in, auto out, cudaStream_t stream) {
    queue_copy(in, out, stream);
    throw std::range_error("no luck");
  };
  const auto is_refused = [](auto /*in*/, auto /*out*/, cudaStream_t stream) {
    queue_bad_launch(stream);
  };
  check_refused<std::range_error>([&] { pipeline.push(clip.in[1], clip.out[1], throws); },
                                  {"no luck"});
  CHECK(is_copied(clip, 0));
  check_refused<dmem::CudaError>([&] { pipeline.push(clip.in[1], clip.out[1], is_refused); },
                                 {"the work given to Pipeline::push"});
  CHECK(host_bytes(clip.out[1]) == Bytes(15, 0));
  CHECK(pipeline.push(clip.in[1], clip.out[1], queue_copy) == 1);
  pipeline.finish();
  CHECK(is_copied(clip, 1));
}

#ifdef CPU_DEVICE_RUNTIME
namespace {

double busy_ms(cpu_device::Engine engine) {
  double ms = 0;
  for (const auto& span : cpu_device::counts().work) {
    if (span.engine == engine) ms += span.end_ms - span.start_ms;
  }
  return ms;
}

// Returns how many calls `operation` made of the functions, having failed each in turn.
int fail_each(std::initializer_list<const char*> functions, const std::function<void()>& operation,
              const std::function<void()>& after_failure) {
  int failures = 0;
  for (const char* function : functions) {
    for (int nth = 1;; ++nth, ++failures) {
      INFO("call " << nth << " of " << function);
      const int calls_before = cpu_device::calls(function);
      cpu_device::fail_call(function, nth, cudaErrorMemoryAllocation);
      try {
        operation();
        CHECK(cpu_device::calls(function) - calls_before < nth);  // else the error was swallowed
        cpu_device::fail_call(function, 0, cudaSuccess);
        break;
      } catch (const dmem::CudaError& error) {
        CHECK(error.code() == cudaErrorMemoryAllocation);
      }
      after_failure();
    }
  }
  return failures;
}

}  // namespace

TEST_CASE_METHOD(Checked, "both copy engines are busy for nine tenths of the time") {
  Clip<std::uint8_t> clip(1, 1000, 1000);
  Copier pipeline(1000, 1000);
  const std::size_t allocations = cpu_device::counts().allocations;
  const double start_ms = cpu_device::simulated_ms();
  for (int i = 0; i < 16; ++i) pipeline.push(clip.in[0], clip.out[0], queue_copy);
  const double queueing_ms = cpu_device::simulated_ms() - start_ms;
  pipeline.finish();
  const double elapsed_ms = cpu_device::simulated_ms() - start_ms;
  CHECK(busy_ms(cpu_device::Engine::to_device) > 0.9 * elapsed_ms);
  CHECK(busy_ms(cpu_device::Engine::to_host) > 0.9 * elapsed_ms);
  CHECK(queueing_ms < 0.5 * elapsed_ms);
  CHECK(cpu_device::counts().allocations == allocations);
}

TEST_CASE_METHOD(Checked, "wait returns as its frame arrives, and the destructor after the last") {
  Clip<std::uint8_t> clip(1, 4000, 1000);
  std::optional<Copier> pipeline(std::in_place, 4000, 1000, 1, 2);
  std::vector<double> arrivals_ms;
  for (int i = 0; i < 6; ++i) {
    pipeline->push(clip.in[0], clip.out[0], queue_copy);
    arrivals_ms.push_back(cpu_device::counts().work.back().end_ms);
  }
  for (const int frame : {0, 1, 3}) {
    pipeline->wait(frame);
    CHECK(cpu_device::simulated_ms() == arrivals_ms[frame]);
  }
  pipeline.reset();
  CHECK(!cpu_device::has_pending_work());
}

TEST_CASE_METHOD(Checked, "a failure in the constructor leaks nothing") {
  const int failures = fail_each(
      {"cudaStreamCreateWithFlags", "cudaMallocPitch", "cudaEventCreateWithFlags"},
      [] { Copier(5, 3, 1, 2); }, [] {});
  CHECK(failures == 3 + 4 + (4 + 64));
}

TEST_CASE_METHOD(Checked, "after a failure in push nothing is queued, and the pipeline goes on") {
  Clip<std::uint8_t> clip(1, 5, 3);
  Copier pipeline(5, 3, 1, 1);
  std::int64_t next = pipeline.push(clip.in[0], clip.out[0], queue_copy) + 1;
  const auto push = [&] {
    const std::int64_t frame = pipeline.push(clip.in[0], clip.out[0], queue_copy);
    CHECK(frame == next++);
  };
  const int failures =
      fail_each({"cudaStreamWaitEvent", "cudaMemcpy2DAsync", "cudaEventRecord"}, push, [&] {
        CHECK(!cpu_device::has_pending_work());
        randomize(clip.in[0], next);
        push();
        pipeline.finish();
        CHECK(is_copied(clip, 0));
      });
  CHECK(failures == 4 + 3 + 3);
}

TEST_CASE_METHOD(Checked, "a wait that failed can be tried again") {
  Clip<std::uint8_t> clip(2, 5, 3);
  Copier pipeline(5, 3);
  push_all(pipeline, clip);
  CHECK(fail_each(
            {"cudaEventSynchronize"}, [&] { pipeline.finish(); }, [] {}) == 1);
  CHECK(!cpu_device::has_pending_work());
}
#endif
