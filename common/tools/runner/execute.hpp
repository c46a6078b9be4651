// Runs an exercise's tests on a compiled answer, and explains however that ends.
#pragma once

#include <sys/process.hpp>

#include "records.hpp"
#include "workspace.hpp"

namespace runner {

struct Verdict {
  Status status = Status::passed;
  std::vector<Device> devices;  // those it passed on, or the one it failed on
  std::string message;
  std::vector<Picture> pictures;
  bool is_only_slow = false;      // it failed, but its results were right
  bool is_out_of_time = false;    // with a pass: only while it made its picture
  Words cases{}, receipts{};      // only when grading; see sys/protocol.hpp
  std::string machine_problem{};  // if there is one, the failure says nothing about the answer
};

// Starts exercise-host, which writes its records to `folder`.
sys::Command test_command(const Target& target, const Exercise& exercise, const fs::path& library,
                          const fs::path& folder, int seed);

// What the answer prints goes into the message. If it is too long for that, `output_file` gets it.
Verdict execute(const Target& target, const Exercise& exercise, const fs::path& library, int seed,
                bool wants_picture = false, const fs::path& output_file = {});

}  // namespace runner
