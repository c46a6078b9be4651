#include "values.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstring>
#include <sys/text.hpp>

namespace profiler {
namespace {

template <typename Real, typename Bits>
Real real_of(Bits bits) {
  Real value;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

bool looks_real(double value) {
  return value == 0 || (std::abs(value) > 1e-9 && std::abs(value) < 1e9);
}

// A large integer is more often the bits of something else, so both readings are given.
std::string large_integer_text(std::uint64_t bits, int bytes, bool may_be_float) {
  const auto low = real_of<float>(static_cast<std::uint32_t>(bits));
  const auto high = real_of<float>(static_cast<std::uint32_t>(bits >> 32));
  if (bytes == 4 && may_be_float && looks_real(low)) return fmt::format("{} (float {})", bits, low);
  if (bytes == 4) {
    return fmt::format("{} (bytes {} {} {} {})", bits, bits & 255, bits >> 8 & 255,
                       bits >> 16 & 255, bits >> 24);
  }
  if (looks_real(low) && looks_real(high))
    return fmt::format("{:#x} (floats {} and {})", bits, low, high);
  if (looks_real(real_of<double>(bits)))
    return fmt::format("{:#x} (double {})", bits, real_of<double>(bits));
  return fmt::format("{} ({:#x})", bits, bits);
}

std::string element_text(std::uint64_t bits, const std::string& type, int bytes,
                         bool may_be_float) {
  if (type == "f32") return fmt::format("{}", real_of<float>(static_cast<std::uint32_t>(bits)));
  if (type == "f64") return fmt::format("{}", real_of<double>(bits));
  const int unused_bits = 64 - 8 * bytes;
  bits = bits << unused_bits >> unused_bits;
  const std::int64_t with_sign = static_cast<std::int64_t>(bits << unused_bits) >> unused_bits;
  if (sys::starts_with(type, "s")) return std::to_string(with_sign);
  if (bytes < 4 || bits < 10'000'000) return std::to_string(bits);
  if (with_sign < 0 && with_sign > -1'000'000) return std::to_string(with_sign);
  return large_integer_text(bits, bytes, may_be_float);
}

}  // namespace

std::string value_text(const std::vector<std::uint64_t>& elements, const std::string& type,
                       int bytes) {
  const int each = bytes / static_cast<int>(elements.size());
  // Four bytes that are copied as one integer are usually a uchar4, and sixteen a float4.
  const bool may_be_float = elements.size() > 1 || type == "b32";
  std::vector<std::string> texts;
  texts.reserve(elements.size());
  for (const std::uint64_t bits : elements)
    texts.push_back(element_text(bits, type, each, may_be_float));
  return texts.size() == 1 ? texts[0] : "{" + sys::join(texts, ", ") + "}";
}

}  // namespace profiler
