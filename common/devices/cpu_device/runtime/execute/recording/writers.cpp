#include "writers.hpp"

#include <cstring>

namespace cpu_device::detail {
namespace {

constexpr std::size_t most_downloaded_bytes = 16 << 20;

// A thread's place in the whole grid.
using GridPlace = std::array<std::size_t, 3>;

std::uintptr_t row_start(const Rows& rows, cudaExtent extent, std::size_t row) {
  return rows.start + row / extent.height * rows.slice_bytes +
         row % extent.height * rows.pitch_bytes;
}

GridPlace coordinates_of(std::size_t number, dim3 size) {
  return {number % size.x, number / size.x % size.y, number / size.x / size.y};
}

// The usual ways of giving a sample to a thread.
constexpr std::size_t assignment_count = 6;
GridPlace assigned_place(const WrongSample& result, std::size_t index, std::size_t assignment) {
  const std::size_t pixel = index / result.channels;
  const std::size_t x = pixel % result.width;
  const std::size_t y = pixel / result.width;
  const std::size_t row_samples = result.width * result.channels;
  const std::array<GridPlace, assignment_count> places = {{{x, y, 0},
                                                           {pixel, 0, 0},
                                                           {index, 0, 0},
                                                           {index % row_samples, y, 0},
                                                           {x, y, index % result.channels},
                                                           {y, x, 0}}};
  return places.at(assignment);
}

}  // namespace

Writers::Writer Writers::writer_at(std::uintptr_t address) const {
  const auto page = pages_.find(address / page_bytes);
  return page != pages_.end() ? page->second[address % page_bytes] : Writer{};
}

void Writers::set_writer(std::uintptr_t address, Writer writer) {
  if (writer.launch != 0 || pages_.count(address / page_bytes) > 0)
    pages_[address / page_bytes][address % page_bytes] = writer;
}

void Writers::add_write(const Request& request) {
  const WarpAccess& access = request.access;
  for_each_lane(access.lanes, [&](int lane) {
    Writer writer{};
    writer.block = request.block;
    writer.launch = launches_.size();
    writer.thread = access.first_thread + lane;
    for (std::size_t i = 0; i < access.kind.bytes; ++i)
      set_writer(access.addresses[lane] + i, writer);
  });
}

void Writers::add_copy(const Copy& copy) {
  const cudaExtent extent = copy.extent;
  const std::size_t rows = extent.height * extent.depth;
  if (launches_.empty() || extent.width * rows > most_downloaded_bytes) return;
  const Allocation* source = slot_owner(copy.from.start);
  const Allocation* target = slot_owner(copy.to.start);
  if (target == nullptr || !target->is_on_device()) {
    if (source != nullptr) add_download(copy, *source);
    return;
  }
  for (std::size_t row = 0; row < rows; ++row) {
    const std::uintptr_t from = row_start(copy.from, extent, row);
    const std::uintptr_t to = row_start(copy.to, extent, row);
    for (std::size_t i = 0; i < extent.width; ++i) set_writer(to + i, writer_at(from + i));
  }
}

void Writers::add_download(const Copy& copy, const Allocation& source) {
  Download download{copy.from, copy.extent, source.pitch_bytes};
  for (std::size_t row = 0; row < copy.extent.height * copy.extent.depth; ++row) {
    const auto* bytes = static_cast<std::byte*>(pointer_to(row_start(copy.to, copy.extent, row)));
    download.bytes.insert(download.bytes.end(), bytes, bytes + copy.extent.width);
    const std::uintptr_t from = row_start(copy.from, copy.extent, row);
    for (std::size_t i = 0; i < copy.extent.width; ++i)
      download.writers.push_back(writer_at(from + i));
  }
  downloaded_bytes_ += download.bytes.size();
  downloads_.push_front(std::move(download));
  for (; downloaded_bytes_ > most_downloaded_bytes; downloads_.pop_back())
    downloaded_bytes_ -= downloads_.back().bytes.size();
}

std::size_t Writers::Layout::offset_of(std::size_t index) const {
  const std::size_t channel = index % result.channels;
  const std::size_t x = index / result.channels % result.width;
  const std::size_t y = index / result.channels / result.width;
  if (is_planar) return (channel * result.height + y) * pitch_bytes + x * result.sample_bytes;
  return y * pitch_bytes + (x * result.channels + channel) * result.sample_bytes;
}

bool Writers::Layout::is_right() const {
  const auto* const samples = static_cast<const std::byte*>(result.samples);
  const std::size_t size = result.sample_bytes;
  for (std::size_t i = 0; i < result.width * result.height * result.channels; ++i) {
    const std::size_t offset = offset_of(i);
    if (offset + size > download->bytes.size() ||
        std::memcmp(&download->bytes[offset], samples + i * size, size) != 0)
      return false;
  }
  return true;
}

// Host code repacks what it downloads, so the result is recognised by its content.
std::optional<Writers::Layout> Writers::find_layout(const WrongSample& result) const {
  for (const Download& download : downloads_) {
    for (const bool is_planar : {false, true}) {
      const std::size_t row_bytes =
          result.width * result.sample_bytes * (is_planar ? 1 : result.channels);
      for (const std::size_t pitch_bytes :
           {download.extent.width, download.allocation_pitch_bytes, row_bytes}) {
        const Layout layout{result, &download, pitch_bytes, is_planar};
        if (pitch_bytes >= row_bytes && layout.is_right()) return layout;
      }
    }
  }
  return find_band(result);
}

std::optional<Writers::Layout> Writers::find_band(const WrongSample& result) const {
  const std::size_t row_samples = result.width * result.channels;
  const std::size_t row_bytes = row_samples * result.sample_bytes;
  const std::size_t y = result.index / row_samples;
  for (const Download& download : downloads_) {
    const std::size_t rows = download.bytes.size() / row_bytes;
    if (download.bytes.size() % row_bytes != 0) continue;
    for (std::size_t top = y + 1 - std::min(y + 1, rows); top <= y && top + rows <= result.height;
         ++top) {
      Layout layout{result, &download, row_bytes, false};
      layout.result.samples = static_cast<const std::byte*>(result.samples) + top * row_bytes;
      layout.result.height = rows;
      layout.result.index -= top * row_samples;
      if (layout.is_right()) return layout;
    }
  }
  return std::nullopt;
}

// Takes the first assignment that fits all the samples which the last launch to write any did
// write.
void Writers::add_expected_writer(const Layout& layout, Record& record) const {
  const WrongSample& result = layout.result;
  const std::size_t count = result.width * result.height * result.channels;
  const auto writer_of = [&](std::size_t index) {
    return layout.download->writers[layout.offset_of(index)];
  };
  std::size_t launch = 0;
  for (std::size_t i = 0; i < count; ++i)
    launch = std::max<std::size_t>(launch, writer_of(i).launch);
  const bool is_any_written = launch != 0;
  if (!is_any_written) launch = launches_.size();
  const dim3 grid = launches_[launch - 1].grid;
  const dim3 block = launches_[launch - 1].block;
  const GridPlace size = {std::size_t{grid.x} * block.x, std::size_t{grid.y} * block.y,
                          std::size_t{grid.z} * block.z};
  const auto fits = [&](std::size_t assignment) {
    if (assignment == 0 && size[1] == 1 && result.height > 1 && size[0] > result.width)
      return false;
    for (std::size_t i = 0; i < count; ++i) {
      const Writer writer = writer_of(i);
      if (writer.launch != launch) continue;
      const GridPlace outer = coordinates_of(writer.block, grid);
      const GridPlace inner = coordinates_of(writer.thread, block);
      const GridPlace place = {outer[0] * block.x + inner[0], outer[1] * block.y + inner[1],
                               outer[2] * block.z + inner[2]};
      if (place != assigned_place(result, i, assignment)) return false;
    }
    return true;
  };
  std::size_t assignment = 0;
  while (assignment < assignment_count && !fits(assignment)) ++assignment;
  if (assignment == assignment_count || (!is_any_written && result.index != 0)) return;
  const auto [x, y, z] = assigned_place(result, result.index, assignment);
  record.add("launch", launch);
  if (x >= size[0] || y >= size[1] || z >= size[2]) {
    record.add("missing_thread", dim3(x, y, z));
    return;
  }
  record.add("block", x / block.x + grid.x * (y / block.y + grid.y * (z / block.z)))
      .add("thread", x % block.x + block.x * (y % block.y + block.y * (z % block.z)));
}

Record Writers::explain(const WrongSample& sample) const {
  Record record("wrong_sample");
  const std::size_t pixel = sample.index / sample.channels;
  record.add("x", pixel % sample.width)
      .add("y", pixel / sample.width)
      .add("channel", sample.index % sample.channels)
      .add_flag("is_element", sample.height == 1 && sample.channels == 1);
  const std::optional<Layout> layout = find_layout(sample);
  if (!layout) return record;
  const Download& download = *layout->download;
  const std::size_t offset = layout->offset_of(layout->result.index);
  const std::uintptr_t address =
      row_start(download.from, download.extent, offset / download.extent.width) +
      offset % download.extent.width;
  const Writer writer = download.writers[offset];
  record.add("position", address - arena_base).add_flag("is_written", writer.launch != 0);
  if (writer.launch == 0) {
    add_expected_writer(*layout, record);
    return record;
  }
  return record.add("launch", std::uint32_t{writer.launch})
      .add("block", writer.block)
      .add("thread", std::uint32_t{writer.thread});
}

}  // namespace cpu_device::detail
