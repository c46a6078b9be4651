// One way to plan and execute a transform. docs/cufft-variants.md has the table of them.
#pragma once

#include <library_types.h>

#include <harness/signals.hpp>
#include <string>
#include <vector>

namespace variants {

// `plan` and `make_plan` stand for the 1d, 2d or 3d function, according to the rank.
enum class Planner { plan, make_plan, plan_many, make_plan_many, make_plan_many64, xt };

enum class Kind { complex_to_complex, real_to_complex, complex_to_real };

// Null embeds; padded rows and a gap after each signal; signals that alternate element by element.
enum class Layout { packed, embedded, interleaved };

struct Variant {
  Planner planner;
  int rank;
  Kind kind;
  harness::Precision precision;
  bool in_place;
  Layout layout;
};

std::vector<Variant> valid_variants();

// "cufftPlanMany, rank 2, R2C in float, in place, embedded"
std::string name_of(const Variant& variant);

// Where one side of a transform lies, in its own elements.
struct Side {
  std::size_t index_of(int signal, std::size_t i) const;  // `i` counts as in Signals::at

  cudaDataType type;
  bool is_complex;
  std::vector<long long> extents;
  std::vector<long long> embed;
  long long stride;
  long long distance;
};

struct Shape {
  std::vector<int> n;
  int batch;
  Side input;
  Side output;
};

Shape shape_of(const Variant& variant);

// Plans the variant and executes it on `input`. Throws if a call fails.
harness::Signals execute(const Variant& variant, const harness::Signals& input, int direction);

}  // namespace variants
