// libpng's two structures, with its errors as exceptions. This is its classic interface, because
// the simplified one alters samples by the file's gamma.
#pragma once

#include <png.h>

#include <cstdio>
#include <new>
#include <stdexcept>
#include <string>

namespace img {

class PngSession {
 public:
  enum Direction { reading, writing };

  explicit PngSession(Direction direction)
      : png((direction == reading ? png_create_read_struct : png_create_write_struct)(
            PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
        info(png_create_info_struct(png)),
        direction_(direction) {
    if (info == nullptr) {
      destroy();
      throw std::bad_alloc();
    }
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  }
  ~PngSession() { destroy(); }
  PngSession(const PngSession&) = delete;
  PngSession& operator=(const PngSession&) = delete;

  // libpng leaves by longjmp when it fails, so `calls` must hold nothing that has a destructor.
  template <typename Calls>
  void guarded(const Calls& calls) {
    if (setjmp(png_jmpbuf(png)) != 0) {
      throw std::runtime_error(std::string("libpng reports: ") + error_);
    }
    calls();
  }

  png_structp png;
  png_infop info;

 private:
  void destroy() {
    if (direction_ == reading) {
      png_destroy_read_struct(&png, &info, nullptr);
    } else {
      png_destroy_write_struct(&png, &info);
    }
  }

  static void on_error(png_structp failed, const char* message) {
    auto& error = static_cast<PngSession*>(png_get_error_ptr(failed))->error_;
    std::snprintf(error, sizeof error, "%s", message);
    png_longjmp(failed, 1);
  }

  // Warnings are about things like colour profiles, and would go to standard error.
  static void on_warning(png_structp, const char*) {}

  Direction direction_;
  char error_[128] = "";
};

}  // namespace img
