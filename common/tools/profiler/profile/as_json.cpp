// `profile --json`
#include <sys/text.hpp>

#include "report.hpp"

namespace profiler {
namespace {

std::string path_in_json(const fs::path& path, const fs::path& root) {
  const std::string relative = path.lexically_proximate(root);
  return sys::starts_with(relative, "..") ? path.string() : relative;
}

Json json_at(const Place& place, const fs::path& root) {
  return {{"file", path_in_json(place.file, root)}, {"line", place.line}};
}

Json json_of_access(const AccessCounts& access) {
  Json json = {{"space", access.space()},
               {"kind", access.kind()},
               {"memory", access.memory},
               {"requests", access.requests},
               {"active_lanes", access.active_lanes()}};
  if (access.space() == "global") {
    json["sectors"] = access.spent;
    json["sectors_wasted"] = access.wasted();
    json["bytes_used"] = access.used_bytes;
  } else if (access.space() != "texture") {
    json["passes"] = access.spent;
    json["conflicts"] = access.wasted();
  }
  if (access.kind() == "atomic") json["atomics"] = access.lanes;
  if (access.most_on_one_address > 0) json["most_on_one_address"] = access.most_on_one_address;
  return json;
}

Json json_of_kernel(const KernelCounts& kernel, const fs::path& root) {
  Json lines = Json::array();
  for (const auto& [place, counts] : kernel.lines) {
    Json line = json_at(place, root);
    line["instructions"] = counts.instructions.of_warps;
    line["active_lanes"] = counts.instructions.active_lanes();
    line["accesses"] = Json::array();
    for (const AccessCounts& access : counts.accesses)
      line["accesses"].push_back(json_of_access(access));
    lines.push_back(line);
  }
  const Occupancy& occupancy = kernel.occupancy;
  const auto list = [](const Shape& shape) { return Json{shape.x, shape.y, shape.z}; };
  return {{"name", kernel.launch.kernel},
          {"launches", kernel.launches},
          {"grid", list(kernel.launch.grid)},
          {"block", list(kernel.launch.block)},
          {"static_shared_bytes", kernel.static_shared_bytes},
          {"dynamic_shared_bytes", kernel.dynamic_shared_bytes},
          {"local_bytes", kernel.local_bytes},
          {"registers", kernel.registers},
          {"active_lanes", kernel.instructions().active_lanes()},
          {"occupancy",
           {{"share", occupancy.share()},
            {"blocks", occupancy.blocks},
            {"limited_by", occupancy.limited_by}}},
          {"lines", lines}};
}

}  // namespace

Json json_of(const Report& report, const fs::path& root) {
  const Profile& profile = report.profile;
  Json json = Json::object();
  if (report.seed) {
    json["seed"] = *report.seed;
    json["trial"] = {
        {"title", profile.trial}, {"number", profile.trial_number}, {"count", report.trials}};
  }
  for (const char* list : {"kernels", "advice", "timeline"}) json[list] = Json::array();
  for (const KernelCounts& kernel : profile.kernels)
    json["kernels"].push_back(json_of_kernel(kernel, root));
  for (const Advice& advice : report.advice) {
    Json entry = json_at(advice.place, root);
    if (advice.kernel != nullptr) entry["kernel"] = advice.kernel->launch.kernel;
    entry.update({{"topic", advice.topic}, {"problem", advice.problem}, {"cure", advice.cure}});
    json["advice"].push_back(entry);
  }
  for (const Span& span : profile.timeline.spans) {
    Json entry = json_at(span.place, root);
    entry.update({{"name", span.name},
                  {"engine", span.engine},
                  {"start_ms", span.start_ms},
                  {"end_ms", span.end_ms}});
    if (span.engine != "host_wait") entry["stream"] = span.stream;
    json["timeline"].push_back(entry);
  }
  json["estimates"] = {"instructions", "active_lanes", "passes",   "local_bytes",
                       "registers",    "occupancy",    "start_ms", "end_ms"};
  json["notes"] = profile.notes;
  json["page"] = path_in_json(report.page, root);
  return json;
}

}  // namespace profiler
