// `./workbook bench`: the library's kernels beside their peers and a copy.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <sys/files.hpp>

#include "contests.hpp"
#include "npp.hpp"
#include "report.hpp"

namespace {

using namespace bench;

struct Options {
  std::vector<std::string> sizes;
  std::vector<std::string> works;
  int rounds = 21;
  bool sweep = false;
  bool json = false;
  bool no_python = false;
  std::string python = "python3";
  std::string chart;
};

Size parse_size(const std::string& text) {
  constexpr int longest = 65535;
  std::istringstream words(text);
  Size size{};
  char cross = 0;
  if (!(words >> size.w >> cross >> size.h) || cross != 'x' || !words.eof() ||
      std::min(size.w, size.h) < 1 || std::max(size.w, size.h) > longest) {
    throw std::invalid_argument(
        fmt::format("--size {}: write WIDTHxHEIGHT, each from 1 to {}", text, longest));
  }
  return size;
}

std::vector<Size> sizes_of(const Options& options, bool has_card) {
  std::vector<Size> sizes;
  std::transform(options.sizes.begin(), options.sizes.end(), std::back_inserter(sizes), parse_size);
  if (!sizes.empty()) return sizes;
  if (!has_card) return {{45, 23}};
  // The last two have ten times the pixels of 1920x1080, and of the first.
  return {target_size, odd_size, {1920, 1080}, {6072, 3415}, {25905, 25905}};
}

// A work of the sweep is taken if `--sweep` is given, or if it is named in full.
std::vector<std::string> chosen_works(const Options& options) {
  for (const std::string& word : options.works) {
    const auto is_meant = [&](const WorkKind& kind) { return kind.is_called(word); };
    if (std::any_of(work_kinds().begin(), work_kinds().end(), is_meant)) continue;
    throw std::invalid_argument("--only " + word +
                                ": that is not in the works, which docs/performance.md lists");
  }
  std::vector<std::string> names;
  for (const WorkKind& kind : work_kinds()) {
    const bool is_usual = options.sweep || !kind.is_in_sweep_only;
    const auto is_asked = [&](const std::string& word) {
      return is_usual ? kind.is_called(word) : kind.name == word;
    };
    if (options.works.empty() ? is_usual
                              : std::any_of(options.works.begin(), options.works.end(), is_asked)) {
      names.push_back(kind.name);
    }
  }
  if (names.empty()) throw std::invalid_argument("that work is timed only with --sweep");
  return names;
}

void add_result(Report& report, const std::string& work, Size size) {
  try {
    report.results.push_back(
        {work, size, race(make_contest(work, size, report.notes), report.rounds)});
  } catch (const dmem::CudaError& error) {
    if (error.code() != cudaErrorMemoryAllocation) throw;
    cudaGetLastError();
    report.notes.push_back(work + " is left out at " + size.text() + ", for want of memory");
  }
}

Report measure(const Options& options) {
  const std::vector<std::string> works = chosen_works(options);
  Report report;
  report.card = card_name();
  const bool has_card = !report.card.empty();
  report.rounds = has_card ? options.rounds : 0;
  for (const Size asked : sizes_of(options, has_card)) {
    if (has_card) fmt::print(stderr, "Checking and timing {}\n", asked.text());
    for (const std::string& work : works) {
      if (const std::optional<Size> size = size_for(work, asked)) add_result(report, work, *size);
    }
  }
  if (has_card && !npp::is_installed()) report.notes.emplace_back("NPP is not installed");
  if (has_card && !options.no_python) {
    fmt::print(stderr, "Checking and timing PyTorch and CuPy\n");
    add_python_peers(report, options.python, sizes_of(options, has_card).front());
  }
  return report;
}

}  // namespace

int main(int argc, char** argv) {
  Options options;
  CLI::App app("Times the library beside its peers and a copy, after checking every output.",
               "./workbook bench");
  app.add_option("--size", options.sizes, "WIDTHxHEIGHT, in place of the usual five sizes");
  app.add_option("--only", options.works, "The work to time, or the beginning of its name");
  app.add_flag("--sweep", options.sweep, "Add every number of channels, and more radii");
  app.add_option("--rounds", options.rounds, "How often each is timed")
      ->check(CLI::Range(1, 10000));
  app.add_option("--python", options.python, "The Python that has PyTorch or CuPy");
  app.add_flag("--no-python", options.no_python, "Leave PyTorch and CuPy out");
  app.add_option("--chart", options.chart, "Where to write a bar chart, as SVG");
  app.add_flag("--json", options.json, "Print only JSON");
  try {
    app.parse(argc, argv);
    const Report report = measure(options);
    fmt::print("{}", options.json ? json_text(report) : table_text(report));
    if (!options.chart.empty() && report.rounds > 0) {
      sys::write_file(options.chart, chart_svg(report));
    }
    return report.exit_status();
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  } catch (const std::exception& error) {
    fmt::print(stderr, "workbook: {}\n", error.what());
    return 2;
  }
}
