// What exercise-host wrote down while the tests ran. sys/protocol.hpp has the format.
#pragma once

#include <cstdint>

#include "basics.hpp"

namespace runner {

struct Picture {
  std::string name;
  std::string png;
  std::string caption{}, legend{};  // only for the figures of a pass
};

struct Records {
  std::string trial;
  std::string failure;
  std::string skip_reason;
  Words notes, cases, receipts;
  std::vector<Picture> pictures;
  std::vector<std::uintptr_t> frames;
  bool is_only_slow = false;
  bool reached_scene = false;
  bool finished = false;
};

Records read_records(const fs::path& folder);

}  // namespace runner
