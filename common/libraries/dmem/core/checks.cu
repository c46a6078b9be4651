#include "checks.hpp"

namespace dmem::detail {
namespace {

std::size_t extent_bytes(const Planes& planes) {
  return (planes.shape.rows() - 1) * planes.pitch_bytes + planes.row_bytes();
}

}  // namespace

std::string text_of(const Planes& planes) {
  return planes.shape.text() + " with a pitch of " + std::to_string(planes.pitch_bytes) + " bytes";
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
}

void require_apart(const Planes& from, const Planes& to, const char* function) {
  if (!overlap(from.ptr, extent_bytes(from), to.ptr, extent_bytes(to))) return;
  throw std::invalid_argument(std::string(function) + ": input and output overlap");
}

void require_same_or_apart(const Planes& from, const Planes& to, const char* function) {
  if (from.ptr != to.ptr || from.pitch_bytes != to.pitch_bytes) require_apart(from, to, function);
}

void require_pair(const Planes& from, const Planes& to, const char* function) {
  require_usable(from, function);
  require_usable(to, function);
  if (from.shape == to.shape) return;
  throw std::invalid_argument(std::string(function) + ": the input is " + from.shape.text() +
                              ", and the output " + to.shape.text());
}

}  // namespace dmem::detail
