// The report as JSON, and the JSON that the peers' script prints.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "report.hpp"

namespace bench {
namespace {

using Json = nlohmann::ordered_json;

Json or_null(std::optional<double> value) { return value ? Json(*value) : Json(); }

Json entry_json(const Entry& entry) {
  const auto ms = [&](double Timing::*which) {
    return entry.timing ? Json(*entry.timing.*which) : Json();
  };
  return {
      {"library", entry.library},
      {"call", entry.call},
      {"correct", entry.is_compared || !entry.fault.empty() ? Json(entry.fault.empty()) : Json()},
      {"message", entry.fault},
      {"median_ms", ms(&Timing::median_ms)},
      {"low_ms", ms(&Timing::low_ms)},
      {"high_ms", ms(&Timing::high_ms)}};
}

}  // namespace

std::string json_text(const Report& report) {
  Json results = Json::array();
  for (const Result& result : report.results) {
    Json entries = Json::array();
    for (const Entry& entry : result.entries) entries.push_back(entry_json(entry));
    results.push_back({{"work", result.work},
                       {"width", result.size.w},
                       {"height", result.size.h},
                       {"over_copy", or_null(result.over_copy())},
                       {"speed_up", or_null(result.speed_up())},
                       {"entries", entries}});
  }
  Json targets = Json::array();
  for (const Target& target : report.targets()) {
    targets.push_back({{"work", target.work},
                       {"measure", target.measure},
                       {"value", target.value},
                       {"limit", target.limit},
                       {"met", target.is_met()}});
  }
  const Json whole = {{"device", report.card.empty() ? "cpu" : "gpu"},
                      {"card", report.card},
                      {"rounds", report.rounds},
                      {"results", results},
                      {"targets", targets},
                      {"notes", report.notes}};
  return whole.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

void add_peers_json(Report& report, const std::string& text) {
  const Json peers = Json::parse(text);
  for (const Json& note : peers.at("notes")) report.notes.push_back(note);
  for (const Json& found : peers.at("entries")) {
    Entry entry{found.at("library"), found.at("call"), found.at("fault"), std::nullopt,
                found.value("compared", true)};
    std::vector<double> ms = found.at("ms");
    std::sort(ms.begin(), ms.end());
    if (!ms.empty()) entry.timing = timing_of(ms);
    report.results.at(found.at("job")).entries.push_back(entry);
  }
}

}  // namespace bench
