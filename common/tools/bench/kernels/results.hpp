// What the benchmark measures, what it found, and the targets that this is held to.
#pragma once

#include "works.hpp"

namespace bench {

struct Timing {
  double median_ms;
  double low_ms;  // a tenth of the rounds were faster, and a tenth slower than high_ms
  double high_ms;
};

// Every library but these three is a peer.
constexpr const char* ours = "dmem";
constexpr const char* ours_in_opencl = "OpenCL";
constexpr const char* copy_ceiling = "copy";

struct Entry {
  std::string library;
  std::string call;
  std::string fault;             // why its output was not accepted; empty if it was
  std::optional<Timing> timing;  // none after a fault, and none on the CPU device
  bool is_compared = true;

  bool is_ours() const { return library == ours || library == ours_in_opencl; }
  bool is_peer() const { return !is_ours() && library != copy_ceiling; }
};

struct Result {
  std::string work;
  Size size;
  std::vector<Entry> entries;

  // The median of the library's fastest call.
  std::optional<double> ms(const std::string& library) const;

  std::optional<double> over_copy() const;
  std::optional<double> speed_up() const;  // against the fastest peer
};

struct Target {
  std::string work;
  std::string measure;  // one of those that table.cpp has words for
  double value;
  double limit;
  bool is_upper_limit;

  bool is_met() const { return is_upper_limit ? value <= limit : value >= limit; }
};

struct Report {
  std::string card;  // empty on the CPU device
  int rounds = 0;
  std::vector<Result> results;
  std::vector<std::string> notes;

  // Those that the results bear on. They are set for the H100 and H200, so other cards have none.
  std::vector<Target> targets() const;

  // 1 if an output of ours was wrong or a target was missed, else 2 if nothing was timed, else 0.
  int exit_status() const;
};

Timing timing_of(const std::vector<double>& sorted_ms);

}  // namespace bench
