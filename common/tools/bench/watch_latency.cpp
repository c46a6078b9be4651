// Times the way from saving an exercise to its verdict, beside nvcc. docs/performance.md has the
// method.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <memory>
#include <random>
#include <regex>
#include <sys/process.hpp>

#include "timing.hpp"
#include "watcher.hpp"

namespace {

namespace fs = std::filesystem;

constexpr const char* small_file = R"(
__global__ void scale(float* values, int count, float factor) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) values[i] *= factor;
}

void scale_all(float* values, int count) { scale<<<(count + 255) / 256, 256>>>(values, count, 2); }
)";

struct Contender {
  std::string name;
  std::function<double()> time_once;
  double allowed_ratio = 0;  // to nvcc's median
  std::vector<double> seconds = {};
};

// Gives every kernel an exit that no thread takes, with a constant that no cache has seen.
std::string with_changed_kernels(const std::string& source, bool cuda) {
  static const std::regex kernel_head(R"(\b(__global__|__kernel|kernel)\s+void\s+\w+\([^{;]*\{)");
  static std::random_device entropy;
  const int never = std::uniform_int_distribution(1 << 30, 2'000'000'000)(entropy);
  const char* place = cuda ? "blockIdx.x" : "get_group_id(0)";
  return std::regex_replace(source, kernel_head,
                            fmt::format("$& if ({} == {}) return;", place, never));
}

double seconds_of(const bench::Work& work) { return bench::host_ms(work) / 1000; }

fs::path find_solution(const std::string& id) {
  for (const fs::path& file :
       fs::recursive_directory_iterator(fs::path(WORKBOOK_ROOT) / "solutions")) {
    const bool named = file.stem() == id || file.parent_path().filename() / file.stem() == id;
    if (named && fs::is_regular_file(file)) return file.lexically_relative(WORKBOOK_ROOT);
  }
  throw std::runtime_error("no exercise is called " + id + ". `./workbook list` shows them");
}

Contender exercise_contender(const std::string& id) {
  const fs::path solution = find_solution(id);
  const bool cuda = solution.extension() == ".cu";
  const std::string source = sys::read_file(WORKBOOK_ROOT / solution);
  if (with_changed_kernels(source, cuda) == source) {
    throw std::runtime_error(id + " has no kernel to change");
  }
  const auto watcher = std::make_shared<bench::Watcher>(solution);
  watcher->wait_for_pass();
  watcher->wait_until_idle();
  const auto time_once = [=] {
    watcher->save(with_changed_kernels(source, cuda));
    const double seconds = seconds_of([&] { watcher->wait_for_pass(); });
    watcher->wait_until_idle();
    return seconds;
  };
  return {fmt::format("{} ({})", watcher->id(), cuda ? "CUDA" : "OpenCL"), time_once,
          cuda ? 1.0 : 2.0};
}

double time_nvcc(const std::string& nvcc) {
  const sys::TempDir scratch;
  sys::write_file(scratch.path() / "small.cu", with_changed_kernels(small_file, true));
  const sys::Command command(
      {nvcc, "-c", scratch.path() / "small.cu", "-o", scratch.path() / "small.o"});
  return seconds_of([&] {
    const sys::Outcome outcome = sys::run(command);
    if (!outcome.ok()) throw std::runtime_error("nvcc, the yardstick, failed:\n" + outcome.output);
  });
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

// The first contender is the yardstick. Returns whether every target was met.
bool report(const std::vector<Contender>& contenders) {
  bool all_met = true;
  fmt::print("| what | median (s) | fastest | slowest | times nvcc | target |\n");
  fmt::print("|---|---|---|---|---|---|\n");
  for (const Contender& contender : contenders) {
    const auto [fastest, slowest] =
        std::minmax_element(contender.seconds.begin(), contender.seconds.end());
    const double ratio = median(contender.seconds) / median(contenders[0].seconds);
    std::string target;
    if (contender.allowed_ratio > 0) {
      const bool met = ratio < contender.allowed_ratio;
      target = fmt::format("under {}: {}", contender.allowed_ratio, met ? "met" : "missed");
      all_met = all_met && met;
    }
    fmt::print("| {} | {:.2f} | {:.2f} | {:.2f} | {:.2f} | {} |\n", contender.name,
               median(contender.seconds), *fastest, *slowest, ratio, target);
  }
  return all_met;
}

bool compare(const std::vector<std::string>& ids, const std::string& nvcc, int rounds) {
  std::vector<Contender> contenders = {{"`nvcc -c`, one kernel", [&] { return time_nvcc(nvcc); }}};
  contenders[0].time_once();  // like each watcher's first check, this warms the file cache
  for (const std::string& id : ids) contenders.push_back(exercise_contender(id));
  for (int round = 0; round < rounds; ++round) {
    for (Contender& contender : contenders) contender.seconds.push_back(contender.time_once());
  }
  return report(contenders);
}

}  // namespace

int main(int argc, char** argv) {
  CLI::App app("Times watch mode from a save to its verdict, beside `nvcc -c`.", "watch-latency");
  app.footer("Exit status: 0 every target met, 1 one missed, 2 wrong usage or environment.");
  std::vector<std::string> ids;
  std::string nvcc = "nvcc";
  int rounds = 21;
  app.add_option("ID", ids, "Exercises whose solutions have a kernel")->required();
  app.add_option("--rounds", rounds, "How often each is timed")->check(CLI::Range(1, 1000));
  app.add_option("--nvcc", nvcc, "The compiler to compare with")->envname("CUDACXX");
  try {
    app.parse(argc, argv);
    return compare(ids, nvcc, rounds) ? 0 : 1;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  } catch (const std::exception& error) {
    fmt::print(stderr, "watch-latency: {}\n", error.what());
    return 2;
  }
}
