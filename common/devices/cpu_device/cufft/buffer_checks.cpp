#include "buffer_checks.hpp"

#include <fmt/core.h>

#include "core/findings.hpp"

namespace cpu_device::detail {
namespace {

// Which row of a buffer has each real number of its span.
class RowMap {
 public:
  explicit RowMap(const Buffer& buffer)
      : start_(buffer.start),
        unit_bytes_(part_bytes(buffer.type)),
        rows_(buffer.span_bytes() / unit_bytes_) {}

  std::optional<std::size_t> row_at(std::uintptr_t address) const {
    const std::size_t index = (address - start_) / unit_bytes_;
    if (index >= rows_.size() || rows_[index] == 0) return std::nullopt;
    return rows_[index] - 1;
  }

  void set(std::uintptr_t address, std::size_t bytes, std::size_t row) {
    std::fill_n(&rows_[(address - start_) / unit_bytes_], bytes / unit_bytes_, row + 1);
  }

 private:
  std::uintptr_t start_;
  std::size_t unit_bytes_;
  std::vector<std::uint32_t> rows_;
};

void report_freed(const char* name, const Allocation& allocation) {
  report_call(Check::use_after_free, "uses freed memory",
              fmt::format("the {} is {}, which was freed{}", name, describe(allocation),
                          line_suffix(allocation.freed_at)));
}

void report_shared_output(const Buffer& output) {
  RowMap rows(output);
  std::string detail;
  output.for_each_element([&](std::uintptr_t address, std::size_t row) {
    if (const auto other = rows.row_at(address); other && detail.empty()) {
      detail = fmt::format(
          "{} and {} both write element {} of the output. Check odist, ostride and onembed",
          output.describe_row(*other), output.describe_row(row),
          (address - output.start) / element_bytes(output.type));
    }
    rows.set(address, element_bytes(output.type), row);
  });
  report_call(Check::fft_overlap, "has outputs that overlap", detail);
}

// Rows are transformed side by side, so each must keep to the place of its own input.
void check_in_place(const Buffer& input, const Buffer& output) {
  RowMap rows(input);
  input.for_each_element([&](std::uintptr_t address, std::size_t row) {
    rows.set(address, element_bytes(input.type), row);
  });
  bool reported = false;
  output.for_each_element([&](std::uintptr_t address, std::size_t row) {
    for (const std::size_t offset : {std::size_t{0}, element_bytes(output.type) - 1}) {
      const auto other = rows.row_at(address + offset);
      if (reported || !other || *other == row) continue;
      reported = true;
      report_call(Check::fft_overlap, "overwrites input that it still needs",
                  fmt::format("in place, the output of {} lands on the input of {}. {}",
                              output.describe_row(row), input.describe_row(*other),
                              input.type == output.type
                                  ? "Give both sides the same layout, or use two buffers"
                                  : "Pad each real row to 2*(n/2+1) elements"));
    }
  });
}

bool is_input(const Buffer& buffer) { return buffer.name == std::string_view("input"); }

// What makes an advanced layout so long.
std::string explain_layout(const Plan& plan, const Buffer& buffer) {
  const FftSide& side = is_input(buffer) ? plan.request->input : plan.request->output;
  if (side.embed.empty()) return "";
  const char* const prefix = is_input(buffer) ? "i" : "o";
  std::string text =
      fmt::format(". The plan{} has {}stride {} and {}dist {}", line_suffix(plan.made_at), prefix,
                  side.stride, prefix, side.distance);
  if (side.embed.size() == 1) return text;
  return fmt::format("{}, and {}nembed ends in {}, so its rows start {} elements apart", text,
                     prefix, side.embed.back(), side.embed.back() * side.stride);
}

// The last embed divided by the stride, if with that the layout would fit.
std::optional<long long> embed_meant(const Plan& plan, const Buffer& buffer) {
  Transform meant = *plan.request;
  FftSide& side = is_input(buffer) ? meant.input : meant.output;
  if (side.embed.size() < 2 || side.stride == 1 || side.embed.back() % side.stride != 0)
    return std::nullopt;
  side.embed.back() /= side.stride;
  side.pointer = pointer_to(buffer.start);
  const auto which = is_input(buffer) ? fft_layout::Side::input : fft_layout::Side::output;
  const bool fits = short_embeds(layout_of(meant), which).empty() &&
                    buffer.allocation->holds(buffer.start, Buffer(meant, side).span_bytes());
  return fits ? std::optional(side.embed.back()) : std::nullopt;
}

void report_too_small(const Plan& plan, const Buffer& buffer) {
  const Allocation& allocation = *buffer.allocation;
  const std::string detail =
      fmt::format("the plan's {} spans {} {} elements, or {} bytes, from byte {} of {}{}",
                  buffer.name, buffer.span_bytes() / element_bytes(buffer.type),
                  is_complex(buffer.type) ? "complex" : "real", buffer.span_bytes(),
                  static_cast<std::ptrdiff_t>(buffer.start - allocation.base), describe(allocation),
                  explain_layout(plan, buffer));
  const std::string title = fmt::format("has too small an {} buffer", buffer.name);
  const auto embed = embed_meant(plan, buffer);
  if (!embed) return report_call(Check::out_of_bounds, title, detail);
  const sys::Stack embed_set_at =
      plan.embeds_set_at[is_input(buffer) ? 0 : 1].value_or(plan.made_at);
  report(
      Check::out_of_bounds, embed_set_at,
      fmt::format("{}nembed is not divided by the stride", buffer.name[0]),
      fmt::format("{}{} {}: {}. cuFFT multiplies the embed by the stride, so divide the distance "
                  "between rows by the stride: end {}nembed in {}",
                  current_call().function, line_suffix(current_call().stack), title, detail,
                  buffer.name[0], *embed));
}

}  // namespace

bool check_pointer(const Buffer& buffer) {
  const Allocation* allocation = buffer.allocation;
  if (buffer.start == 0) {
    report_call(Check::out_of_bounds, "is given a null pointer",
                fmt::format("the {} is null", buffer.name));
  } else if (allocation == nullptr) {
    report_call(Check::host_pointer, "is given host memory",
                fmt::format("the {} must be memory from cudaMalloc or its relatives", buffer.name));
  } else if (!allocation->live) {
    report_freed(buffer.name, *allocation);
  } else {
    return true;
  }
  return false;
}

bool check_work_area(const Plan& plan, const Footprint& data) {
  const auto start = reinterpret_cast<std::uintptr_t>(plan.work_area);
  const std::size_t bytes = work_bytes_of(*plan.request);
  const Allocation* allocation = owner_of(start);
  if (allocation == nullptr) {
    report_call(Check::host_pointer, "is given host memory", "the work area must be device memory");
  } else if (!allocation->live) {
    report_freed("work area", *allocation);
  } else if (!allocation->holds(start, bytes)) {
    report_call(
        Check::fft_work_area, "has too small a work area",
        fmt::format("the plan{} needs {} bytes from byte {} of {}", line_suffix(plan.made_at),
                    bytes, start - allocation->base, describe(*allocation)));
  } else if (data.reads.overlap({start, start + bytes}) ||
             data.writes.overlap({start, start + bytes})) {
    report_call(Check::fft_work_area, "has its data in its work area",
                fmt::format("cuFFT may overwrite {} bytes of {}", bytes, describe(*allocation)));
  } else {
    return true;
  }
  return false;
}

bool check_bounds(const Plan& plan, const Buffer& buffer, const Ranges& used) {
  const Allocation& allocation = *buffer.allocation;
  if (!allocation.holds(buffer.start, buffer.span_bytes())) {
    report_too_small(plan, buffer);
    return false;
  }
  if (allocation.row_bytes == allocation.pitch_bytes) return true;
  for (const auto [begin, end] : used.list()) {
    const std::size_t column = (begin - allocation.base) % allocation.pitch_bytes;
    if (column + (end - begin) <= allocation.row_bytes) continue;
    const std::uintptr_t first = begin - column + std::max(column, allocation.row_bytes);
    report_call(Check::padding, "runs into row padding",
                fmt::format("its {} includes {}; rows hold {} bytes and the pitch is {}",
                            buffer.name, describe_bytes(first, 1, allocation), allocation.row_bytes,
                            allocation.pitch_bytes));
    return false;
  }
  return true;
}

bool check_written(const Buffer& input, const Ranges& used) {
  const Allocation& allocation = *input.allocation;
  if (!allocation.is_on_device()) return true;
  const std::size_t unit = part_bytes(input.type);
  for (const auto [begin, end] : used.list()) {
    if (std::memchr(written_flags(begin), 0, end - begin) == nullptr) continue;
    for (std::uintptr_t at = begin; at < end; at += unit) {
      if (std::memchr(written_flags(at), 1, unit) != nullptr) continue;
      const std::string what = describe_target(at, unit, allocation);
      if (allocation.consumed.overlap({at, at + unit})) {
        report_call(Check::fft_consumed, "reads an input that C2R consumed",
                    fmt::format("it reads {}{}", what, consumed_suffix(allocation)));
      } else {
        report_call(Check::uninitialized, "reads memory that nothing wrote",
                    "its input includes " + what);
      }
      return false;
    }
  }
  return true;
}

void check_overlap(const Buffer& input, const Buffer& output, const Footprint& used) {
  if (used.writes.bytes() < output.elements() * element_bytes(output.type)) {
    report_shared_output(output);
  } else if (input.start == output.start) {
    check_in_place(input, output);
  } else if (const auto address = used.reads.overlap(used.writes)) {
    report_call(
        Check::fft_overlap, "overwrites input that it still needs",
        fmt::format("the input and the output share {}. They must be the same pointer, or apart",
                    describe_target(*address, 1, *input.allocation)));
  }
}

}  // namespace cpu_device::detail
