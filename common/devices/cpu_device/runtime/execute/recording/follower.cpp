#include "follower.hpp"

#include <sys/text.hpp>
#include <utility>

#include "execute/ptx/builder.hpp"

namespace cpu_device::detail {
namespace {

// A loop may never end.
constexpr std::size_t most_steps = 200'000;
constexpr std::size_t most_unfolded_steps = 50'000;

// For each lane, the bits of these operands, or null.
std::vector<std::string> operand_bits(const ptx::Instruction& instruction, const ptx::Warp& warp,
                                      Lanes lanes, int first, int count) {
  std::vector<std::string> by_lane(warp_size, "null");
  for_each_lane(lanes, [&](int lane) {
    std::vector<std::string> bits;
    for (int i = first; i < first + count; ++i) {
      bits.push_back(std::to_string(instruction.is_wide(i)
                                        ? ptx::values<std::uint64_t>(&instruction, warp, i)[lane]
                                        : ptx::values<std::uint32_t>(&instruction, warp, i)[lane]));
    }
    by_lane[lane] = "[" + sys::join(bits, ",") + "]";
  });
  return by_lane;
}

void add_values(Record& record, const ptx::Instruction& instruction, const ptx::Warp& warp,
                Lanes lanes) {
  const auto add = [&](const char* name, int first, int count) {
    record.add_list(name, operand_bits(instruction, warp, lanes, first, count));
  };
  const ptx::Opcode opcode(opcode_of(instruction));
  record.add("type", opcode.type);
  if (instruction.role == ptx::Role::loads) add("values", 0, instruction.destinations);
  if (instruction.role == ptx::Role::stores) add("values", 1, instruction.sources - 1);
  if (instruction.role != ptx::Role::updates) return;
  add("values", 0, 1);
  add("operands", 2, opcode.has("cas") ? 2 : 1);
  for (const char* name : {"add", "min", "max", "inc", "dec", "and", "or", "xor", "exch", "cas"}) {
    if (opcode.has(name)) record.add("operation", name);
  }
}

// Empty unless the instruction makes threads meet.
std::string_view meeting_of(const ptx::Instruction& instruction) {
  const ptx::Opcode opcode(opcode_of(instruction));
  if (instruction.role == ptx::Role::computes) return "";
  if (opcode.base == "shfl") return "shuffle";
  if (opcode.base == "vote" || opcode.base == "match" || opcode.base == "redux") return "vote";
  if ((opcode.base != "bar" && opcode.base != "barrier") || opcode.has("arrive")) return "";
  if (opcode.has("warp")) return "warp_barrier";
  return opcode.has("grid") ? "grid_barrier" : "block_barrier";
}

bool is_about(const Finding& finding, const ptx::Warp& warp, Lanes lanes) {
  bool is_named = false;
  for_each_lane(lanes, [&](int lane) {
    is_named |= sys::contains(finding.detail, describe_thread(warp.first_thread + lane) + " of ");
  });
  return is_named;
}

}  // namespace

void Follower::before(const ptx::Instruction& instruction, const ptx::Warp& warp) {
  const bool is_followed = !is_cut_ && warp.first_thread == followed_.first_thread &&
                           warp.block->state.number == followed_.block;
  running_lanes_ = is_followed ? warp.active & followed_.lanes : 0;
  if (running_lanes_ == 0) return;
  if (folder_.is_boundary(&instruction, *warp.frame)) {
    end_step();
    folder_.cross(&instruction, *warp.frame);
  }
  if (instruction.role != ptx::Role::computes) known_findings_ = findings().size();
  if (instruction.line == nullptr) return;
  const SourceLine* const line = users_line(instruction, warp);
  if (line != step_.line) end_step();
  step_.line = line;
  step_.lanes |= running_lanes_;
}

void Follower::after(const ptx::Instruction& instruction, const ptx::Warp& warp,
                     const std::vector<Request>& requests) {
  const Lanes lanes = std::exchange(running_lanes_, 0);
  if (lanes == 0) return;
  for (const Request& request : requests) {
    const Lanes asking = lanes & request.access.lanes;
    if (asking == 0) continue;
    Record record = describe_(request, asking);
    add_values(record, instruction, warp, asking);
    add_request(std::move(record), request);
  }
  if (const std::string_view meeting = meeting_of(instruction); !meeting.empty())
    add_action(meeting, lanes);
  if ((lanes & ~warp.alive) != 0) add_action("exit", lanes & ~warp.alive);
  if (instruction.role == ptx::Role::computes) return;
  // Only the first time that an instruction makes its mistake is there a finding.
  const std::vector<Finding> all = findings();
  for (std::size_t i = known_findings_; i < all.size(); ++i) {
    if (!is_about(all[i], warp, lanes)) continue;
    step_.actions.push_back(Record().add("action", "finding").add("title", all[i].title).json());
    step_.is_essential = true;
  }
}

void Follower::add_request(Record record, const Request& request) {
  const std::uintptr_t wrong = followed_.wrong_address.value_or(0);
  if (wrong != 0 && request.kind != RequestKind::load && request.space != RequestSpace::shared) {
    Lanes writing = 0;
    for_each_lane(request.access.lanes & followed_.lanes, [&](int lane) {
      writing |= Lanes{wrong - request.access.addresses[lane] < request.access.kind.bytes} << lane;
    });
    record.add("lanes_at_wrong_sample", writing);
    // Of the atomics that add up to a wrong total, none is more to blame than another.
    step_.is_essential |= writing != 0 && request.kind == RequestKind::store;
  }
  step_.actions.push_back(record.add("action", "access").json());
}

void Follower::add_action(std::string_view name, Lanes lanes) {
  step_.actions.push_back(Record().add("action", name).add("lanes", lanes).json());
}

void Follower::end_step() {
  if (step_.lanes == 0) return;
  folder_.add(Record("step")
                  .add("place", kernel_place(step_.line))
                  .add("lanes", step_.lanes)
                  .add_list("actions", step_.actions),
              step_.is_essential);
  step_ = {};
  is_cut_ = ++steps_ >= (followed_.keeps_all_turns ? most_unfolded_steps : most_steps);
}

void Follower::finish(const std::vector<Request>& requests) {
  if (running_lanes_ != 0) {
    for (const Request& request : requests) {
      if ((request.access.lanes & running_lanes_) != 0)
        add_request(describe_(request, running_lanes_), request);
    }
  }
  end_step();
  folder_.finish();
}

}  // namespace cpu_device::detail
