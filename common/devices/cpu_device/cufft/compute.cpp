#include "compute.hpp"

#include <cuda_bf16.h>
#include <fftw3.h>

#include "symmetry.hpp"

namespace cpu_device::detail {
namespace {

// With these, the result does not depend on timing or on where the data lies.
constexpr unsigned repeatable = FFTW_ESTIMATE | FFTW_UNALIGNED;

template <typename Real>
struct Fftw;

#define CPU_DEVICE_FFTW(Real, prefix)                              \
  template <>                                                      \
  struct Fftw<Real> {                                              \
    static constexpr auto plan_c2c = prefix##_plan_guru64_dft;     \
    static constexpr auto plan_r2c = prefix##_plan_guru64_dft_r2c; \
    static constexpr auto plan_c2r = prefix##_plan_guru64_dft_c2r; \
    static constexpr auto execute = prefix##_execute;              \
    static constexpr auto destroy = prefix##_destroy_plan;         \
  }
CPU_DEVICE_FFTW(float, fftwf);
CPU_DEVICE_FFTW(double, fftw);

// Both sides are packed.
template <typename Real>
void transform_packed(const Transform& transform, Real* in, Real* out) {
  const auto rank = static_cast<int>(transform.n.size());
  const auto in_extents = extents(layout_of(transform), fft_layout::Side::input);
  const auto out_extents = extents(layout_of(transform), fft_layout::Side::output);
  std::vector<fftw_iodim64> axes(rank);
  fftw_iodim64 signals{transform.batch, 1, 1};
  for (int axis = rank - 1; axis >= 0; --axis) {
    axes[axis] = {transform.n[axis], signals.is, signals.os};
    signals.is *= in_extents[axis];
    signals.os *= out_extents[axis];
  }
  using Library = Fftw<Real>;
  const auto pairs = [](Real* parts) { return reinterpret_cast<Real(*)[2]>(parts); };
  auto* const plan =
      !is_complex(transform.input.type)
          ? Library::plan_r2c(rank, axes.data(), 1, &signals, in, pairs(out), repeatable)
      : !is_complex(transform.output.type)
          ? Library::plan_c2r(rank, axes.data(), 1, &signals, pairs(in), out, repeatable)
          : Library::plan_c2c(rank, axes.data(), 1, &signals, pairs(in), pairs(out),
                              transform.direction, repeatable);
  Library::execute(plan);
  Library::destroy(plan);
}

// visit(index among the packed real numbers, the stored one)
template <typename Stored, typename Visit>
void for_each_part(const Buffer& buffer, Visit visit) {
  const std::size_t parts = is_complex(buffer.type) ? 2 : 1;
  std::size_t index = 0;
  buffer.for_each_element([&](std::uintptr_t address, std::size_t) {
    for (std::size_t part = 0; part < parts && buffer.holds(address); ++part) {
      visit(index + part, static_cast<Stored*>(pointer_to(address))[part]);
    }
    index += parts;
  });
}

template <typename Stored, typename Real>
void compute_as(const Transform& transform, const Buffer& input, const Buffer& output,
                bool checks_input) {
  std::vector<Real> in(input.elements() * (is_complex(input.type) ? 2 : 1));
  std::vector<Real> out(output.elements() * (is_complex(output.type) ? 2 : 1));
  for_each_part<Stored>(input, [&](std::size_t index, Stored& part) { in[index] = part; });
  if (checks_input && !is_complex(output.type)) check_symmetry(transform, in);
  transform_packed(transform, in.data(), out.data());
  if (!is_complex(input.type)) make_symmetric(transform, out);
  for_each_part<Stored>(output, [&](std::size_t index, Stored& part) { part = out[index]; });
}

}  // namespace

void compute(const Transform& transform, const Buffer& input, const Buffer& output,
             bool checks_input) {
  const cudaDataType type = is_complex(input.type) ? input.type : output.type;
  const auto in_its_type = type == CUDA_C_64F   ? compute_as<double, double>
                           : type == CUDA_C_32F ? compute_as<float, float>
                           : type == CUDA_C_16F ? compute_as<__half, float>
                                                : compute_as<__nv_bfloat16, float>;
  in_its_type(transform, input, output, checks_input);
}

}  // namespace cpu_device::detail
