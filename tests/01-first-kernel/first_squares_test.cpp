#include <algorithm>
#include <harness/cuda.hpp>
#include <harness/wrong_sample.hpp>

namespace exercise {
void fill_squares(int* squares, int count);
}

using namespace harness;

namespace {

std::string show_first_few(const std::vector<int>& values) {
  constexpr std::size_t most_shown = 10;
  std::string text;
  for (std::size_t i = 0; i < std::min(values.size(), most_shown); ++i) {
    text += values[i] == poison<int>() ? "   ?" : fmt::format(" {:3}", values[i]);
  }
  return values.size() > most_shown ? text + " ..." : text;
}

std::string likely_cause(const std::vector<int>& got, const std::vector<int>& wanted) {
  const std::size_t unwritten = std::count(got.begin(), got.end(), poison<int>());
  const std::size_t i = std::mismatch(got.begin(), got.end(), wanted.begin()).first - got.begin();
  if (unwritten == got.size()) {
    return "Nothing is written yet. The kernel needs a line that stores into squares[i].";
  }
  if (got[i] != poison<int>()) {
    return fmt::format("squares[{}] is {}, and should be {} times {}.", i, got[i], i, i);
  }
  if (i == 1 && unwritten == got.size() - 1) {
    return "Thread 0 has done its part! Now for the others: the second number between <<< and >>> "
           "says how many threads start.";
  }
  return fmt::format("No thread wrote squares[{}]. Are there {} threads?", i, got.size());
}

int drawn_count() { return random_int(38, 1023); }

void fill(int count) {
  const auto squares = DeviceImage<int>::packed(poisoned_image<int>({count, 1}, 1));
  exercise::fill_squares(squares.data(), count);
  require(cudaGetLastError() == cudaSuccess,
          "The launch was refused. It should be one block of `count` threads.");
#ifdef WORKBOOK_CPU_DEVICE
  const bool has_launched = !cpu_device::counts().launches.empty();
#else
  const bool has_launched = true;
#endif
  const std::vector<int> got = squares.download().samples;
  std::vector<int> wanted(count);
  for (int i = 0; i < count; ++i) wanted[i] = i * i;
  if (got == wanted) return;
  mark_first_difference(got, wanted);
  fail(fmt::format("wanted {}\ngot    {}\n{}", show_first_few(wanted), show_first_few(got),
                   has_launched ? likely_cause(got, wanted)
                                : fmt::format("No kernel was launched for a count of {}. Launch "
                                              "one for every count from 1 to 1,024.",
                                              count)));
}

#ifdef WORKBOOK_CPU_DEVICE
// Launches run one after another, so their busiest threads' stores add up.
void require_one_element_each() {
  constexpr std::size_t most_stores = 4;
  std::size_t stores = 0;
  for (const cpu_device::Launch& launch : cpu_device::counts().launches) {
    stores += launch.work.most_global_stores;
    if (stores <= most_stores) continue;
    fail_as_serial(fmt::format(
        "The squares are right, but a loop writes them one after another.\n{}: {} writes here\n"
        "Launch once, with one thread for each element. Then no loop is needed.",
        launch.work.busiest_line.place, launch.work.busiest_line.thread));
  }
}
#endif

}  // namespace

TEST_CASE("eight squares") {
  trial("", [] { fill(8); });
}

TEST_CASE("other counts") {
  for (const int count : {37, 1, 1024}) {
    trial(fmt::format("a count of {}", count), [&] { fill(count); });
  }
  // Most counts are drawn, so that an answer that knows only those above earns little credit.
  for (int draw = 1; draw <= 5; ++draw) {
    trial(fmt::format("a count drawn at random ({} of 5)", draw), [] { fill(drawn_count()); });
  }
}

TEST_CASE("the threads share the work") {
  require_kernel_does_the_work([] { fill(drawn_count()); });
#ifdef WORKBOOK_CPU_DEVICE
  trial("a count drawn at random", [] {
    const int count = drawn_count();
    cpu_device::count_thread_work();
    fill(count);
    require_one_element_each();
    const cpu_device::Launch& launch = cpu_device::counts().launches.back();
    require(launch.grid.x * launch.block.x >= static_cast<unsigned>(count),
            "The squares are right, but the launch has fewer threads than elements. Start one "
            "thread for each, and no loop is needed.");
  });
#endif
}
