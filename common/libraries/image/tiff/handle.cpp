#include "tiff/handle.hpp"

#include "io/descriptor.hpp"

#include <cstdio>
#include <cstring>
#include <memory>

namespace img {
namespace {

thread_local TiffHandle* capturing_handle = nullptr;

}  // namespace

struct TiffMessages {
  // Returns whether the message was for a call of ours.
  static bool record(bool is_error, const char* format, va_list arguments) {
    if (capturing_handle == nullptr) return false;
    auto& message = capturing_handle->message_;
    if (message[0] != '\0') return true;
    const int error = errno;
    std::vsnprintf(message, sizeof message, format, arguments);
    if (is_error) {
      capturing_handle->system_error_ = error;
    } else if (!reports_damage(message)) {
      message[0] = '\0';
    }
    return true;
  }

  static bool reports_damage(const char* warning) {
    for (const char* sign : {"Premature", "premature", "bad Huffman", "instead of RST",
                             "Line length mismatch", "Improper JPEG strip"}) {
      if (std::strstr(warning, sign) != nullptr) return true;
    }
    return false;
  }

#if TIFFLIB_VERSION >= 20221213  // 4.5, where each file can have its own handlers
  template <bool IsError>
  static int handler(TIFF*, void*, const char*, const char* format, va_list arguments) {
    record(IsError, format, arguments);
    return 1;
  }

  static TIFF* open(int descriptor, const char* mode) {
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(
        TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
    if (!options) throw std::bad_alloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), handler<true>, nullptr);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), handler<false>, nullptr);
    return TIFFFdOpenExt(descriptor, "TIFF", mode, options.get());
  }
#else  // The process has one pair, so what is not ours is passed on.
  template <bool IsError>
  static inline TIFFErrorHandler earlier = nullptr;

  template <bool IsError>
  static void handler(const char* module, const char* format, va_list arguments) {
    if (record(IsError, format, arguments) || earlier<IsError> == nullptr) return;
    earlier<IsError>(module, format, arguments);
  }

  static TIFF* open(int descriptor, const char* mode) {
    [[maybe_unused]] static const bool installed = [] {
      earlier<true> = TIFFSetErrorHandler(handler<true>);
      earlier<false> = TIFFSetWarningHandler(handler<false>);
      return true;
    }();
    return TIFFFdOpen(descriptor, "TIFF", mode);
  }
#endif
};

TiffHandle::MessageCapture::MessageCapture(TiffHandle& handle) {
  handle.message_[0] = '\0';
  handle.system_error_ = 0;
  capturing_handle = &handle;
  errno = 0;
}

TiffHandle::MessageCapture::~MessageCapture() { capturing_handle = nullptr; }

TiffHandle::TiffHandle(int descriptor, const char* mode) {
  if (lseek(descriptor, 0, SEEK_SET) != 0) fail_with_errno();
  const MessageCapture capture(*this);
  tiff_ = TiffMessages::open(descriptor, mode);
  if (tiff_ == nullptr) fail();
}

// Unlike TIFFClose, this leaves the descriptor open.
TiffHandle::~TiffHandle() { call(TIFFCleanup); }

void TiffHandle::require_no_damage() const {
  if (message_[0] != '\0') fail();
}

void TiffHandle::fail() const {
  if (system_error_ == EIO) throw std::runtime_error(std::generic_category().message(EIO));
  if (message_[0] == '\0') throw std::runtime_error("libtiff finds the file damaged");
  throw std::runtime_error(std::string("libtiff reports: ") + message_);
}

}  // namespace img
