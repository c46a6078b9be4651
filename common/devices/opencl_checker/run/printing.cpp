#include "printing.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "execute/arithmetic/floats.hpp"
#include "state/arena.hpp"

namespace ocl_checker {
namespace {

// Removes and returns the characters at the start of `text` that are among `set`.
std::string take_all(std::string_view& text, const char* set) {
  const std::string_view taken = text.substr(0, text.find_first_not_of(set));
  text.remove_prefix(taken.size());
  return std::string(taken);
}

template <typename T>
std::string with_snprintf(const std::string& specification, T value) {
  std::array<char, 512> text{};
  std::snprintf(text.data(), text.size(), specification.c_str(), value);
  return text.data();
}

// `flags` has the percent sign, the flags, the width and the precision.
std::string converted(const std::string& flags, const std::string& size, char letter,
                      std::uint64_t bits) {
  if (std::strchr("aAeEfFgG", letter) != nullptr)
    return with_snprintf(flags + letter, cpu_device::detail::arithmetic::as_double(bits));
  if (letter == 's') return with_snprintf(flags + letter, literal_at(bits).c_str());
  if (letter == 'p') return with_snprintf("%#lx", bits);
  if (std::strchr("cdiouxX", letter) == nullptr) return "";
  if (letter != 'c' && (size == "h" || size == "hh"))
    return with_snprintf(flags + size + letter, static_cast<int>(bits));
  if (letter != 'c' && !size.empty() && size != "hl")
    return with_snprintf(flags + 'l' + letter, bits);
  return with_snprintf(flags + letter, static_cast<int>(bits));
}

}  // namespace

std::string literal_at(std::uint64_t address) {
  const auto* text = static_cast<const char*>(cpu_device::detail::pointer_to(address));
  const cpu_device::detail::Allocation* holder = cpu_device::detail::live_holder(text);
  if (holder == nullptr) return "";
  return {text, strnlen(text, holder->base + holder->bytes - address)};
}

std::string printed_text(std::string_view format, const std::vector<std::uint64_t>& values) {
  std::string text;
  auto value = values.begin();
  for (std::size_t percent = 0; (percent = format.find('%')) != std::string_view::npos;) {
    text += format.substr(0, percent);
    format.remove_prefix(percent + 1);
    const std::string flags = "%" + take_all(format, "#0- +123456789.");
    const int lanes =
        take_all(format, "v").empty() ? 1 : std::atoi(take_all(format, "123468").c_str());
    const std::string size = take_all(format, "hlz");
    if (format.empty()) break;
    const char letter = format[0];
    format.remove_prefix(1);
    if (letter == '%') text += letter;
    for (int lane = 0; letter != '%' && lane < lanes && value != values.end(); ++lane)
      text += (lane > 0 ? "," : "") + converted(flags, size, letter, *value++);
  }
  return text.append(format);
}

}  // namespace ocl_checker
