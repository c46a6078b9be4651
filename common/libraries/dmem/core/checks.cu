#include <dmem/detail/checks.hpp>

namespace dmem::detail {
namespace {

// From the first sample of a plane to the end of its last.
std::size_t plane_extent_bytes(const Planes& planes) {
  return (planes.shape.h - 1) * planes.pitch_bytes + planes.row_bytes();
}

std::size_t extent_bytes(const Planes& planes) {
  return (planes.shape.ch - 1) * planes.plane_bytes() + plane_extent_bytes(planes);
}

// Whether any of `bytes` bytes from the address `first` on belongs to a sample of `planes`.
bool touches(const Planes& planes, std::uintptr_t first, std::size_t bytes) {
  const auto start = reinterpret_cast<std::uintptr_t>(planes.ptr);
  if (first < start) return start - first < bytes;
  if (first - start >= extent_bytes(planes)) return false;
  const std::size_t in_plane =
      planes.shape.ch == 1 ? first - start : (first - start) % planes.plane_bytes();
  if (in_plane >= plane_extent_bytes(planes)) return planes.plane_bytes() - in_plane < bytes;
  const std::size_t in_row = in_plane % planes.pitch_bytes;
  return in_row < planes.row_bytes() || planes.pitch_bytes - in_row < bytes;
}

bool share_samples(const Planes& a, const Planes& b) {
  if (!overlap(a.ptr, extent_bytes(a), b.ptr, extent_bytes(b))) return false;
  for (int c = 0; c < a.shape.ch; ++c) {
    const auto plane = reinterpret_cast<std::uintptr_t>(a.plane(c).ptr);
    if (!touches(b, plane, plane_extent_bytes(a))) continue;
    for (int y = 0; y < a.shape.h; ++y) {
      if (touches(b, plane + y * a.pitch_bytes, a.row_bytes())) return true;
    }
  }
  return false;
}

}  // namespace

std::string text_of(const Planes& planes) {
  const std::string spacing =
      planes.is_stacked() ? ""
                          : " and planes " + std::to_string(planes.plane_bytes()) + " bytes apart";
  return planes.shape.text() + " with a pitch of " + std::to_string(planes.pitch_bytes) + " bytes" +
         spacing;
}

void require_usable(const Planes& planes, const char* function) {
  require_open(planes.ptr, function);
  planes.shape.checked_bytes(planes.sample_bytes);
  if (planes.pitch_bytes < planes.row_bytes() ||
      planes.pitch_bytes > SIZE_MAX / 2 / planes.shape.rows() ||
      (planes.pitch_bytes | reinterpret_cast<std::uintptr_t>(planes.ptr)) % planes.sample_bytes !=
          0) {
    throw std::invalid_argument(std::string(function) + ": no image can be " + text_of(planes) +
                                ": a row has " + std::to_string(planes.row_bytes()) +
                                " bytes, and pitch and address must be multiples of " +
                                std::to_string(planes.sample_bytes));
  }
  if (!planes.is_stacked() && (planes.plane_bytes() < plane_extent_bytes(planes) ||
                               planes.plane_bytes() > SIZE_MAX / 2 / planes.shape.ch ||
                               planes.plane_bytes() % planes.sample_bytes != 0)) {
    throw std::invalid_argument(
        std::string(function) + ": no image can be " + text_of(planes) +
        ": each plane must begin after the one before it, at a multiple of " +
        std::to_string(planes.sample_bytes) + " bytes");
  }
}

void require_apart(const Planes& from, const Planes& to, const char* function) {
  if (!share_samples(from, to)) return;
  throw std::invalid_argument(std::string(function) + ": input and output overlap");
}

void require_same_or_apart(const Planes& from, const Planes& to, const char* function) {
  const bool is_same = from.ptr == to.ptr && from.shape == to.shape &&
                       from.sample_bytes == to.sample_bytes && have_same_pitches(from, to);
  if (!is_same) require_apart(from, to, function);
}

void require_pair(const Planes& from, const Planes& to, const char* function) {
  require_usable(from, function);
  require_usable(to, function);
  if (from.shape == to.shape) return;
  throw std::invalid_argument(std::string(function) + ": the input is " + from.shape.text() +
                              ", and the output " + to.shape.text());
}

}  // namespace dmem::detail
