#include "events.hpp"

#include <fmt/core.h>

#include <sys/text.hpp>

namespace profiler {
namespace {

LaneBits bits_of(const Json& record, const char* name) {
  LaneBits bits;
  if (!record.contains(name)) return bits;
  for (int lane = 0; lane < warp_size; ++lane) {
    const Json& elements = record.at(name).at(lane);
    if (!elements.is_null()) elements.get_to(bits.at(lane));
  }
  return bits;
}

Action action_of(const Json& record, const RecordingReader& reader) {
  Action action;
  action.name = record.at("action");
  action.lanes = record.value("lanes", Lanes{0});
  if (action.name == "finding") action.title = RecordingReader::text(record.at("title"));
  if (action.name != "access") return action;
  action.request = reader.request(record);
  action.type = record.value("type", "");
  action.operation = record.value("operation", "");
  action.values = bits_of(record, "values");
  action.operands = bits_of(record, "operands");
  action.lanes_at_wrong_sample = record.value("lanes_at_wrong_sample", Lanes{0});
  return action;
}

WrongSample wrong_sample_of(const Json& record) {
  const auto number = [&](const char* name) {
    return record.contains(name) ? std::optional(record.at(name).get<std::size_t>()) : std::nullopt;
  };
  WrongSample sample;
  sample.name = record.at("is_element")
                    ? fmt::format("element ({})", number("x").value_or(0))
                    : fmt::format("pixel (x={} y={} channel {})", number("x").value_or(0),
                                  number("y").value_or(0), number("channel").value_or(0));
  sample.position = number("position");
  sample.is_written = record.value("is_written", false);
  sample.launch = record.value("launch", 0);
  sample.block = number("block");
  sample.thread = number("thread");
  if (record.contains("missing_thread"))
    sample.missing_thread = Shape::of(record["missing_thread"]);
  return sample;
}

// Such a step only fetches arguments, at the line where the kernel's body opens.
bool is_opening(const Step& step, const Launch& launch) {
  if (!step.actions.empty() || step.place.file != launch.defined_at.file) return false;
  Place place = launch.defined_at;
  while (place.line < step.place.line && !sys::contains(source_line(place), "{")) ++place.line;
  return place == step.place && sys::ends_with(sys::trim(source_line(place)), "{");
}

// The line of a `for` ends one turn and starts the next, which is worth one step.
void add_step(std::vector<Step>& steps, Step step) {
  if (!steps.empty() && steps.back().actions.empty() && steps.back().lanes == step.lanes &&
      steps.back().place == step.place)
    steps.pop_back();
  steps.push_back(std::move(step));
}

}  // namespace

Trace read_trace(const fs::path& recording, const fs::path& folder) {
  Trace trace;
  trace.trials.emplace_back();
  RecordingReader reader(folder);
  reader.read(recording, [&](const std::string& kind, const Json& record) {
    TracedTrial& trial = trace.trials.back();
    if (kind == "trial") {
      trace.trials.push_back({RecordingReader::text(record.at("title")), {}, {}});
    } else if (kind == "launch") {
      trial.launches.push_back({reader.launch(record)});
    } else if (kind == "finding") {
      trial.launches.back().findings.push_back({reader.place(record.at("place")),
                                                RecordingReader::text(record.at("title")),
                                                RecordingReader::text(record.at("detail"))});
    } else if (kind == "wrong_sample") {
      trial.wrong_sample = wrong_sample_of(record);
    } else if (kind == "follow") {
      trace.trial = static_cast<int>(trace.trials.size()) - 1;
      trace.launch = static_cast<int>(trial.launches.size());
      trace.block = record.at("block");
      trace.thread = record.at("thread");
    } else if (kind == "step") {
      Step step{reader.place(record.at("place")), record.at("lanes"), {}};
      for (const Json& action : record.at("actions"))
        step.actions.push_back(action_of(action, reader));
      if (!is_opening(step, trial.launches.back())) add_step(trace.steps, std::move(step));
    } else if (kind == "fold") {
      trace.steps.push_back({{}, 0, {}, record.at("turns")});
    } else if (kind == "end") {
      trace.has_ended = true;
      trace.is_cut = record.at("is_cut");
      trace.fault = record.at("fault");
    }
  });
  return trace;
}

}  // namespace profiler
