#include "drawings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <sys/text.hpp>

namespace profiler {
namespace {

long long round_down(long long offset, int unit) { return offset - (offset % unit + unit) % unit; }

std::string lanes_in_words(Lanes lanes) {
  return ((lanes & (lanes - 1)) == 0 ? "lane " : "lanes ") + lane_ranges(lanes);
}

// "5", or "5+" if later lanes share the value.
std::string lane_label(Lanes lanes) {
  return fmt::format("{}{}", __builtin_ctz(lanes), (lanes & (lanes - 1)) != 0 ? "+" : "");
}

std::string introduction_of(const Request& request, const Launch& launch) {
  const std::vector<int> lanes = request.lanes();
  return fmt::format("In warp {} of block {}, {} ask{} for {} {} <code>{}</code>.", request.warp,
                     launch.coordinates(request.block, launch.grid), counted(lanes.size(), "lane"),
                     lanes.size() == 1 ? "s" : "", counted(request.bytes, "byte"),
                     lanes.size() == 1 ? "of" : "each of",
                     sys::escape_markup(request.memory().name(launch)));
}

std::string draw_sectors(const Request& request, const Launch& launch) {
  struct Sector {
    Address start;
    std::map<long long, Lanes> values;  // by their offsets in it
    Lanes lanes = 0;
  };
  std::map<std::pair<std::string, long long>, Sector> sectors;
  for (const int lane : request.lanes()) {
    const auto& [memory, offset] = *request.addresses.at(lane);
    const long long start =
        round_down(offset + memory->sector_offset, sector_bytes) - memory->sector_offset;
    Sector& sector = sectors[{memory->name(launch), start}];
    sector.start = {memory, start};
    sector.values[offset - start] |= Lanes{1} << lane;
    sector.lanes |= Lanes{1} << lane;
  }
  std::string boxes;
  std::size_t used_bytes = 0;
  for (const auto& [key, sector] : sectors) {
    std::string values;
    for (const auto& [offset, lanes] : sector.values) {
      values += fmt::format(R"(<i style="left:{:.4g}%;width:{:.4g}%" title="{}">{}</i>)",
                            100.0 * static_cast<double>(offset) / sector_bytes,
                            100.0 * request.bytes / sector_bytes, lanes_in_words(lanes),
                            request.bytes >= bank_bytes ? lane_label(lanes) : "");
      used_bytes += request.bytes;
    }
    boxes +=
        fmt::format(R"(<div><div class="sector">{}</div><small><span>{}</span> {}</small></div>)",
                    values, sector.start.text(), lanes_in_words(sector.lanes));
  }
  return fmt::format(
      R"(<figure><figcaption>{} Memory moves {} of 32 bytes for them, one box each. The {} in blue )"
      R"(are asked for{}.</figcaption><div class="sectors">{}</div></figure>)",
      introduction_of(request, launch), counted(sectors.size(), "sector"),
      counted(used_bytes, "byte"),
      used_bytes < sectors.size() * sector_bytes ? ", and the rest are moved for nothing" : "",
      boxes);
}

// Values of 8 or 16 bytes are served for half or a quarter of the warp at a time.
std::string draw_banks(const Request& request, const Launch& launch) {
  const int words_in_value = std::max(1, request.bytes / bank_bytes);
  const int lanes_in_phase = warp_size / words_in_value;
  std::string cells;
  int passes = 0;
  int needed = 0;
  for (int first = 0; first < warp_size; first += lanes_in_phase) {
    std::map<long long, Lanes> words;
    for (const int lane : request.lanes()) {
      if (lane < first || lane >= first + lanes_in_phase) continue;
      words[round_down(request.addresses.at(lane)->offset, bank_bytes)] |= Lanes{1} << lane;
    }
    std::array<int, bank_count> heights{};
    for (const auto& [offset, lanes] : words) {
      const auto bank = (offset - round_down(offset, bank_count * bank_bytes)) / bank_bytes;
      const int height = heights.at(bank)++;
      cells +=
          fmt::format(R"(<i{} style="grid-area:{}/{}/span 1/span {}" title="{}: byte {}">{}</i>)",
                      height > 0 ? R"( class="conflict")" : "", passes + height + 2, bank + 2,
                      words_in_value, lanes_in_words(lanes), offset, lane_label(lanes));
    }
    passes += *std::max_element(heights.begin(), heights.end());
    needed += words.empty() ? 0 : 1;
  }
  std::string labels = "<small>bank</small>";
  for (int bank = 0; bank < bank_count; ++bank) labels += fmt::format("<small>{}</small>", bank);
  for (int bank = 0; bank < bank_count; ++bank)
    labels += fmt::format(R"(<span style="grid-column:{};--end:{}"></span>)", bank + 2, passes + 2);
  for (int pass = 1; pass <= passes; ++pass)
    labels += fmt::format(R"(<small style="grid-area:{}/1">pass {}</small>)", pass + 1, pass);
  return fmt::format(
      R"(<figure><figcaption>{} A bank serves one 4-byte word in each pass, so this takes {}{}. )"
      R"(The boxes have the lanes' numbers.</figcaption>)"
      R"(<div class="scrolls"><div class="banks">{}{}</div></div></figure>)",
      introduction_of(request, launch), counted(passes, "pass"),
      passes > needed ? fmt::format(" instead of {}. The lanes in red have to wait", needed) : "",
      labels, cells);
}

// About five marks, at multiples of 1, 2 or 5 times a power of ten.
std::string draw_axis(double length_ms) {
  const double power = std::pow(10, std::floor(std::log10(length_ms / 5)));
  const double step = power * (length_ms / power > 25 ? 10 : length_ms / power > 10 ? 5 : 2);
  std::string marks;
  for (int i = 0; i * step < 0.92 * length_ms; ++i) {
    marks += fmt::format(R"(<small style="left:{:.4g}%">{:.4g} ms</small>)",
                         100 * i * step / length_ms, i * step);
  }
  return R"(<b></b><div class="axis">)" + marks + "</div>\n";
}

}  // namespace

std::string drawing_of(const Request& request, const Launch& launch) {
  return request.space == "shared" ? draw_banks(request, launch) : draw_sectors(request, launch);
}

std::string drawing_of(const Timeline& timeline) {
  constexpr int host_row = -1;
  const double length_ms = timeline.length_ms();
  std::map<int, std::string> rows;
  std::set<std::string> engines;
  for (const Span& span : timeline.spans) {
    const double ms = span.end_ms - span.start_ms;
    const std::string name = sys::escape_markup(sys::replace_all(span.name, "the kernel ", ""));
    const bool is_copy = span.engine == "upload" || span.engine == "download";
    rows[span.engine == "host_wait" ? host_row : span.stream] += fmt::format(
        R"(<i class="{}" style="left:{:.5g}%;width:{:.5g}%" title="{}{}, {:.3g} ms, {}">{}</i>)",
        span.engine, 100 * span.start_ms / length_ms, 100 * ms / length_ms, name,
        span.is_pageable ? " of pageable memory" : "", ms, sys::escape_markup(span.place.text()),
        ms < length_ms / 40 ? ""
        : is_copy           ? span.engine
                            : name);
    engines.insert(span.engine);
  }
  std::string html = R"(<div class="timeline">)";
  for (const auto& [row, bars] : rows) {
    const std::string name = row == host_row ? "host"
                             : row == 0      ? "default stream"
                                             : fmt::format("stream {}", row);
    html += fmt::format("<b>{}</b><div class=\"bars\">{}</div>\n", name, bars);
  }
  html += draw_axis(length_ms) + R"(</div><p class="legend">)";
  for (const auto& [engine, name] : {std::pair{"upload", "upload"},
                                     {"compute", "compute: kernels, FFTs and memsets"},
                                     {"download", "download"},
                                     {"host_function", "host function"},
                                     {"host_wait", "the host waits"}}) {
    if (engines.count(engine) > 0)
      html += fmt::format(R"(<span><i class="{}"></i> {}</span> )", engine, name);
  }
  return html + "</p>\n";
}

}  // namespace profiler
