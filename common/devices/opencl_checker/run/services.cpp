#include "services.hpp"

#include <fmt/core.h>

#include <utility>

#include "checks/running.hpp"
#include "core/findings.hpp"
#include "execute/arithmetic/floats.hpp"
#include "printing.hpp"

namespace ocl_checker {
namespace {

using namespace cpu_device::detail;
using opencl::Service;

constexpr std::size_t most_printed_bytes = 1 << 16;

// A decoded kernel keeps the function that it found, so that function stays the same.
Services* current_services = nullptr;

PixelCall pixel_call(const Bits* in) {
  return {opencl::Samples(in[1]),
          opencl::Coordinates(in[2]),
          {std::uint32_t(in[3]), std::uint32_t(in[4]), std::uint32_t(in[5])}};
}

void report_conversion(double value, std::int64_t signed_bytes) {
  constexpr auto check = cpu_device::Check::undefined_arithmetic;
  if (!is_first_occurrence(check, running.instruction)) return;
  const char* type = std::array{"char", "short", "int", "long"}.at(__builtin_ctzl(signed_bytes));
  const std::string function = fmt::format("convert_{}{}", signed_bytes < 0 ? "" : "u", type);
  report(check, kernel_place(), "conversion of a float that the integer type cannot hold",
         fmt::format("{0} gave {1:g} to {2}, and the result differs between devices. Use {2}_sat, "
                     "which stops at the ends of its range",
                     describe_thread(), value, function));
}

}  // namespace

Services::Services(const DeviceArguments& arguments) : arguments_(arguments) {
  current_services = this;
}

void Services::install() {
  service_function = [](const Bits* in, Bits* out) {
    const Colour results = current_services->serve(Service(in[0]), in + 1);
    std::copy(results.begin(), results.end(), out);
  };
}

Colour Services::serve(Service service, const Bits* in) {
  switch (service) {
    case Service::read_image:
      return arguments_.image(in[0]).read(pixel_call(in), in[6]);
    case Service::image_facts:
      return arguments_.image(in[0]).facts();
    case Service::write_image:
      arguments_.image(in[0]).write(pixel_call(in), {std::uint32_t(in[6]), std::uint32_t(in[7]),
                                                     std::uint32_t(in[8]), std::uint32_t(in[9])});
      break;
    case Service::conversion:
      report_conversion(arithmetic::as_double(in[0]), static_cast<std::int64_t>(in[1]));
      break;
    case Service::print_value:
      values_to_print_[running.thread].push_back(in[0]);
      break;
    case Service::print: {
      const auto values = std::exchange(values_to_print_[running.thread], {});
      if (printed_.size() < most_printed_bytes) printed_ += printed_text(literal_at(in[0]), values);
    }
  }
  return {};
}

}  // namespace ocl_checker
