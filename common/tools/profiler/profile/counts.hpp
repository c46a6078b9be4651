// What a profile has counted.
#pragma once

#include "recording.hpp"

namespace profiler {

// The requests of one kind, to one allocation or variable, that one line makes.
struct AccessCounts {
  std::size_t requests = 0;
  std::size_t lanes = 0;
  std::size_t used_bytes = 0;
  // Sectors of global memory, or passes over shared or constant memory; and how many of them would
  // be needed if the lanes of each request took neighbouring values.
  std::size_t spent = 0;
  std::size_t needed = 0;
  std::size_t most_on_one_address = 0;  // of atomics on global memory, in one launch
  Request example;                      // typical of those that waste most
  std::string memory;                   // its name
  std::size_t memory_bytes = 0;         // its size without padding, summed over the launches

  const std::string& space() const { return example.space; }
  const std::string& kind() const { return example.kind; }
  std::string name() const;  // "global load"
  std::size_t wasted() const { return spent - needed; }
  double active_lanes() const { return static_cast<double>(lanes) / static_cast<double>(requests); }
  double cost() const;
};

struct Instructions {
  std::size_t of_warps = 0;
  std::size_t of_lanes = 0;

  double active_lanes() const;
  double cost() const;
};

struct LineCounts {
  Instructions instructions;
  std::vector<AccessCounts> accesses;

  double cost() const;
};

struct Occupancy {
  // For "threads", "blocks", "shared memory" and "registers": the blocks that they leave room for.
  std::vector<std::pair<std::string, int>> limits;
  int blocks = 0;  // on one multiprocessor
  int warps = 0;
  int most_warps = 0;
  Words limited_by;

  double share() const { return 1.0 * warps / most_warps; }
};

// "the number of threads", for "threads".
std::string describe_limit(const std::string& limit);

// All launches of one kernel that have the same block and the same shared memory.
struct KernelCounts {
  Launch launch;  // the one with the most blocks
  std::size_t function = 0;
  std::size_t launches = 0;
  std::size_t blocks = 0;  // of all launches
  std::size_t static_shared_bytes = 0;
  std::size_t dynamic_shared_bytes = 0;
  std::size_t local_bytes = 0;
  int registers = 0;
  int multiprocessors = 0;
  Occupancy occupancy;
  std::map<Place, LineCounts> lines;

  Instructions instructions() const;
  double cost() const;
};

// A piece of work, or a wait of the host's, on the simulated clock.
struct Span {
  std::string name;
  std::string engine;  // "upload", "download", "compute", "host_function" or "host_wait"
  Place place;
  int stream = 0;
  bool is_pageable = false;
  double start_ms = 0;  // from the start of the first
  double end_ms = 0;
};

struct Timeline {
  std::vector<Span> spans;

  double length_ms() const;
  double busy_ms(const std::string& engine) const;
  double overlapped_ms() const;  // while at least two engines of the card work
};

// Of a whole program, or of one trial of an exercise's tests.
struct Profile {
  std::string trial;
  int trial_number = 0;
  bool is_graded_for_speed = false;
  std::vector<KernelCounts> kernels;  // in the order of their first launches
  Timeline timeline;
  Words notes;  // what was not counted, or went wrong

  // A cost is a rough time, with the time of one sector as its unit. It only ranks things.
  double cost() const;
};

// The first is of what comes before any trial, which for a program is everything.
std::vector<Profile> read_profiles(const fs::path& recording, const fs::path& folder);

}  // namespace profiler
