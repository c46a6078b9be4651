// A warp's requests to memory, as a profile and a trace both record them.
#pragma once

#include <map>
#include <optional>

#include "checks/traffic.hpp"
#include "execute/warps/watched_run.hpp"
#include "record.hpp"

namespace cpu_device::detail {

enum class RequestSpace { global, shared, constant, texture };
enum class RequestKind { load, store, atomic };

// What one instruction asks of one space of memory.
struct Request {
  WarpAccess access{};  // the addresses of idle lanes mean nothing
  RequestSpace space = RequestSpace::global;
  RequestKind kind = RequestKind::load;
  std::size_t block = 0;

  // Null if the lane's address belongs to nothing.
  const Allocation* memory_of(int lane) const;
};

// "ld.global.f32", or empty for a branch.
std::string_view opcode_of(const ptx::Instruction& instruction);

// The line of the user's that an instruction belongs to, or null if it has none.
const SourceLine* users_line(const ptx::Instruction& instruction, const ptx::Warp& warp);

// The fields that every launch has.
Record launch_record(const KernelLaunch& launch);

Record& add_space_and_kind(Record& record, RequestSpace space, RequestKind kind);

// Collects the requests of the running instruction, while a launch is watched.
class RequestWatcher : public ptx::Watcher, private AccessListener {
 protected:
  void start_watching(const KernelLaunch& launch);
  void stop_watching();
  bool is_watching() const { return launch_ != nullptr; }
  const KernelLaunch& launch() const { return *launch_; }

  // Adds those of an asynchronous copy, which the checks see only one lane at a time.
  void add_requests_of_copy(const ptx::Instruction& instruction, const ptx::Warp& warp);

  // An address is [MEMORY, OFFSET], and null in a lane that is not among `lanes`. Each memory gets
  // a record of its own when a launch first names it.
  Record request_record(const Request& request, Lanes lanes);

  std::vector<Request> requests;

 private:
  void on_request(const WarpAccess& access, bool is_shared) override;
  void on_texel(const Access& access) override;
  int number_of(const Allocation* memory);

  const KernelLaunch* launch_ = nullptr;
  std::map<const Allocation*, int> memory_numbers_;
  int memories_ = 0;
};

}  // namespace cpu_device::detail
