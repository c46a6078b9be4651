#include <harness/host_image.hpp>

#include <cstring>
#include <harness/trial.hpp>

namespace harness::detail {

std::uint8_t next_filler() {
  constexpr int choices = 13;
  static int turn = 0;
  turn = (turn + 1) % choices;
  return padding_byte - 1 - turn;
}

HostRows::HostRows(const void* packed, std::size_t row_bytes, std::size_t rows,
                   std::size_t pitch_bytes, std::size_t margin_bytes, std::uint8_t filler)
    : row_bytes_(row_bytes),
      rows_(rows),
      pitch_bytes_(pitch_bytes),
      margin_bytes_((margin_bytes + 63) / 64 * 64),  // keeps the rows aligned for any sample
      filler_(filler),
      bytes_(pitch_bytes * rows + 2 * margin_bytes_, filler) {
  for (std::size_t y = 0; y < rows; ++y) {
    std::memcpy(data() + y * pitch_bytes, static_cast<const char*>(packed) + y * row_bytes,
                row_bytes);
  }
}

void HostRows::gather(void* packed, const char* owner) const {
  const std::uint8_t* first = bytes_.data() + margin_bytes_;
  const auto first_change = [this](const std::uint8_t* from, std::size_t count) {
    std::size_t i = 0;
    while (i < count && from[i] == filler_) ++i;
    return i;
  };
  if (first_change(bytes_.data(), margin_bytes_) < margin_bytes_) {
    fail_at_end(fmt::format("Something was written before the start of {}.", owner));
  }
  if (first_change(first + rows_ * pitch_bytes_, margin_bytes_) < margin_bytes_) {
    fail_at_end(
        fmt::format("Something was written past the end of {}, which is {} rows of {} bytes, {} "
                    "bytes apart.",
                    owner, rows_, row_bytes_, pitch_bytes_));
  }
  for (std::size_t y = 0; y < rows_; ++y) {
    const std::uint8_t* row = first + y * pitch_bytes_;
    std::memcpy(static_cast<char*>(packed) + y * row_bytes_, row, row_bytes_);
  }
  for (std::size_t y = 0; y < rows_; ++y) {
    const std::uint8_t* padding = first + y * pitch_bytes_ + row_bytes_;
    const std::size_t column = row_bytes_ + first_change(padding, pitch_bytes_ - row_bytes_);
    if (column < pitch_bytes_) {
      fail_at_end(
          fmt::format("The padding of {} was overwritten, first at byte {} of row {}; rows hold "
                      "{} bytes and the pitch is {}.",
                      owner, column, y, row_bytes_, pitch_bytes_));
      return;
    }
  }
}

}  // namespace harness::detail
