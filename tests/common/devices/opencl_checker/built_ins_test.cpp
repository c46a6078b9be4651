// The checker's built-in functions give what the driver's give.
//
// Each kernel runs twice. The second time it ends with a stray read, so the recorder keeps it from
// the driver, and the buffers hold what the checker computed.
#include <fmt/core.h>

#include <cmath>
#include <cstring>
#include <random>

#include "fixture.hpp"

namespace {

constexpr std::size_t samples = 64;

struct Expression {
  std::string text;
  bool is_real;
};

// Builds a kernel in which each work-item stores the lanes of many expressions.
class Comparison {
 public:
  // `text` has expressions with semicolons between them. In those, a, b and c are values of `type`,
  // n has ints, and @ stands for the number of lanes. Results have as many, or `result_lanes`.
  void add(const std::string& type, bool is_real, const std::string& text, int result_lanes = 0) {
    const std::string count = type.substr(type.find_last_not_of("0123456789") + 1);
    const std::string lane = type.substr(0, type.size() - count.size());
    const bool takes_reals = lane == "float" || lane == "double";
    const auto value = [&](const std::string& of, const char* table, int first) {
      std::vector<std::string> lanes;
      for (int i = 0; i < std::max(1, std::atoi(count.c_str())); ++i)
        lanes.push_back(fmt::format("({}){}[(i + {}) % {}]", of, table, first + 5 * i, samples));
      return fmt::format("({}{})({})", of, count, sys::join(lanes, ", "));
    };
    const char* table = takes_reals ? "reals" : "bits";
    body_ += fmt::format("{{ {0} a = {1}, b = {2}, c = {3}, spare; int{4} n = {5} % 5, other;\n",
                         type, value(lane, table, 0), value(lane, table, 17),
                         value(lane, table, 38), count, value("int", "bits", 9));
    for (const std::string& piece : sys::split(sys::replace_all(text, "@", count), ';')) {
      const int lanes = result_lanes != 0 ? result_lanes : std::max(1, std::atoi(count.c_str()));
      store(sys::trim(piece), type, is_real, lanes);
    }
    body_ += "}\n";
  }

  void store(const std::string& expression, const std::string& label, bool is_real, int lanes) {
    body_ += fmt::format("{{ __typeof__(({0})) r = ({0});", expression);
    for (int i = 0; i < lanes; ++i) {
      const std::string lane = lanes == 1 ? "r" : fmt::format("r.s{:x}", i);
      body_ += fmt::format(" out[{} + i] = {};", samples * expressions_.size(),
                           is_real ? "as_long((double)" + lane + ")" : lane);
      expressions_.push_back({fmt::format("{} of {}", expression, label), is_real});
    }
    body_ += " }\n";
  }

  // `parameters` are the kernel's further ones, each with a comma before it.
  template <typename... More>
  void run(Fixture& fixture, const std::string& parameters = "", const More&... more) const {
    fixture.program = ocl::build_program(fixture.context, fixture.session.device,
                                         fmt::format(R"(
      #pragma OPENCL EXTENSION cl_khr_fp64 : enable
      kernel void compare(constant long* bits, constant float* reals, global long* out, int stray{}) {{
        const int i = get_global_id(0);
        {}
        if (stray) vload2(-1, out);
      }})",
                                                     parameters, body_));
    cl_mem bits = fixture.buffer_of(bytes_of(integers()));
    cl_mem reals = fixture.buffer_of(bytes_of(floats()));
    std::vector<std::vector<long>> results;
    for (const int stray : {0, 1}) {
      const std::size_t size = sizeof(long) * samples * expressions_.size();
      cl_mem out = fixture.buffer(size);
      CL_CHECK(fixture.run("compare", {samples}, bits, reals, out, stray, more...));
      std::memcpy(results.emplace_back(size / sizeof(long)).data(), fixture.read(out, size).data(),
                  size);
      stray == 0 ? check_clean() : check_finding("read before the start of a buffer");
    }
    const std::string wrong = differences(results[0], results[1]);
    INFO(wrong);
    CHECK(wrong.empty());
  }

  double tolerance = 1e-5;

 private:
  template <typename T>
  static Bytes bytes_of(const std::vector<T>& values) {
    const auto* first = reinterpret_cast<const unsigned char*>(values.data());
    return {first, first + sizeof(T) * values.size()};
  }

  // The ends of every type's range, and random ones of every size.
  static std::vector<long> integers() {
    std::vector<long> values = {0, 1, -1};
    for (const int bits : {7, 15, 31, 63})
      values.insert(values.end(), {long(1UL << bits), long((1UL << bits) - 1)});
    for (std::mt19937_64 random(1); values.size() < samples;)
      values.push_back(static_cast<long>(random()) >> values.size() % 8 * 8);
    return values;
  }

  static std::vector<float> floats() {
    std::vector<float> values = {0.5F, 1.5F, 2.5F, -0.5F, -1.5F, 1, 2};
    for (std::mt19937 random(2); values.size() < samples;)
      values.push_back(
          std::ldexp(static_cast<float>(random() % 20001) / 10000 - 1, values.size() % 4));
    return values;
  }

  std::string differences(const std::vector<long>& driver, const std::vector<long>& checker) const {
    std::string text;
    for (std::size_t i = 0; i < driver.size(); ++i) {
      const Expression& expression = expressions_[i / samples];
      if (driver[i] == checker[i] || sys::contains(text, expression.text)) continue;
      if (!expression.is_real) {
        text += fmt::format("{}: {} and {}\n", expression.text, driver[i], checker[i]);
        continue;
      }
      double theirs = 0;
      double ours = 0;
      std::memcpy(&theirs, &driver[i], sizeof theirs);
      std::memcpy(&ours, &checker[i], sizeof ours);
      if (std::abs(theirs - ours) <= tolerance * std::max(1.0, std::abs(theirs))) continue;
      if (!std::isnan(theirs) || !std::isnan(ours))
        text += fmt::format("{}: {} and {}\n", expression.text, theirs, ours);
    }
    return text;
  }

  std::string body_;
  std::vector<Expression> expressions_;
};

// The expression `form` for each of `names`, which take the place of its #.
std::string for_each(const std::string& names, const std::string& form) {
  std::string text;
  for (const std::string& name : sys::split(names, ' '))
    text += sys::replace_all(form, "#", name) + ";";
  return text;
}

}  // namespace

TEST_CASE("the maths, common and geometric functions agree with the driver's") {
  Comparison all;
  all.add(
      "float", true,
      for_each(
          "acos acosh acospi asin asinh asinpi atan atanh atanpi cbrt ceil cos cosh cospi erf "
          "erfc exp exp2 exp10 expm1 fabs floor log log2 log10 log1p logb rint round rsqrt sin "
          "sinh sinpi sqrt tan tanh trunc degrees radians sign",
          "#(a)") +
          for_each("atan2 atan2pi copysign fdim fmax fmin fmod hypot maxmag minmag nextafter pow "
                   "powr remainder step",
                   "#(a, b)") +
          for_each("ldexp pown rootn", "#(a, n)") + for_each("lgamma tgamma", "#(fabs(a))") +
          "tanpi(a / 20); nan(1u)");
  for (const char* type : {"float", "float3", "double2"}) {
    all.add(
        type, true,
        for_each("fma mad mix", "#(a, b, c)") +
            for_each("fract modf sincos", "#(a, &spare); spare") +
            "frexp(a, &other); other; remquo(a, b, &other); other % 8; clamp(a, -fabs(b), fabs(c));"
            "smoothstep(b - 9, c + 9, a); min(a, b); max(a, b); normalize(a); exp(a); ilogb(a)");
    all.add(type, true, "dot(a, b); length(a); distance(a, b)", 1);
  }
  all.add("float4", true,
          "cross(a, b); clamp(a, 0.0f, 1.0f); mix(a, b, 0.25f); step(0.5f, a); fmax(a, 0.0f);"
          "smoothstep(0.0f, 2.0f, a); ldexp(a, 3); a.wzyx * (float4)(b.hi, c.even)");
  Fixture fixture;
  all.run(fixture);
}

TEST_CASE("the fast functions are near the driver's") {
  Comparison all;
  all.tolerance = 2e-3;
  all.add(
      "float2", true,
      for_each("native_ half_", "#sqrt(a); #exp(a); #log(a); #cos(a); #recip(a); #divide(a, b)") +
          "fast_normalize(a)");
  all.add("float2", true, "fast_length(a); fast_distance(a, b)", 1);
  Fixture fixture;
  all.run(fixture);
}

TEST_CASE("the integer and relational functions agree with the driver's") {
  Comparison all;
  for (const char* type : {"char", "uchar4", "short3", "ushort", "int2", "uint", "long", "ulong"}) {
    all.add(type, false,
            for_each("abs clz popcount", "#(a)") +
                for_each("abs_diff add_sat sub_sat hadd rhadd max min mul_hi rotate", "#(a, b)") +
                for_each("mad_hi mad_sat bitselect select", "#(a, b, c)") +
                "clamp(a, min(b, c), max(b, c)); a << b; a >> b; a < b; a ? b : c");
  }
  all.add("int2", false,
          "mul24(a >> 9, b >> 9); mad24(a >> 20, b >> 20, n); upsample(a, as_uint2(b))");
  all.add("uchar4", false,
          "upsample(a, b); shuffle(a, b); shuffle2(a, b, c); as_uchar4(n.x); a.wzyx");
  all.add("char16", false, "a + b; shuffle(a, as_uchar16(b))");
  all.add("short3", false, "any(a); all(a)", 1);
  for (const char* type : {"float", "float2", "double2"}) {
    all.add(type, false,
            for_each("isequal isnotequal isgreater isgreaterequal isless islessequal islessgreater "
                     "isordered isunordered",
                     "#(sqrt(floor(a)), floor(b))") +
                for_each("isfinite isinf isnan isnormal", "#(log(floor(a)))") + "signbit(a)");
  }
  all.add("float2", true, "select(a, b, n); bitselect(a, b, c)");
  Fixture fixture;
  all.run(fixture);
}

TEST_CASE("conversions, and vector loads and stores, agree with the driver's") {
  Comparison all;
  all.tolerance = 0;
  const std::string roundings = " _rte _rtz _rtp _rtn";
  for (const char* type : {"float", "float3", "double"}) {
    all.add(type, false,
            for_each(roundings, "convert_int@#(a); convert_uchar@_sat#(a * 99)") +
                for_each("char short ushort int uint long ulong",
                         "convert_#@_sat(a * a * a * a * a * 9e5f)"));
  }
  for (const char* type : {"char4", "int", "uint2", "long", "ulong"}) {
    all.add(type, false,
            for_each("char uchar short uint int ulong long", "convert_#@(a); convert_#@_sat(a)"));
    all.add(type, true, for_each(roundings, "convert_float@#(a)"));
  }
  all.add("double", true, for_each(roundings, "convert_float#(a / 3)"));
  all.add("float3", true, "vload3(i % 9, reals + 1); (vstore3(a, 0, (float*)&spare), spare)");
  all.add("uchar8", false,
          "vload8(i % 9, (constant uchar*)bits + 3); (vstore8(a, 0, (uchar*)&spare), spare)");
  all.add(
      "float4", true,
      for_each(roundings, "(vstore_half4#(a, 0, (half*)&spare), vload_half4(0, (half*)&spare))"));
  all.add("float3", true, "(vstorea_half3(a, 1, (half*)&spare), vloada_half3(1, (half*)&spare))");
  all.add("int", false,
          for_each("add sub xchg min max and or xor",
                   "(mine[i] = a, atomic_#(&mine[i], b)); +mine[i]") +
              "atomic_inc(&mine[i]); atomic_dec(&mine[i]); atomic_cmpxchg(&mine[i], a ^ b, c); "
              "+mine[i]");
  Fixture fixture;
  cl_mem mine = fixture.buffer(sizeof(int) * samples);
  all.run(fixture, ", global int* mine", mine);
}

TEST_CASE("images are read as the driver reads them") {
  Fixture fixture;
  const auto image_of = [&](cl_channel_order order, cl_channel_type type, std::size_t depth) {
    const cl_image_format format{order, type};
    cl_image_desc shape{};
    shape.image_type = depth == 0 ? CL_MEM_OBJECT_IMAGE2D : CL_MEM_OBJECT_IMAGE3D;
    shape.image_width = 5;
    shape.image_height = 3;
    shape.image_depth = depth;
    Bytes pixels(1000);
    for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = i * i * 7;
    return fixture.keep(clCreateImage(fixture.context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                      &format, &shape, pixels.data(), nullptr));
  };
  Comparison all;
  all.tolerance = 0.01;  // a GPU's weights have 8 bits
  // They are arguments, because NVIDIA's driver gives other pixels for a sampler written in the
  // call.
  std::vector<ocl::Sampler> s;
  std::string parameters = ", image2d_t bytes, image2d_t shorts, image3d_t volume";
  for (const cl_filter_mode filter : {CL_FILTER_NEAREST, CL_FILTER_LINEAR}) {
    for (const cl_addressing_mode mode : {CL_ADDRESS_CLAMP, CL_ADDRESS_CLAMP_TO_EDGE,
                                          CL_ADDRESS_REPEAT, CL_ADDRESS_MIRRORED_REPEAT}) {
      const bool is_normalized = mode == CL_ADDRESS_REPEAT || mode == CL_ADDRESS_MIRRORED_REPEAT;
      const std::string name = fmt::format("sampler{}", s.size());
      s.emplace_back(clCreateSampler(fixture.context, is_normalized, mode, filter, nullptr));
      parameters += ", sampler_t " + name;
      all.add("float2", true,
              fmt::format("read_imagef(bytes, {}, {})", name,
                          is_normalized ? "a / 3 + 0.001f" : "a + 1.01f"),
              4);
    }
  }
  all.add("float4", true, "read_imagef(volume, sampler5, a)");
  all.add("int4", false,
          "read_imagei(shorts, sampler0, n.xy); get_image_dim(volume);"
          "read_imagei(shorts, (int2)(i % 5, i % 3));"
          "(int4)(get_image_width(bytes), get_image_height(bytes), get_image_channel_order(bytes),"
          "       get_image_channel_data_type(shorts))");
  cl_mem bytes = image_of(CL_BGRA, CL_UNORM_INT8, 0);
  cl_mem shorts = image_of(CL_RGBA, CL_SIGNED_INT16, 0);
  cl_mem volume = image_of(CL_RGBA, CL_UNORM_INT16, 2);
  all.run(fixture, parameters, bytes, shorts, volume, s[0], s[1], s[2], s[3], s[4], s[5], s[6],
          s[7]);
}
