// What the benchmark measures, what it found, and the targets that this is held to.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace bench {

struct Size {
  int w;
  int h;

  double pixels() const { return 1.0 * w * h; }
  bool operator==(const Size& other) const { return w == other.w && h == other.h; }
  std::string text() const { return std::to_string(w) + "x" + std::to_string(h); }
};

struct WorkKind {
  std::string name;
  std::string title;
  double most_over_copy;  // 0 where there is no such target
  double least_speed_up;
};

const std::vector<WorkKind>& work_kinds();
const WorkKind& work_kind(const std::string& name);

// The size that `work` runs at when `size` is asked for, if it runs at all.
std::optional<Size> size_for(const std::string& work, Size size);

constexpr Size target_size{8192, 8192};
constexpr Size odd_size{8191, 8191};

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
  std::string measure;  // "over_copy", "speed_up", "over_cuda", "odd_size" or "share_of_copy"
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
