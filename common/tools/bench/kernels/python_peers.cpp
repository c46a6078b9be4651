// Runs peers.py once, for all the results.
#include <sys/files.hpp>
#include <sys/process.hpp>
#include <sys/text.hpp>

#include "contests.hpp"
#include "report.hpp"

namespace bench {

void add_python_peers(Report& report, const std::string& python, Size size) {
  const sys::TempDir folder;
  const std::string answer = folder.path() / "peers.json";
  // -B keeps __pycache__ out of the checkout.
  sys::Command command(
      {python, "-B", WORKBOOK_PEERS_SCRIPT, answer, std::to_string(report.rounds)});
  for (const Result& result : report.results) {
    const WorkKind& kind = work_kind(result.work);
    if (result.size == size_for(result.work, size) && !kind.is_in_sweep_only) {
      command.argv.push_back(kind.family + ":" + kind.variant + ":" + kind.type + ":" +
                             result.size.text());
    } else {
      command.argv.emplace_back("-");
    }
  }
  const sys::Outcome outcome = sys::run(command);
  if (outcome.ok()) return add_peers_json(report, sys::read_file(answer));
  const std::vector<std::string> lines = sys::split(outcome.output, '\n');
  report.notes.push_back("PyTorch and CuPy are left out: " + python + " failed" +
                         (lines.empty() ? "" : ": " + lines.back()));
}

}  // namespace bench
