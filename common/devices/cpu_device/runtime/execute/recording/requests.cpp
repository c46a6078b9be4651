#include "requests.hpp"

#include <fmt/core.h>

#include <cstring>
#include <sys/text.hpp>

#include "state/variables.hpp"

namespace cpu_device::detail {
namespace {

RequestKind kind_of(const AccessKind& kind) {
  if (kind.is_update) return RequestKind::atomic;
  return kind.is_write ? RequestKind::store : RequestKind::load;
}

// Those that point into it, or are structs with such a pointer.
std::vector<std::string> arguments_reaching(const KernelLaunch& launch, const Allocation& memory) {
  std::vector<std::string> numbers;
  const std::vector<Kernel::Parameter>& parameters = launch.kernel->parameters;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    std::uintptr_t pointer = 0;
    for (std::size_t at = 0; at + sizeof pointer <= parameters[i].bytes; at += sizeof pointer) {
      std::memcpy(&pointer, &launch.arguments[parameters[i].offset + at], sizeof pointer);
      if (!memory.holds(pointer, 0)) continue;
      numbers.push_back(std::to_string(i));
      break;
    }
  }
  return numbers;
}

}  // namespace

const Allocation* Request::memory_of(int lane) const {
  const std::uintptr_t address = access.addresses[lane];
  return space == RequestSpace::shared ? shared_declaration(address) : owner_of(address);
}

std::string_view opcode_of(const ptx::Instruction& instruction) {
  const char* const opcode = instruction.opcode;
  return opcode != nullptr ? std::string_view(opcode, std::strcspn(opcode, " \t\n;")) : "";
}

const SourceLine* users_line(const ptx::Instruction& instruction, const ptx::Warp& warp) {
  const SourceLine* const line = instruction.line;
  return line != nullptr && line->is_users ? line : warp.frame->users_call;
}

Record launch_record(const KernelLaunch& launch) {
  const SourceLine* const first = launch.kernel->function->code.at(0).line;
  return Record("launch")
      .add("kernel", launch.kernel->name)
      .add("parameters", launch.kernel->parameters.size())
      .add("defined_at", first != nullptr && first->is_users ? first->place : "")
      .add("launched_at", current_call().stack.user_line())
      .add("grid", launch.grid)
      .add("block", launch.block);
}

Record& add_space_and_kind(Record& record, RequestSpace space, RequestKind kind) {
  constexpr std::array spaces = {"global", "shared", "constant", "texture"};
  constexpr std::array kinds = {"load", "store", "atomic"};
  return record.add("space", spaces.at(static_cast<std::size_t>(space)))
      .add("kind", kinds.at(static_cast<std::size_t>(kind)));
}

void RequestWatcher::start_watching(const KernelLaunch& launch) {
  launch_ = &launch;
  memory_numbers_.clear();
  requests.clear();
  ptx::watcher = this;
  access_listener = this;
}

void RequestWatcher::stop_watching() {
  launch_ = nullptr;
  ptx::watcher = nullptr;
  access_listener = nullptr;
}

void RequestWatcher::on_request(const WarpAccess& access, bool is_shared) {
  RequestSpace space = RequestSpace::shared;
  if (!is_shared) {
    const Allocation* owner = owner_of(access.addresses[first_lane(access.lanes)]);
    const bool is_constant = owner != nullptr && owner->space == Space::constant;
    space = is_constant ? RequestSpace::constant : RequestSpace::global;
  }
  requests.push_back({access, space, kind_of(access.kind), running.block->number});
}

// A filtered fetch reads several texels. The first of each lane stands for them.
void RequestWatcher::on_texel(const Access& access) {
  const int lane = running.thread % warp_size;
  if (requests.empty()) {
    requests.push_back({{}, RequestSpace::texture, kind_of(access), running.block->number});
    requests[0].access.kind = access;
    requests[0].access.first_thread = running.thread - lane;
  }
  WarpAccess& all = requests[0].access;
  if (!has_lane(all.lanes, lane)) all.addresses[lane] = access.address;
  all.lanes |= Lanes{1} << lane;
}

// The operands are the address in shared memory, the one in global memory, and the bytes to read.
void RequestWatcher::add_requests_of_copy(const ptx::Instruction& instruction,
                                          const ptx::Warp& warp) {
  const std::string_view opcode = opcode_of(instruction);
  if (instruction.sources != 3 || instruction.destinations != 0 ||
      !sys::starts_with(opcode, "cp.async.c"))
    return;
  WarpAccess from{};
  from.kind.bytes = instruction.immediate;
  from.lanes = warp.active;
  from.first_thread = warp.first_thread;
  WarpAccess to = from;
  to.kind.is_write = true;
  std::copy_n(ptx::values<std::uint32_t>(&instruction, warp, 0), warp_size, to.addresses.begin());
  std::copy_n(ptx::values<std::uint64_t>(&instruction, warp, 1), warp_size, from.addresses.begin());
  on_request(from, false);
  on_request(to, true);
}

int RequestWatcher::number_of(const Allocation* memory) {
  const auto [entry, is_new] = memory_numbers_.try_emplace(memory, memories_);
  if (!is_new) return entry->second;
  Record record("memory");
  record.add("number", memories_++);
  if (memory != nullptr) {
    record.add("description", describe(*memory))
        .add("variable", memory->variable != nullptr ? memory->variable : "")
        .add("bytes", memory->bytes)
        .add("pitch_bytes", memory->pitch_bytes)
        .add("row_bytes", memory->row_bytes)
        .add("sector_offset", memory->base % sector_bytes)
        .add_list("arguments", arguments_reaching(*launch_, *memory));
  }
  record.write();
  return entry->second;
}

Record RequestWatcher::request_record(const Request& request, Lanes lanes) {
  std::vector<std::string> addresses(warp_size, "null");
  for_each_lane(lanes & request.access.lanes, [&](int lane) {
    const std::uintptr_t address = request.access.addresses[lane];
    const Allocation* memory = request.memory_of(lane);
    const std::uintptr_t offset = address - (memory != nullptr ? memory->base : 0);
    addresses[lane] = fmt::format("[{},{}]", number_of(memory), static_cast<std::int64_t>(offset));
  });
  Record record;
  return add_space_and_kind(record, request.space, request.kind)
      .add("bytes", request.access.kind.bytes)
      .add("block", request.block)
      .add("warp", request.access.first_thread / warp_size)
      .add_list("addresses", addresses);
}

}  // namespace cpu_device::detail
