#include "io/stored_rows.hpp"

#include <algorithm>

namespace img {
namespace {

// Rows that need more work are moved in batches that stay in the processor's cache.
constexpr std::size_t batch_bytes = 1 << 18;

int batch_rows(std::size_t row_bytes, int rows) {
  return std::clamp<std::size_t>(batch_bytes / row_bytes, 1, rows);
}

}  // namespace

void read_rows(const Input& input, const StoredRows& rows, const Raster& raster) {
  if (!raster.wants(rows.first, rows.count)) return;
  const Interval wanted = raster.selection().rows.overlap({rows.first.y, rows.count});
  const Interval columns = raster.selection().columns;
  Run run{wanted.first, columns.first, columns.count, rows.first.first_plane, rows.first.channels};
  const std::size_t row_bytes = raster.size_bytes(run);
  const std::size_t pitch_bytes = raster.size_bytes(rows.first);
  const std::uint64_t left_edge = rows.offset + row_bytes / run.pixels * run.x;

  const bool direct = raster.contiguous(run, wanted.count) != nullptr;
  int batch = direct && !rows.swapped ? wanted.count : batch_rows(row_bytes, wanted.count);
  if (row_bytes != pitch_bytes) batch = 1;
  const Buffer buffer = make_buffer(direct ? 0 : batch * row_bytes);
  while (run.y < wanted.end()) {
    const int count = std::min(batch, wanted.end() - run.y);
    std::uint8_t* const samples = direct ? raster.contiguous(run, count) : buffer.get();
    input.read(left_edge + (run.y - rows.first.y) * pitch_bytes, count * row_bytes, samples);
    if (rows.swapped) swap_bytes(samples, count * row_bytes, raster.sample_bytes());
    for (int row = 0; row < count; ++row, ++run.y) {
      if (!direct) raster.put(run, samples + row * row_bytes);
    }
  }
}

// Interleaving whole planes in turn would pass over all of the caller's memory once for each plane.
// A band of rows stays in the processor's cache until every plane has been put into it.
void read_in_bands(const Input& input, const std::vector<StoredRows>& planes,
                   const Raster& raster) {
  constexpr std::size_t band_bytes = 1 << 14;  // of one plane
  const Interval wanted = raster.selection().rows;
  const std::size_t pitch_bytes = raster.size_bytes(planes.front().first);
  const int band_rows = raster.is_interleaved()
                            ? std::clamp<std::size_t>(band_bytes / pitch_bytes, 1, wanted.count)
                            : wanted.count;
  for (int y = wanted.first, count = 0; y < wanted.end(); y += count) {
    count = std::min(band_rows, wanted.end() - y);
    for (StoredRows band : planes) {
      band.first.y = y;
      band.count = count;
      band.offset += y * pitch_bytes;
      read_rows(input, band, raster);
    }
  }
}

void read_planes(const Input& input, const StoredRows& rows, const Description& whole,
                 const Raster& raster) {
  if (std::uint8_t* const samples = raster.whole_planes()) {
    const std::size_t size_bytes = whole.size_bytes();
    const std::size_t step_bytes = rows.swapped ? batch_bytes : size_bytes;
    for (std::size_t done = 0; done < size_bytes; done += step_bytes) {
      const std::size_t count = std::min(step_bytes, size_bytes - done);
      input.read(rows.offset + done, count, samples + done);
      if (rows.swapped) swap_bytes(samples + done, count, raster.sample_bytes());
    }
    return;
  }
  const Selection& part = raster.selection();
  std::vector<StoredRows> planes;
  for (int t = part.frames.first; t < part.frames.end(); ++t) {
    for (int z = part.slices.first; z < part.slices.end(); ++z) {
      for (int c = part.channels.first; c < part.channels.end(); ++c) {
        StoredRows& plane = planes.emplace_back(rows);
        plane.first.first_plane = (t * whole.depth + z) * whole.channels_per_slice() + c;
        plane.offset += plane.first.first_plane * raster.size_bytes(rows.first) * rows.count;
      }
    }
  }
  read_in_bands(input, planes, raster);
}

void write_rows(const Sink& sink, const StoredRows& rows, const Raster& raster) {
  const std::size_t row_bytes = raster.size_bytes(rows.first);
  const std::uint8_t* const samples = raster.contiguous(rows.first, rows.count);
  if (samples != nullptr && !rows.swapped) return sink(samples, rows.count * row_bytes);

  const int batch = batch_rows(row_bytes, rows.count);
  const Buffer buffer = make_buffer(batch * row_bytes);
  const int end = rows.first.y + rows.count;
  for (Run run = rows.first; run.y < end;) {
    const int count = std::min(batch, end - run.y);
    for (int row = 0; row < count; ++row, ++run.y) raster.get(run, buffer.get() + row * row_bytes);
    if (rows.swapped) swap_bytes(buffer.get(), count * row_bytes, raster.sample_bytes());
    sink(buffer.get(), count * row_bytes);
  }
}

void write_planes(const Sink& sink, const Description& picture, int interleaved,
                  const Raster& raster) {
  if (interleaved == 1 && raster.whole_planes() != nullptr) {
    return sink(raster.whole_planes(), picture.size_bytes());
  }
  for (int plane = 0; plane < picture.channels; plane += interleaved) {
    write_rows(sink, {{0, 0, picture.width, plane, interleaved}, picture.height}, raster);
  }
}

}  // namespace img
