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
  Report report;
  report.card = card_name();
  const bool has_card = !report.card.empty();
  report.rounds = has_card ? options.rounds : 0;
  for (const Size asked : sizes_of(options, has_card)) {
    if (has_card) fmt::print(stderr, "Checking and timing {}\n", asked.text());
    for (const std::string& work : options.works) {
      if (const std::optional<Size> size = size_for(work, asked)) add_result(report, work, *size);
    }
  }
  if (has_card && !npp::is_installed) report.notes.emplace_back("NPP is not installed");
  if (has_card && !options.no_python) {
    fmt::print(stderr, "Checking and timing PyTorch and CuPy\n");
    add_python_peers(report, options.python);
  }
  return report;
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<std::string> names;
  for (const WorkKind& kind : work_kinds()) names.push_back(kind.name);
  Options options;
  CLI::App app("Times the library beside its peers and a copy, after checking every output.",
               "./workbook bench");
  app.add_option("--size", options.sizes, "WIDTHxHEIGHT, in place of the usual five sizes");
  app.add_option("--only", options.works, "The work to time")->check(CLI::IsMember(names));
  app.add_option("--rounds", options.rounds, "How often each is timed")
      ->check(CLI::Range(1, 10000));
  app.add_option("--python", options.python, "The Python that has PyTorch or CuPy");
  app.add_flag("--no-python", options.no_python, "Leave PyTorch and CuPy out");
  app.add_option("--chart", options.chart, "Where to write a bar chart, as SVG");
  app.add_flag("--json", options.json, "Print only JSON");
  try {
    app.parse(argc, argv);
    if (options.works.empty()) options.works = names;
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
