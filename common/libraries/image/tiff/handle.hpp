// An open TIFF whose errors become exceptions, and which never prints.
#pragma once

#include <tiffio.h>

#include <cstdarg>
#include <cstdint>
#include <optional>
#include <string>

namespace img {

class TiffHandle {
 public:
  // `mode` is TIFFOpen's. The descriptor stays the caller's.
  TiffHandle(int descriptor, const char* mode);
  ~TiffHandle();
  TiffHandle(const TiffHandle&) = delete;
  TiffHandle& operator=(const TiffHandle&) = delete;

  // Returns function(tiff, arguments...), keeping what libtiff says meanwhile.
  template <typename Function, typename... Arguments>
  auto call(Function function, Arguments... arguments) {
    const MessageCapture capture(*this);
    return function(tiff_, arguments...);
  }

  // The same for a function whose result is positive unless it failed.
  template <typename Function, typename... Arguments>
  void call_checked(Function function, Arguments... arguments) {
    if (call(function, arguments...) <= 0) fail();
  }

  // T must be exactly the type that libtiff keeps for the tag.
  template <typename T>
  std::optional<T> field(std::uint32_t tag) {
    T value{};
    return call(TIFFGetField, tag, &value) == 1 ? std::optional<T>(value) : std::nullopt;
  }

  // Some codecs only warn of damage, and make up the missing samples. Throws if the last call did.
  void require_no_damage() const;

  [[noreturn]] void fail() const;

 private:
  class MessageCapture {
   public:
    explicit MessageCapture(TiffHandle& handle);
    ~MessageCapture();
    MessageCapture(const MessageCapture&) = delete;
    MessageCapture& operator=(const MessageCapture&) = delete;
  };
  friend struct TiffMessages;

  TIFF* tiff_ = nullptr;
  char message_[256] = "";  // the first of the last call
  int system_error_ = 0;
};

}  // namespace img
