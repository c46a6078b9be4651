// The parts of the CPU device's recordings that a profile and a trace have in common.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>

#include "json.hpp"
#include "source.hpp"

namespace profiler {

constexpr int warp_size = 32;
constexpr int sector_bytes = 32;
constexpr int bank_count = 32;
constexpr int bank_bytes = 4;

// One bit for each lane of a warp.
using Lanes = std::uint32_t;

struct Shape {
  std::size_t x = 1, y = 1, z = 1;

  static Shape of(const Json& list) { return {list.at(0), list.at(1), list.at(2)}; }
  std::size_t count() const { return x * y * z; }
  std::size_t warps() const { return (count() - 1) / warp_size + 1; }  // of a block
  std::string text() const;                                            // "256" or "(16,16)"
  bool operator==(const Shape& other) const { return x == other.x && y == other.y && z == other.z; }
};

struct Launch {
  std::string kernel;
  Place defined_at;
  Place launched_at;
  Shape grid, block;
  std::size_t parameters = 0;

  std::string text() const;  // "blur<<<(4,3), (16,16)>>>"

  // "3" or "(3,0)", as findings write them, for a number that counts with x fastest.
  std::string coordinates(std::size_t number, const Shape& within) const;
};

// An allocation or a variable, as one launch saw it.
struct Memory {
  std::string description;  // empty for addresses that belong to nothing
  std::string variable;
  std::vector<std::size_t> arguments;  // those of the launch that point into it
  long long bytes = 0;
  long long pitch_bytes = 0;
  long long row_bytes = 0;
  int sector_offset = 0;  // of its first byte

  // The name that the kernel knows it by.
  std::string name(const Launch& launch) const;
};

struct Address {
  std::shared_ptr<const Memory> memory;
  long long offset = 0;

  std::string text() const;  // "byte 12" or "row 3, byte 12"
};

// What one instruction of one warp asks of memory.
struct Request {
  std::string space;  // "global", "shared", "constant" or "texture"
  std::string kind;   // "load", "store" or "atomic"
  int bytes = 0;      // for each lane
  std::size_t block = 0;
  int warp = 0;
  std::array<std::optional<Address>, warp_size> addresses;

  std::vector<int> lanes() const;
  const Memory& memory() const { return *addresses.at(lanes().at(0))->memory; }  // the first lane's
};

class RecordingReader {
 public:
  // Relative paths start at `folder`.
  explicit RecordingReader(fs::path folder) : folder_(std::move(folder)) {}

  // Calls visit(kind, record) for each record but those of memories, which it keeps.
  void read(const fs::path& file,
            const std::function<void(const std::string&, const Json&)>& visit);

  static std::string text(const Json& string);
  Place place(const Json& string) const { return Place::parse(text(string), folder_); }
  Launch launch(const Json& record) const;
  Request request(const Json& record) const;

 private:
  fs::path folder_;
  std::map<int, std::shared_ptr<const Memory>> memories_;
};

// "0-15,18"
std::string lane_ranges(Lanes lanes);

// "1,234", and "1,234 sectors" or "1 sector".
std::string with_commas(std::size_t number);
std::string counted(std::size_t number, const std::string& noun);

}  // namespace profiler
