#include "tiff/handle.hpp"

#include "io/descriptor.hpp"

#include <cstdio>
#include <cstring>
#include <memory>

namespace img {
namespace {

thread_local TiffHandle* listener = nullptr;

}  // namespace

struct TiffMessages {
  // Returns whether the message was for a call of ours.
  static bool hear(bool is_error, const char* format, va_list arguments) {
    if (listener == nullptr) return false;
    auto& complaint = listener->complaint_;
    if (complaint[0] != '\0') return true;
    const int error = errno;
    std::vsnprintf(complaint, sizeof complaint, format, arguments);
    if (is_error) {
      listener->system_error_ = error;
    } else if (!tells_of_damage(complaint)) {
      complaint[0] = '\0';
    }
    return true;
  }

  static bool tells_of_damage(const char* warning) {
    for (const char* sign : {"Premature", "premature", "bad Huffman", "instead of RST",
                             "Line length mismatch", "Improper JPEG strip"}) {
      if (std::strstr(warning, sign) != nullptr) return true;
    }
    return false;
  }

#if TIFFLIB_VERSION >= 20221213  // 4.5, where each file can have its own handlers
  template <bool IsError>
  static int handler(TIFF*, void*, const char*, const char* format, va_list arguments) {
    hear(IsError, format, arguments);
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
    if (hear(IsError, format, arguments) || earlier<IsError> == nullptr) return;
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

TiffHandle::Listening::Listening(TiffHandle& handle) {
  handle.complaint_[0] = '\0';
  handle.system_error_ = 0;
  listener = &handle;
  errno = 0;
}

TiffHandle::Listening::~Listening() { listener = nullptr; }

TiffHandle::TiffHandle(int descriptor, const char* mode) {
  if (lseek(descriptor, 0, SEEK_SET) != 0) fail_with_errno();
  const Listening listening(*this);
  tiff_ = TiffMessages::open(descriptor, mode);
  if (tiff_ == nullptr) fail();
}

// Unlike TIFFClose, this leaves the descriptor open.
TiffHandle::~TiffHandle() { call(TIFFCleanup); }

void TiffHandle::require_no_damage() const {
  if (complaint_[0] != '\0') fail();
}

void TiffHandle::fail() const {
  for (const int error : {ENOSPC, EDQUOT, EFBIG, EIO}) {
    if (system_error_ == error) throw std::runtime_error(std::generic_category().message(error));
  }
  if (complaint_[0] == '\0') throw std::runtime_error("libtiff finds the file damaged");
  throw std::runtime_error(std::string("libtiff reports: ") + complaint_);
}

}  // namespace img
