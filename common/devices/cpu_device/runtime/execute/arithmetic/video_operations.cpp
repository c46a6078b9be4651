// PTX's video instructions, on a whole word (vadd), its halves (vadd2) or its bytes (vadd4).
#include <algorithm>

#include "execute/arithmetic/opcode.hpp"

namespace cpu_device::detail::arithmetic {
namespace {

enum VideoOperation {
  video_add,
  video_subtract,
  video_difference,
  video_min,
  video_max,
  video_average,
  video_left,
  video_right,
  video_compare
};
enum VideoMerge { merge_none = -1, merge_add, merge_min, merge_max };

struct Video {
  Type result, left, right;
  int operation;
  int relation;
  int merge;  // with the third source
  bool saturates;
  bool wraps;

  std::int64_t of_parts(std::int64_t a, std::int64_t b) const {
    const std::int64_t shift = wraps ? b % 32 : std::min<std::int64_t>(b, 32);
    switch (operation) {
      case video_add:
        return a + b;
      case video_subtract:
        return a - b;
      case video_difference:
        return a < b ? b - a : a - b;
      case video_min:
        return std::min(a, b);
      case video_max:
        return std::max(a, b);
      case video_average:
        return (a + b + (a + b >= 0 ? 1 : 0)) >> 1;
      // The GPU works with 34 bits.
      case video_left:
        return static_cast<std::int64_t>(static_cast<Bits>(a) << shift << 30) >> 30;
      case video_right:
        return a >> shift;
      default:
        return (relation & (a < b ? is_less : a == b ? is_equal : is_greater)) != 0;
    }
  }

  void operator()(const Bits* in, Bits* out) const {
    Bits packed = 0;
    std::int64_t sum = 0;
    for (int at = 0; at < 32; at += result.bits) {
      std::int64_t part = of_parts(left.value(in[0] >> at), right.value(in[1] >> at));
      if (saturates) part = static_cast<std::int64_t>(result.clamp(part));
      packed |= (part & result.mask()) << at;
      sum += part;
    }
    if (merge == merge_none) {
      *out = packed;
      return;
    }
    const auto other = static_cast<std::int64_t>(Type{result.kind, 32}.value(in[2]));
    *out = merge == merge_add   ? sum + other
           : merge == merge_min ? std::min(sum, other)
                                : std::max(sum, other);
  }
};

}  // namespace

LaneFunction find_video_operation(Opcode& opcode) {
  const Form& form = opcode.form;
  if (opcode.name.empty()) return {};
  const int bits = opcode.name.back() == '4' ? 8 : opcode.name.back() == '2' ? 16 : 32;
  if (bits != 32) opcode.name.remove_suffix(1);

  Video video{};
  video.operation = opcode.place_among(
      {"vadd", "vsub", "vabsdiff", "vmin", "vmax", "vavrg", "vshl", "vshr", "vset"});
  if (video.operation < 0) return {};
  // A comparison's opcode has no type for its result.
  const bool compares = video.operation == video_compare;
  video.result = {compares ? Type::unsigned_integer : form.type.kind, bits};
  video.left = {(compares ? form.type : form.second).kind, bits};
  video.right = {(compares ? form.second : form.third).kind, bits};
  if (compares) video.relation = take_relation(opcode);
  video.merge = opcode.take_one_of({"add", "min", "max"});
  video.saturates = opcode.take("sat");
  video.wraps = opcode.take_one_of({"clamp", "wrap"}) == 1;
  return video;
}

}  // namespace cpu_device::detail::arithmetic
