// Which thread wrote each byte of device memory last, so that a wrong sample leads to its thread.
#pragma once

#include <cpu_device/recording.hpp>
#include <deque>
#include <unordered_map>

#include "execute/transfer.hpp"
#include "requests.hpp"

namespace cpu_device::detail {

class Writers {
 public:
  void add_launch(const KernelLaunch& launch) { launches_.push_back({launch.grid, launch.block}); }
  void add_write(const Request& request);
  void add_copy(const Copy& copy);

  // Looks for the result among the downloads. The record has the sample's position in the arena if
  // it is there, and then its writer, or else the thread that should have been, if that is clear.
  Record explain(const WrongSample& sample) const;

 private:
  struct Writer {
    std::uint32_t block = 0;
    std::uint32_t launch : 22;  // from 1; 0 if no kernel wrote the byte
    std::uint32_t thread : 10;
  };
  struct Shape {
    dim3 grid, block;
  };
  // As it was when it was made, in packed rows.
  struct Download {
    Rows from;
    cudaExtent extent;
    std::size_t allocation_pitch_bytes;
    std::vector<std::byte> bytes{};
    std::vector<Writer> writers{};
  };
  // Where the samples of a result, or of a band of its rows, lie in a download.
  struct Layout {
    WrongSample result;
    const Download* download;
    std::size_t pitch_bytes;
    bool is_planar;

    std::size_t offset_of(std::size_t index) const;
    bool is_right() const;
  };

  Writer writer_at(std::uintptr_t address) const;
  void set_writer(std::uintptr_t address, Writer writer);
  void add_download(const Copy& copy, const Allocation& source);
  std::optional<Layout> find_layout(const WrongSample& result) const;
  std::optional<Layout> find_band(const WrongSample& result) const;
  void add_expected_writer(const Layout& layout, Record& record) const;

  static constexpr std::size_t page_bytes = 1024;
  std::unordered_map<std::uintptr_t, std::array<Writer, page_bytes>> pages_;
  std::vector<Shape> launches_;
  std::deque<Download> downloads_;  // the latest first
  std::size_t downloaded_bytes_ = 0;
};

}  // namespace cpu_device::detail
