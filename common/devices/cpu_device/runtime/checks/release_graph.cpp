#include "release_graph.hpp"

#include <algorithm>
#include <list>
#include <queue>
#include <unordered_map>
#include <unordered_set>

#include "order.hpp"

namespace cpu_device::detail {
namespace {

// A location, or a number that stands for a warp or for a whole block. No location is as high.
using Subject = std::uint64_t;

Subject subject_of(std::size_t block, int warp) {
  return Subject{3} << 62 | Subject{block} << 6 | (warp + 1);
}

struct SetNode {
  AccessSet older;
  AccessSet newer;
  std::uint32_t made_at;
  bool is_shared_widely;
  // What it adds itself, unless the time is 0.
  Subject subject;
  Lanes lanes;
  std::uint32_t time;
};
auto& set_nodes = *new std::vector<SetNode>(1);

struct Sought {
  std::uint32_t time;
  int lane;
  std::array<Subject, 3> subjects;

  bool is_in(const SetNode& node) const {
    return time < node.time && has_lane(node.lanes, lane) &&
           std::count(subjects.begin(), subjects.end(), node.subject) > 0;
  }
};

// What has been seen of one set. It goes on only as far as a search needs.
class Survey {
 public:
  explicit Survey(AccessSet root) : set(root), open_{root} {}

  bool finds(const Sought& sought) {
    for (const Subject subject : sought.subjects) {
      const auto found = times_.find(subject);
      if (found != times_.end() && sought.time < found->second[sought.lane]) return true;
    }
    for (; !old_.empty() && set_nodes[old_.top()].made_at > sought.time; old_.pop())
      open_.push_back(old_.top());
    while (!open_.empty()) {
      const AccessSet next = open_.back();
      open_.pop_back();
      if (set_nodes[next].made_at <= sought.time) {
        old_.push(next);
      } else if (sought.is_in(visit(next))) {
        return true;
      }
    }
    return false;
  }

  const AccessSet set;

 private:
  const SetNode& visit(AccessSet number) {
    const SetNode& node = set_nodes[number];
    for (const AccessSet part : {node.older, node.newer}) {
      if (part != 0 && seen_.insert(part).second) open_.push_back(part);
    }
    if (node.time == 0) return node;
    auto& times = times_[node.subject];
    for_each_lane(node.lanes, [&](int lane) { times[lane] = std::max(times[lane], node.time); });
    return node;
  }

  std::vector<AccessSet> open_;
  std::priority_queue<AccessSet> old_;  // made before any access that was sought
  std::unordered_set<AccessSet> seen_;
  std::unordered_map<Subject, std::array<std::uint32_t, warp_size>> times_;
};
auto& recent_surveys = *new std::list<Survey>;

Survey& survey_of(AccessSet set) {
  constexpr std::size_t most_surveys = 64;
  auto found = std::find_if(recent_surveys.begin(), recent_surveys.end(),
                            [=](const Survey& survey) { return survey.set == set; });
  if (found == recent_surveys.end()) {
    if (recent_surveys.size() == most_surveys) recent_surveys.pop_back();
    found = recent_surveys.emplace(recent_surveys.end(), set);
  }
  recent_surveys.splice(recent_surveys.begin(), recent_surveys, found);
  return *found;
}

AccessSet add_node(AccessSet older, AccessSet newer, Subject subject = 0, Lanes lanes = 0,
                   std::uint32_t time = 0) {
  set_nodes.push_back({older, newer, launch_order.now, false, subject, lanes, time});
  return set_nodes.size() - 1;
}

bool search(AccessSet set, const Sought& sought) {
  for (; set != 0 && set_nodes[set].made_at > sought.time; set = set_nodes[set].older) {
    const SetNode& node = set_nodes[set];
    if (node.is_shared_widely) return survey_of(set).finds(sought);
    if (sought.is_in(node) || search(node.newer, sought)) return true;
  }
  return false;
}

}  // namespace

AccessSet with_lanes(AccessSet set, std::size_t block, int warp, Lanes lanes, std::uint32_t time) {
  return add_node(set, 0, subject_of(block, warp), lanes, time);
}

AccessSet with_atomics(AccessSet set, std::uint64_t location, std::uint32_t time) {
  return add_node(set, 0, location, all_lanes, time);
}

AccessSet united(AccessSet older, AccessSet newer) {
  const auto includes = [](AccessSet set, AccessSet part) {
    return part == 0 || part == set || set_nodes[set].older == part || set_nodes[set].newer == part;
  };
  if (includes(older, newer)) return older;
  if (includes(newer, older)) return newer;
  const SetNode& last = set_nodes.back();
  return last.older == older && last.newer == newer ? set_nodes.size() - 1 : add_node(older, newer);
}

AccessSet shared_widely(AccessSet set) {
  set_nodes[set].is_shared_widely = true;
  return set;
}

bool holds_access(AccessSet set, Mark access, std::uint64_t location) {
  const std::size_t block = block_of(access);
  const Subject warp = subject_of(block, thread_of(access) / warp_size);
  return search(set, {time_of(access),
                      thread_of(access) % warp_size,
                      {warp, subject_of(block, whole_block), is_atomic(access) ? location : warp}});
}

void clear_release_graph() {
  if (set_nodes.size() == 1) return;
  set_nodes = std::vector<SetNode>(1);
  recent_surveys.clear();
}

}  // namespace cpu_device::detail
