// The steps of one thread or warp in one launch. A step is one visit to a line of the source.
#pragma once

#include <functional>

#include "loop_folder.hpp"
#include "requests.hpp"

namespace cpu_device::detail {

struct Followed {
  std::size_t block = 0;
  int first_thread = 0;  // of the warp
  Lanes lanes = 0;
  bool keeps_all_turns = false;
  std::optional<std::uintptr_t> wrong_address;
};

class Follower {
 public:
  using Describe = std::function<Record(const Request&, Lanes)>;

  Follower(const Followed& followed, Describe describe)
      : followed_(followed), describe_(std::move(describe)), folder_(followed.keeps_all_turns) {}

  void before(const ptx::Instruction& instruction, const ptx::Warp& warp);
  void after(const ptx::Instruction& instruction, const ptx::Warp& warp,
             const std::vector<Request>& requests);

  // `requests` are those of the instruction that a fault interrupted.
  void finish(const std::vector<Request>& requests);

  // Whether it has given up, because there were too many steps.
  bool is_cut() const { return is_cut_; }

 private:
  struct Step {
    const SourceLine* line = nullptr;
    Lanes lanes = 0;
    std::vector<std::string> actions;
    bool is_essential = false;
  };

  void add_request(Record record, const Request& request);
  void add_action(std::string_view name, Lanes lanes);
  void end_step();

  Followed followed_;
  Describe describe_;
  LoopFolder folder_;
  Step step_;
  Lanes running_lanes_ = 0;  // those that are followed, of the instruction that is running
  std::size_t known_findings_ = 0;
  std::size_t steps_ = 0;
  bool is_cut_ = false;
};

}  // namespace cpu_device::detail
