// Runs peers.py once, for all the results.
#include <sys/files.hpp>
#include <sys/process.hpp>
#include <sys/text.hpp>

#include "contests.hpp"
#include "report.hpp"

namespace bench {

void add_python_peers(Report& report, const std::string& python) {
  const sys::TempDir folder;
  const std::string answer = folder.path() / "peers.json";
  // -B keeps __pycache__ out of the checkout.
  sys::Command command(
      {python, "-B", WORKBOOK_PEERS_SCRIPT, answer, std::to_string(report.rounds)});
  for (const Result& result : report.results) {
    command.argv.push_back(result.work + ":" + result.size.text());
  }
  const sys::Outcome outcome = sys::run(command);
  if (outcome.ok()) return add_peers_json(report, sys::read_file(answer));
  const std::vector<std::string> lines = sys::split(outcome.output, '\n');
  report.notes.push_back("PyTorch and CuPy are left out: " + python + " failed" +
                         (lines.empty() ? "" : ": " + lines.back()));
}

}  // namespace bench
