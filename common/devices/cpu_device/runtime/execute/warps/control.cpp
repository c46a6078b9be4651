// Branches, calls and returns.
#include "control.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <sys/text.hpp>

#include "checks/output_gaps.hpp"
#include "core/findings.hpp"
#include "execute/resource_limits.hpp"
#include "operations.hpp"

namespace cpu_device::detail::ptx {
namespace {

// Only a recursion that nvcc would turn into a loop gets this far within a GPU's stack.
constexpr int deepest_call = 16384;
constexpr std::size_t most_local_bytes = 512 << 10;

const Instruction* jump(const Instruction* instruction, Warp& warp) {
  if (warp.impatience < most_impatience || instruction->target > instruction)
    return instruction->target;
  warp.impatience = 0;
  return suspend(warp, instruction->target, Path::State::polling);
}

__attribute__((noinline)) const Instruction* diverge(const Instruction* instruction, Warp& warp,
                                                     Lanes taken) {
  warp.paths.push_back({instruction + 1, warp.frame, warp.active & ~taken, Path::State::ready});
  warp.active = taken;
  const Instruction* const at = jump(instruction, warp);
  return at == reschedule() ? at : suspend(warp, at, Path::State::ready);
}

__attribute__((noinline)) const Instruction* jump_apart(const Instruction* instruction,
                                                        Warp& warp) {
  return jump(instruction, warp);
}

template <bool When>
const Instruction* branch(const Instruction* instruction, Warp& warp) {
  const Lanes lanes = lanes_where(values<U32>(instruction, warp, 0));
  const Lanes taken = (When ? lanes : ~lanes) & warp.active;
  if (taken == 0) return instruction + 1;
  if (taken != warp.active) return diverge(instruction, warp, taken);
  return instruction->target > instruction ? instruction->target : jump_apart(instruction, warp);
}

// One side of it ends the kernel. `immediate` is the value of the predicate on that side.
template <bool When>
const Instruction* guard(const Instruction* instruction, Warp& warp) {
  const Lanes lanes = lanes_where(values<U32>(instruction, warp, 0));
  const Lanes leaving = (instruction->immediate != 0 ? lanes : ~lanes) & warp.active;
  if ((leaving & ~warp.have_written) != 0) {
    announce(instruction, warp, 0);
    note_early_exit(warp.first_thread, leaving & ~warp.have_written);
  }
  return branch<When>(instruction, warp);
}

void leave(Warp& warp, Frame& frame) {
  frame.lanes &= ~warp.active;
  if (frame.lanes == 0) warp.block->spare_frames.push_back(&frame);
}

const Instruction* end_thread(const Instruction* /*instruction*/, Warp& warp) {
  for (Frame* frame = warp.frame; frame != nullptr; frame = frame->caller) leave(warp, *frame);
  warp.alive &= ~warp.active;
  return reschedule();
}

void copy_local(Warp& warp, Lanes lanes, std::size_t to, Extent to_extent, std::size_t from,
                Extent from_extent) {
  for_each_lane(lanes, [&](int lane) {
    const std::size_t bytes = std::min(to_extent.bytes, from_extent.bytes);
    std::memcpy(warp.local(lane, to + to_extent.offset),
                warp.local(lane, from + from_extent.offset), bytes);
    std::memcpy(warp.local_flags(lane, to + to_extent.offset),
                warp.local_flags(lane, from + from_extent.offset), bytes);
  });
}

const Instruction* return_from_call(const Instruction* instruction, Warp& warp) {
  Frame& frame = *warp.frame;
  if (frame.caller == nullptr) return end_thread(instruction, warp);
  copy_local(warp, warp.active, frame.caller->local_base, frame.call->details<CallSite>().result,
             frame.local_base, frame.function->signature.result);
  warp.paths.push_back({frame.call + 1, frame.caller, warp.active, Path::State::ready});
  leave(warp, frame);
  return reschedule();
}

[[noreturn]] void stop_at_call(const Instruction* instruction, Warp& warp, Lanes lanes, Check check,
                               const char* title, const char* detail) {
  announce(instruction, warp, first_lane(lanes));
  if (!is_unchecked()) report(check, kernel_place(), title, describe_thread() + detail);
  stop_kernel(cudaErrorIllegalAddress);
}

// The stack of other calls is as large as they need.
bool is_recursion(const Frame* frame, const Function& callee) {
  while (frame != nullptr && frame->function != &callee) frame = frame->caller;
  return frame != nullptr;
}

void call_with(const Instruction* instruction, Warp& warp, Symbol& callee, Lanes lanes) {
  const Function& function = decoded(callee);
  if (warp.frame->depth == deepest_call ||
      warp.frame->local_end() + function.signature.local_bytes > most_local_bytes) {
    stop_at_call(instruction, warp, lanes, Check::out_of_bounds, "stack overflow",
                 " has too many calls in progress; does a recursion never end?");
  }
  const std::size_t stack_bytes = (warp.frame->depth > 0 ? warp.frame->stack_bytes : 0) +
                                  instruction->details<CallSite>().stack_bytes;
  if (stack_bytes > harmless_stack_bytes() && is_recursion(warp.frame, function)) {
    announce(instruction, warp, first_lane(lanes));
    check_stack(stack_bytes, warp.frame->depth + 1);
  }
  Frame& frame = enter(warp, function, instruction, lanes);
  frame.stack_bytes = stack_bytes;
  const std::vector<Extent>& arguments = instruction->details<CallSite>().arguments;
  const std::vector<Extent>& parameters = function.signature.parameters;
  for (std::size_t i = 0; i < std::min(arguments.size(), parameters.size()); ++i) {
    copy_local(warp, lanes, frame.local_base, parameters[i], warp.frame->local_base, arguments[i]);
  }
}

const Instruction* call_directly(const Instruction* instruction, Warp& warp) {
  call_with(instruction, warp, *instruction->details<CallSite>().callee, warp.active);
  return reschedule();
}

const Instruction* call_through_pointer(const Instruction* instruction, Warp& warp) {
  const U64* pointers = values<U64>(instruction, warp, 0);
  for (Lanes rest = warp.active; rest != 0;) {
    const U64 pointer = pointers[first_lane(rest)];
    Lanes lanes = 0;
    for_each_lane(rest, [&](int lane) { lanes |= Lanes{pointers[lane] == pointer} << lane; });
    rest &= ~lanes;
    Symbol* const callee = function_at(pointer);
    if (callee == nullptr) {
      stop_at_call(instruction, warp, lanes, Check::host_pointer,
                   "call of what is not a device function",
                   " called through a bad pointer. A pointer to a function, or an object with "
                   "virtual functions, must be made in device code");
    }
    call_with(instruction, warp, *callee, lanes);
  }
  return reschedule();
}

const Instruction* trap(const Instruction* /*instruction*/, Warp& /*warp*/) {
  stop_kernel(cudaErrorLaunchFailure);
}

const Instruction* nap(const Instruction* instruction, Warp& warp) {
  warp.impatience = most_impatience;
  return instruction + 1;
}

std::vector<Extent> extents_of(const Argument& list) {
  std::vector<Extent> extents;
  for (const Term& term : list.terms) {
    if (term.kind != Term::Kind::local)
      throw Unsupported{"a PTX call with registers for arguments"};
    extents.push_back({term.number.bits, term.bytes});
  }
  return extents;
}

// call.stack24 (RESULT), FUNCTION, (ARGUMENTS), PROTOTYPE; all but the function may be missing.
void lower_call(Builder& builder, const Opcode& opcode) {
  const std::vector<Argument>& parts = builder.statement().arguments;
  const std::size_t named = builder.argument(0).is_list ? 1 : 0;
  const Term& callee = builder.term(named);
  CallSite* site = builder.keep(CallSite{});
  const std::string stack_bytes = sys::between(opcode.text, ".stack", ".");
  if (!stack_bytes.empty()) site->stack_bytes = std::stoul(stack_bytes);
  if (named == 1) site->result = extents_of(parts[0]).at(0);
  if (parts.size() > named + 1 && parts[named + 1].is_list)
    site->arguments = extents_of(parts[named + 1]);
  Function& function = builder.function();
  if (callee.kind == Term::Kind::reg) {
    function.needs_one_host_thread = true;
    function.uses = {true, true, true, true, true, true};
    builder.emit_wait(call_through_pointer, {}, {builder.source(callee, "u64")}).detail = site;
  } else if (const Handler run = library_function(callee.name)) {
    function.needs_one_host_thread |= callee.name != "__assertfail";
    builder.emit(run, {}, {}).detail = site;
  } else {
    site->callee =
        function.callees.emplace_back(function_at(builder.module().address_of(callee.name)));
    if (site->callee == nullptr) throw Unsupported{fmt::format("a call of {}", callee.name)};
    builder.emit_wait(call_directly, {}, {}).detail = site;
  }
}

void prepare_registers(Frame& frame, const Function& function) {
  frame.function = &function;
  frame.registers.resize(
      std::max(frame.registers.size(), function.register_bytes / sizeof(PerLane<U32>)));
  for (const Constant& constant : function.constants) {
    std::fill_n(values<U64>(frame.base(), constant.place),
                constant.is_wide ? warp_size : warp_size / 2, constant.bits);
  }
}

void make_room_for_locals(Warp& warp, std::size_t bytes) {
  if (bytes <= warp.local_stride) return;
  const std::size_t stride = (std::max(bytes, 2 * warp.local_stride) + 63) / 64 * 64 + 32;
  std::vector<std::byte> memory(2 * stride * warp_size, std::byte{poison_byte});
  for (int row = 0; row < 2 * warp_size; ++row) {
    std::copy_n(warp.local(row, 0), warp.local_stride, &memory[row * stride]);
  }
  warp.local_memory = std::move(memory);
  warp.local_stride = stride;
}

}  // namespace

// The frame that was used last is taken first. So the warps of a kernel with no barrier share one.
Frame& enter(Warp& warp, const Function& function, const Instruction* call, Lanes lanes) {
  Block& block = *warp.block;
  if (block.spare_frames.empty()) {
    block.spare_frames.push_back(block.frames.emplace_back(std::make_unique<Frame>()).get());
  }
  Frame& frame = *block.spare_frames.back();
  block.spare_frames.pop_back();
  if (frame.function != &function) prepare_registers(frame, function);
  Frame* const caller = call != nullptr ? warp.frame : nullptr;
  frame.caller = caller;
  frame.call = call;
  frame.users_call = caller == nullptr      ? nullptr
                     : call->line->is_users ? call->line
                                            : caller->users_call;
  frame.local_base = caller != nullptr ? caller->local_end() : 0;
  frame.depth = caller != nullptr ? caller->depth + 1 : 0;
  frame.lanes = lanes;
  std::fill_n(values<U64>(frame.base(), local_base_operand), warp_size, frame.local_base);
  make_room_for_locals(warp, frame.local_end());
  frame.undefined.lanes.clear();
  for_each_lane(function.signature.local_bytes == 0 ? 0 : lanes, [&](int lane) {
    std::fill_n(warp.local_flags(lane, frame.local_base), function.signature.local_bytes,
                never_written);
  });
  warp.paths.push_back({function.code.data(), &frame, lanes, Path::State::ready});
  return frame;
}

Handler jump_handler() { return jump; }
Handler branch_handler(bool when) {
  return when ? fastest<branch<true>>() : fastest<branch<false>>();
}
Handler guard_handler(bool when) { return when ? fastest<guard<true>>() : fastest<guard<false>>(); }
Handler return_handler() { return return_from_call; }

bool lower_control(Builder& builder, const Opcode& opcode) {
  const std::string_view base = opcode.base;
  if (base == "call") {
    lower_call(builder, opcode);
  } else if (base == "ret" || base == "exit" || base == "trap") {
    builder.emit_end(base == "ret" ? return_from_call : base == "exit" ? end_thread : trap);
  } else if (base == "brx") {
    const std::vector<int>& targets = builder.statement().targets;
    for (std::size_t i = 0; i < targets.size(); ++i) {
      builder.emit_branch(targets[i],
                          compare_equal(builder, builder.source(0, "u32"), builder.constant(i, 4)));
    }
    builder.emit_end(trap);
  } else if (base == "nanosleep") {
    builder.emit(nap, {}, {});
  } else {
    return base == "brkpt" || base == "pmevent" || base == "griddepcontrol";
  }
  return true;
}

}  // namespace cpu_device::detail::ptx
