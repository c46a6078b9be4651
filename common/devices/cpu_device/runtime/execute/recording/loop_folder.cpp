#include "loop_folder.hpp"

namespace cpu_device::detail {
namespace {

constexpr std::size_t first_turns_kept = 2;
// The very last one often does nothing but find that the loop is over.
constexpr std::size_t last_turns_kept = 2;

}  // namespace

// The blocks of a loop lie together, and the last of them jumps back to the first.
const ptx::Instruction* LoopFolder::end_of_loop_at(const ptx::Instruction* head,
                                                   const ptx::Frame& frame) {
  const auto [ends, is_new] = ends_.try_emplace(frame.function);
  if (is_new) {
    for (const ptx::Instruction& each : frame.function->code) {
      if (each.target != nullptr && each.target <= &each) ends->second[each.target] = &each;
    }
  }
  const auto found = ends->second.find(head);
  return found != ends->second.end() ? found->second : nullptr;
}

bool LoopFolder::has_left(const ptx::Instruction* instruction, const ptx::Frame& frame) const {
  if (loops_.empty()) return false;
  const Loop& loop = loops_.back();
  if (frame.depth != loop.depth) return frame.depth < loop.depth;
  return std::less<>()(instruction, loop.head) || std::less<>()(loop.last, instruction);
}

bool LoopFolder::is_boundary(const ptx::Instruction* instruction, const ptx::Frame& frame) {
  return has_left(instruction, frame) || end_of_loop_at(instruction, frame) != nullptr;
}

void LoopFolder::cross(const ptx::Instruction* instruction, const ptx::Frame& frame) {
  while (has_left(instruction, frame)) leave_loop();
  const ptx::Instruction* const last = end_of_loop_at(instruction, frame);
  if (last == nullptr) return;
  if (!loops_.empty() && loops_.back().head == instruction && loops_.back().depth == frame.depth) {
    start_turn();
  } else {
    loops_.push_back({instruction, last, frame.depth});
  }
}

void LoopFolder::start_turn() {
  Loop& loop = loops_.back();
  if (++loop.turns <= first_turns_kept || keeps_all_turns_) return;
  loop.held.emplace_back();
  // One more is held, because leaving out a single turn would save little.
  if (loop.held.size() > last_turns_kept + 1) leave_out_oldest_turn();
}

void LoopFolder::leave_out_oldest_turn() {
  Loop& loop = loops_.back();
  if (loop.held.front().is_essential) return release_oldest_turn();
  ++loop.left_out;
  loop.held.pop_front();
}

void LoopFolder::release_oldest_turn() {
  Loop& loop = loops_.back();
  const std::size_t around = loops_.size() - 1;
  if (loop.left_out > 0) pass_out(around, Record("fold").add("turns", loop.left_out), false);
  loop.left_out = 0;
  Turn& turn = loop.held.front();
  for (Record& record : turn.records) pass_out(around, std::move(record), turn.is_essential);
  loop.held.pop_front();
}

void LoopFolder::leave_loop() {
  if (loops_.back().left_out > 0) leave_out_oldest_turn();
  while (!loops_.back().held.empty()) release_oldest_turn();
  loops_.pop_back();
}

// Gives it to the innermost of these loops that is holding its turns back, or else writes it.
void LoopFolder::pass_out(std::size_t loops_around, Record record, bool is_essential) {
  while (loops_around > 0 && loops_[loops_around - 1].held.empty()) --loops_around;
  if (loops_around == 0) return record.write();
  Turn& turn = loops_[loops_around - 1].held.back();
  turn.records.push_back(std::move(record));
  turn.is_essential |= is_essential;
}

void LoopFolder::add(Record step, bool is_essential) {
  pass_out(loops_.size(), std::move(step), is_essential);
}

void LoopFolder::finish() {
  while (!loops_.empty()) leave_loop();
}

}  // namespace cpu_device::detail
