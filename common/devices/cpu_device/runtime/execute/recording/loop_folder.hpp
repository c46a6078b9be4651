// Writes the steps of a trace, and leaves out the middle turns of long loops.
#pragma once

#include <deque>
#include <map>

#include "execute/warps/warp.hpp"
#include "record.hpp"

namespace cpu_device::detail {

class LoopFolder {
 public:
  explicit LoopFolder(bool keeps_all_turns) : keeps_all_turns_(keeps_all_turns) {}

  // Whether going on to this instruction enters a loop, leaves one, or starts its next turn.
  bool is_boundary(const ptx::Instruction* instruction, const ptx::Frame& frame);
  void cross(const ptx::Instruction* instruction, const ptx::Frame& frame);

  // The turns that hold an essential step are never left out.
  void add(Record step, bool is_essential);
  void finish();

 private:
  struct Turn {
    std::vector<Record> records;
    bool is_essential = false;
  };
  struct Loop {
    const ptx::Instruction* head;
    const ptx::Instruction* last;
    int depth;  // of its frame
    std::size_t turns = 1;
    std::size_t left_out = 0;
    std::deque<Turn> held{};  // the latest turns, until it is known whether they are the last
  };

  const ptx::Instruction* end_of_loop_at(const ptx::Instruction* head, const ptx::Frame& frame);
  bool has_left(const ptx::Instruction* instruction, const ptx::Frame& frame) const;
  void start_turn();
  void leave_out_oldest_turn();  // unless it is essential
  void release_oldest_turn();
  void leave_loop();
  void pass_out(std::size_t loops_around, Record record, bool is_essential);

  bool keeps_all_turns_;
  std::map<const ptx::Function*, std::map<const ptx::Instruction*, const ptx::Instruction*>> ends_;
  std::vector<Loop> loops_;  // the outermost first
};

}  // namespace cpu_device::detail
