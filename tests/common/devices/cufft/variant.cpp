#include "variant.hpp"

namespace variants {
namespace {

using harness::Precision;

bool has_embeds(Planner planner) {
  return planner != Planner::plan && planner != Planner::make_plan;
}

bool is_narrow(Precision precision) {
  return precision == Precision::half || precision == Precision::bfloat16;
}

bool is_valid(const Variant& v) {
  if (v.layout != Layout::packed && !has_embeds(v.planner)) return false;
  if (is_narrow(v.precision) && v.planner != Planner::xt) return false;
  const bool has_strided_reals =
      v.layout == Layout::interleaved && v.kind != Kind::complex_to_complex;
  return !has_strided_reals || (!v.in_place && !is_narrow(v.precision));
}

std::vector<int> sizes_of(const Variant& v) {
  const std::vector<int> ordinary[] = {{15}, {5, 12}, {3, 4, 7}};
  const std::vector<int> powers_of_two[] = {{16}, {4, 8}, {4, 16, 8}};
  return (is_narrow(v.precision) ? powers_of_two : ordinary)[v.rank - 1];
}

cudaDataType type_of(Precision precision, bool is_complex) {
  if (precision == Precision::half) return is_complex ? CUDA_C_16F : CUDA_R_16F;
  if (precision == Precision::bfloat16) return is_complex ? CUDA_C_16BF : CUDA_R_16BF;
  if (precision == Precision::float32) return is_complex ? CUDA_C_32F : CUDA_R_32F;
  return is_complex ? CUDA_C_64F : CUDA_R_64F;
}

// `padding` is added to each dimension but the first, and to the distance.
Side side_of(const Variant& v, int batch, bool is_complex, int padding) {
  const std::vector<int> n = sizes_of(v);
  Side side{type_of(v.precision, is_complex), is_complex, {n.begin(), n.end()}, {}, 1, 1};
  const int bins = n.back() / 2 + 1;
  if (is_complex && v.kind != Kind::complex_to_complex) side.extents.back() = bins;
  side.embed = side.extents;
  if (v.layout == Layout::interleaved) {
    side.stride = batch;
    return side;
  }
  // In place, the real side is laid out as the complex one, and counted in halves of its elements.
  const bool follows_bins = v.in_place && !is_complex;
  if (follows_bins) side.embed.back() = bins;
  for (int axis = 0; axis < v.rank; ++axis) {
    if (axis > 0) side.embed[axis] += padding;
    side.distance *= side.embed[axis];
  }
  side.distance += padding;
  if (follows_bins) {
    side.embed.back() *= 2;
    side.distance *= 2;
  }
  return side;
}

}  // namespace

std::vector<Variant> valid_variants() {
  std::vector<Variant> all;
  const auto add = [&](Planner planner, int rank, Kind kind, Precision precision) {
    for (const Layout layout : {Layout::packed, Layout::embedded, Layout::interleaved}) {
      for (const bool in_place : {false, true}) {
        const Variant variant{planner, rank, kind, precision, in_place, layout};
        if (is_valid(variant)) all.push_back(variant);
      }
    }
  };
  for (const Planner planner : {Planner::plan, Planner::make_plan, Planner::plan_many,
                                Planner::make_plan_many, Planner::make_plan_many64, Planner::xt}) {
    for (const int rank : {1, 2, 3}) {
      for (const Precision precision :
           {Precision::float32, Precision::float64, Precision::half, Precision::bfloat16}) {
        add(planner, rank, Kind::complex_to_complex, precision);
        add(planner, rank, Kind::real_to_complex, precision);
        add(planner, rank, Kind::complex_to_real, precision);
      }
    }
  }
  return all;
}

std::string name_of(const Variant& v) {
  const char* planners[] = {"cufftPlan",         "cufftMakePlan",       "cufftPlanMany",
                            "cufftMakePlanMany", "cufftMakePlanMany64", "cufftXtMakePlanMany"};
  const char* kinds[] = {"C2C", "R2C", "C2R"};
  const char* precisions[] = {"half", "bfloat16", "float", "double"};
  const char* layouts[] = {"packed", "embedded", "interleaved"};
  const std::string rank = std::to_string(v.rank);
  return planners[static_cast<int>(v.planner)] +
         (has_embeds(v.planner) ? ", rank " + rank : rank + "d") + ", " +
         kinds[static_cast<int>(v.kind)] + " in " + precisions[static_cast<int>(v.precision)] +
         (v.in_place ? ", in place, " : ", out of place, ") + layouts[static_cast<int>(v.layout)];
}

std::size_t Side::index_of(int signal, std::size_t i) const {
  std::size_t index = signal * distance;
  std::size_t step = stride;
  for (std::size_t axis = extents.size(); axis-- > 0;) {
    index += i % extents[axis] * step;
    i /= extents[axis];
    step *= embed[axis];
  }
  return index;
}

Shape shape_of(const Variant& v) {
  const int batch = has_embeds(v.planner) || v.rank == 1 ? 3 : 1;
  const int input_padding = v.layout == Layout::embedded ? 2 : 0;
  const int output_padding = v.in_place ? input_padding : 2 * input_padding;
  return {sizes_of(v), batch, side_of(v, batch, v.kind != Kind::real_to_complex, input_padding),
          side_of(v, batch, v.kind != Kind::complex_to_real, output_padding)};
}

}  // namespace variants
