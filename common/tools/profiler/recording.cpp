#include "recording.hpp"

#include <fmt/core.h>

#include <fstream>
#include <sys/text.hpp>

namespace profiler {

std::string Shape::text() const {
  if (z > 1) return fmt::format("({},{},{})", x, y, z);
  return y > 1 ? fmt::format("({},{})", x, y) : std::to_string(x);
}

std::string Launch::text() const {
  return fmt::format("{}<<<{}, {}>>>", kernel, grid.text(), block.text());
}

std::string Launch::coordinates(std::size_t number, const Shape& within) const {
  const std::size_t x = number % within.x;
  const std::size_t y = number / within.x % within.y;
  if (block.z > 1 || grid.z > 1)
    return fmt::format("({},{},{})", x, y, number / within.x / within.y);
  return block.y > 1 || grid.y > 1 ? fmt::format("({},{})", x, y) : std::to_string(x);
}

std::string Memory::name(const Launch& launch) const {
  if (!variable.empty()) return variable;
  if (description.empty()) return "no allocation";
  if (arguments.empty()) {
    return sys::contains(description, "dynamic shared") ? "dynamic shared memory" : "buffer";
  }
  const Words parameters = parameter_names(launch.kernel, launch.defined_at, launch.parameters);
  Words names;
  for (const std::size_t argument : arguments) names.push_back(parameters.at(argument));
  return sys::join(names, "/");
}

std::string Address::text() const {
  if (memory->description.empty())
    return fmt::format("address {:#x}", static_cast<unsigned long long>(offset));
  const long long pitch = memory->pitch_bytes;
  if (pitch == 0 || offset < 0) return fmt::format("byte {}", offset);
  return fmt::format("row {}, byte {}", offset / pitch, offset % pitch);
}

std::vector<int> Request::lanes() const {
  std::vector<int> active;
  for (int lane = 0; lane < warp_size; ++lane) {
    if (addresses.at(lane)) active.push_back(lane);
  }
  return active;
}

void RecordingReader::read(const fs::path& file,
                           const std::function<void(const std::string&, const Json&)>& visit) {
  std::ifstream stream(file);
  // A program that was killed may have left half a line, which has no end.
  for (std::string line; std::getline(stream, line) && !stream.eof();) {
    const Json record = Json::parse(line);
    const std::string kind = record.at("record");
    if (kind != "memory") {
      visit(kind, record);
      continue;
    }
    Memory memory;
    if (record.contains("description")) {
      memory = {text(record.at("description")),
                text(record.at("variable")),
                record.at("arguments").get<std::vector<std::size_t>>(),
                record.at("bytes"),
                record.at("pitch_bytes"),
                record.at("row_bytes"),
                record.at("sector_offset")};
    }
    memories_[record.at("number")] = std::make_shared<Memory>(std::move(memory));
  }
}

// The device writes each byte as the character of that number, which the parser makes UTF-8.
std::string RecordingReader::text(const Json& string) {
  const auto& characters = string.get_ref<const std::string&>();
  std::string bytes;
  for (std::size_t i = 0; i < characters.size(); ++i) {
    const unsigned char first = characters[i];
    bytes += static_cast<char>(first < 0x80 ? first : first << 6 | (characters.at(++i) & 0x3F));
  }
  return bytes;
}

Launch RecordingReader::launch(const Json& record) const {
  Launch launch;
  launch.kernel = text(record.at("kernel"));
  launch.defined_at = start_of_definition(launch.kernel, place(record.at("defined_at")));
  launch.launched_at = place(record.at("launched_at"));
  launch.grid = Shape::of(record.at("grid"));
  launch.block = Shape::of(record.at("block"));
  launch.parameters = record.at("parameters");
  return launch;
}

Request RecordingReader::request(const Json& record) const {
  Request request{record.at("space"), record.at("kind"), record.at("bytes"),
                  record.at("block"), record.at("warp"), {}};
  for (int lane = 0; lane < warp_size; ++lane) {
    const Json& address = record.at("addresses").at(lane);
    if (!address.is_null())
      request.addresses.at(lane) = Address{memories_.at(address.at(0)), address.at(1)};
  }
  return request;
}

std::string lane_ranges(Lanes lanes) {
  const auto has = [&](int lane) { return lane < warp_size && (lanes >> lane & 1) != 0; };
  std::vector<std::pair<int, int>> runs;
  for (int lane = 0; lane < warp_size; ++lane) {
    if (!has(lane)) continue;
    const int first = lane;
    while (has(lane + 1)) ++lane;
    runs.emplace_back(first, lane);
  }
  Words words;
  bool is_regular = runs.size() > 4;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const auto [first, last] = runs[i];
    words.push_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
    is_regular = is_regular && first == last &&
                 (i == 0 || first - runs[i - 1].first == runs[1].first - runs[0].first);
  }
  if (is_regular) words = {words[0], words[1], "...", words.back()};
  return sys::join(words, ",");
}

std::string with_commas(std::size_t number) {
  if (number < 1000) return std::to_string(number);
  return fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string counted(std::size_t number, const std::string& noun) {
  const bool hisses = sys::ends_with(noun, "ch") || sys::ends_with(noun, "ss");
  return with_commas(number) + " " + noun + (number == 1 ? "" : hisses ? "es" : "s");
}

}  // namespace profiler
