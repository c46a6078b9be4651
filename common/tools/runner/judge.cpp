#include "judge.hpp"

#include <fmt/core.h>

#include <list>
#include <optional>
#include <sys/files.hpp>
#include <sys/text.hpp>

#include "machine.hpp"

namespace runner {
namespace {

Verdict judge_on_each(const fs::path& root, const Targets& targets, const Answer& answer,
                      int seed) {
  Verdict combined{Status::skipped, {}, targets.why_none, {}};
  std::string notes;
  std::optional<Verdict> slow;
  std::list<sys::FileLock> locks;  // against another runner that checks the same answer
  std::map<const Tree*, Compiled> builds;
  for (const Target& target : targets.list) {
    if (builds.count(target.tree) == 0) {
      locks.emplace_back(build_folder(*target.tree, answer) / "lock");
      builds[target.tree] = compile(*target.tree, root, answer);
    }
    const Compiled& build = builds[target.tree];
    if (build.unsupported && targets.list.back().tree->device == Device::gpu) {
      notes += "The CPU device lacks something that this answer uses, so its checks did not run.\n";
      continue;
    }
    if (build.library.empty()) return {Status::failed, {target.device}, build.messages, {}};

    const fs::path output_file =
        build.library.parent_path() / fmt::format("printed-on-{}.txt", name_of(target.device));
    Verdict verdict =
        execute(target, *answer.exercise, build.library, seed, answer.wants_picture, output_file);
    throw_if_machine_problem(verdict.machine_problem);
    if (verdict.status == Status::failed) {
      if (!build.messages.empty()) verdict.message += "\n\nThe compiler warned:\n" + build.messages;
      if (!verdict.is_only_slow) return verdict;
      slow = verdict;
      combined.message.clear();
      continue;
    }
    if (verdict.status == Status::passed) {
      combined.status = Status::passed;
      combined.devices.push_back(target.device);
      combined.message = verdict.message;
      combined.pictures = std::move(verdict.pictures);
      combined.is_out_of_time |= verdict.is_out_of_time;
    } else {
      notes += fmt::format("Not run on the {}: {}\n", describe(verdict.devices), verdict.message);
      if (combined.status == Status::skipped) combined.message.clear();
    }
  }
  combined.message = notes + combined.message;
  if (!slow) return combined;
  slow->message += "\n\n" + combined.message;
  return *slow;
}

}  // namespace

Verdict judge(const fs::path& root, const Targets& targets, const Answer& answer, int seed) {
  Verdict verdict = judge_on_each(root, targets, answer, seed);
  verdict.message = sys::trim(sys::replace_all(verdict.message, root.string() + "/", ""));
  return verdict;
}

std::string describe(const std::vector<Device>& devices) {
  Words names;
  for (const Device device : devices)
    names.emplace_back(device == Device::cpu ? "cpu device" : "gpu");
  return names.empty() ? "no device" : sys::join(names, " and ");
}

}  // namespace runner
