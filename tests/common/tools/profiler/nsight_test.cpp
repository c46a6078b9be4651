// The profile beside what Nsight Compute counted on a GPU. docs/profile-and-trace.md has the
// result.
#include <algorithm>
#include <cmath>
#include <set>

#include "support.hpp"

namespace {

using Counts = std::map<std::string, double>;

std::map<std::string, Counts> recorded_counts() {
  const Words lines = sys::split(sys::read_file(PROFILED_FOLDER "/recorded.tsv"), '\n');
  const Words columns = sys::split(lines.at(1), '\t');
  std::map<std::string, Counts> kernels;
  for (std::size_t row = 2; row < lines.size(); ++row) {
    const Words cells = sys::split(lines[row], '\t');
    Counts& counts = kernels[cells[0]];
    for (std::size_t i = 1; i < columns.size(); ++i) counts[columns[i]] = std::stod(cells.at(i));
    counts["atomic_requests"] = counts.at("atom_requests") + counts.at("red_requests");
    counts["atomic_sectors"] = counts.at("atom_sectors") + counts.at("red_sectors");
  }
  return kernels;
}

// By the names of the recorded columns.
Counts counts_of(const Json& kernel) {
  const auto sum = [&](const char* space, const char* kind, const char* field) {
    double total = 0;
    for (const Json& line : kernel.at("lines")) {
      for (const Json& access : line.at("accesses")) {
        if (access.at("space") == space && access.at("kind") == kind)
          total += access.at(field).get<double>();
      }
    }
    return total;
  };
  return {{"load_requests", sum("global", "load", "requests")},
          {"load_sectors", sum("global", "load", "sectors")},
          {"store_requests", sum("global", "store", "requests")},
          {"store_sectors", sum("global", "store", "sectors")},
          {"atomic_requests", sum("global", "atomic", "requests")},
          {"atomic_sectors", sum("global", "atomic", "sectors")},
          {"shared_loads", sum("shared", "load", "requests")},
          {"shared_stores", sum("shared", "store", "requests")},
          {"shared_atomics", sum("shared", "atomic", "requests")},
          {"load_conflicts", sum("shared", "load", "conflicts")},
          {"store_conflicts", sum("shared", "store", "conflicts")},
          {"static_shared_bytes", kernel.at("static_shared_bytes")},
          {"dynamic_shared_bytes", kernel.at("dynamic_shared_bytes")}};
}

// Every other count must be equal.
struct Difference {
  std::set<std::string> counts;
  double factor;  // at most
};
const std::map<std::string, Difference> known_differences = {
    // nvcc unrolls the loop that fills the tile in another way.
    {"tile_with_halo", {{"load_requests", "load_sectors", "shared_stores"}, 1.1}},
    {"blurred_rows", {{"load_requests", "shared_stores"}, 1.12}},
    // nvcc loads four neighbouring floats of a tile at once.
    {"matrix_product", {{"shared_loads"}, 1.61}},
    // clang makes one store of the two in the branches.
    {"threshold_in_place", {{"store_requests", "store_sectors"}, 2}},
    // The cache counts a sector again for each lane that repeats the address of an atomic.
    {"global_histogram", {{"atomic_sectors"}, 1.12}},
    {"one_total", {{"atomic_sectors"}, 32}},
};

}  // namespace

TEST_CASE("the profile counts what Nsight Compute counts") {
  const Result result = Book().run({"profile", PROFILED_FOLDER "/main.cu", "--json"});
  INFO(result.err);
  REQUIRE(result.status == 0);
  const Json kernels = result.json().at("kernels");
  const std::map<std::string, Counts> recorded = recorded_counts();
  REQUIRE(kernels.size() == recorded.size());

  std::vector<double> lane_errors;
  for (const Json& kernel : kernels) {
    const std::string name = kernel.at("name");
    const Counts& theirs = recorded.at(name);
    const auto difference = known_differences.find(name);
    for (const auto& count : counts_of(kernel)) {
      const double expected = theirs.at(count.first);
      INFO(name << ", " << count.first << ": " << count.second << " and " << expected);
      const bool may_differ =
          difference != known_differences.end() && difference->second.counts.count(count.first) > 0;
      CHECK(std::max(count.second, expected) <=
            std::min(count.second, expected) * (may_differ ? difference->second.factor : 1));
    }
    lane_errors.push_back(std::abs(kernel.at("active_lanes").get<double>() -
                                   theirs.at("lane_instructions") / theirs.at("instructions")));
  }
  std::sort(lane_errors.begin(), lane_errors.end());
  CHECK(lane_errors[lane_errors.size() / 2] < 2);
  CHECK(lane_errors.back() < 12.5);
}
