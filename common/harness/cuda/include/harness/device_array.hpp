// A flat array in device memory, set up by the test for an answer to work on.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <harness/device_image.hpp>
#include <harness/trial.hpp>
#include <vector>

namespace harness {

template <typename T>
class DeviceArray {
 public:
  explicit DeviceArray(const std::vector<T>& values)
      : DeviceArray(values.data(), values.size() * sizeof(T)) {}

  static DeviceArray poisoned(std::size_t count) { return {nullptr, count * sizeof(T)}; }

  T* data() const { return static_cast<T*>(memory_.data()); }
  std::size_t size() const { return bytes_ / sizeof(T); }

  // Waits for the device. Fails if it reports an error, or if the answer wrote past the end.
  std::vector<T> download() const {
    std::vector<unsigned char> all(memory_.pitch_bytes());
    memory_.download(all.data());
    require(std::all_of(all.data() + bytes_, all.data() + all.size(),
                        [](unsigned char byte) { return byte == padding_byte; }),
            fmt::format("Something wrote past the end of an array of {} elements.", size()));
    std::vector<T> values(size());
    std::memcpy(static_cast<void*>(values.data()), all.data(), bytes_);
    return values;
  }

 private:
  DeviceArray(const void* values, std::size_t bytes)
      : bytes_(bytes),
        memory_(guarded(values, bytes).data(), bytes + guard_bytes(bytes), 1, std::nullopt) {}

  // The CPU device sees an overrun itself, and names its line. A GPU needs room to catch one in.
  static std::size_t guard_bytes([[maybe_unused]] std::size_t bytes) {
#ifdef WORKBOOK_CPU_DEVICE
    return 0;
#else
    return 3 * bytes + 4096;
#endif
  }

  static std::vector<unsigned char> guarded(const void* values, std::size_t bytes) {
    std::vector<unsigned char> all(bytes, poison_byte);
    if (values != nullptr) std::memcpy(all.data(), values, bytes);
    all.resize(bytes + guard_bytes(bytes), padding_byte);
    return all;
  }

  std::size_t bytes_;
  detail::DeviceRows memory_;
};

}  // namespace harness
