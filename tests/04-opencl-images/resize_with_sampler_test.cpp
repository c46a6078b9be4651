#include <algorithm>
#include <cmath>
#include <harness/picture.hpp>
#include <harness/work_items.hpp>

#include "images.hpp"

namespace exercise {
void resize_with_sampler(const ocl::Session& session, cl_mem src, bool tiles, cl_mem dst,
                         std::size_t dst_width, std::size_t dst_height);
}

using namespace harness;

namespace {

// A weight of 8 bits is out by up to 1/256, which is one level on each axis. Rounding adds one.
constexpr int tolerance = 3;

enum class Beyond { nearest_pixel, other_edge, black };

// One way to resize. Pixel x reads the source at (x + before) * scale + after.
struct Method {
  Beyond beyond;
  bool blends = true;
  double before = 0.5;
  double after = 0;
};

double sample_at(const img::Image8& src, int x, int y, int c, Beyond beyond) {
  if (beyond == Beyond::other_edge) {
    return src.at((x + src.width) % src.width, (y + src.height) % src.height, c);
  }
  const int column = std::clamp(x, 0, src.width - 1);
  const int row = std::clamp(y, 0, src.height - 1);
  return beyond == Beyond::black && (column != x || row != y) ? 0 : src.at(column, row, c);
}

img::Image8 resized(const img::Image8& src, Size size, const Method& method) {
  // In units that put the centre of the source's pixel n at n.
  const auto position = [&](int index, int dst_length, int src_length) {
    const double edge_based = (index + method.before) * src_length / dst_length + method.after;
    return method.blends ? edge_based - 0.5 : std::floor(edge_based);
  };
  img::Image8 dst(size.width, size.height, 4);
  for (int y = 0; y < dst.height; ++y) {
    const double v = position(y, dst.height, src.height);
    const int top = std::floor(v);
    for (int x = 0; x < dst.width; ++x) {
      const double u = position(x, dst.width, src.width);
      const int left = std::floor(u);
      for (int c = 0; c < 4; ++c) {
        const auto blend_row = [&](int row) {
          return (left + 1 - u) * sample_at(src, left, row, c, method.beyond) +
                 (u - left) * sample_at(src, left + 1, row, c, method.beyond);
        };
        dst.at(x, y, c) =
            std::lround((top + 1 - v) * blend_row(top) + (v - top) * blend_row(top + 1));
      }
    }
  }
  return dst;
}

bool alike(const img::Image8& a, const img::Image8& b) {
  return std::equal(a.samples.begin(), a.samples.end(), b.samples.begin(),
                    [](int one, int other) { return std::abs(one - other) <= tolerance; });
}

// Says what is wrong with `method`, the first thing to mend first.
const char* fault_of(const Method& method, Beyond wanted) {
  if (!method.blends) return "Each pixel copies its nearest neighbour. Which filter blends?";
  if (method.after != 0) {
    return "The half pixel was added after scaling. It is half a pixel of dst, so it comes first.";
  }
  if (method.before == 0) {
    return "The picture has slid down and right: each pixel was sampled at its corner. Where is "
           "its "
           "centre?";
  }
  if (method.beyond == Beyond::black) {
    return "The rim is blended with transparent black, which is what CL_ADDRESS_CLAMP finds "
           "outside.";
  }
  return wanted == Beyond::other_edge
             ? "The rim is not blended with the opposite edge. Which address mode starts again?"
             : "The rim is blended with the opposite edge, though this picture does not tile.";
}

// Looks for a wrong method that gives `actual`.
std::string explain(const img::Image8& actual, const img::Image8& src, Beyond wanted) {
  const Size size{actual.width, actual.height};
  for (const Beyond beyond : {Beyond::nearest_pixel, Beyond::other_edge, Beyond::black}) {
    for (const bool blends : {true, false}) {
      for (const auto& [before, after] : {std::pair{0.5, 0.0}, {0.0, 0.0}, {0.0, 0.5}}) {
        const Method method{beyond, blends, before, after};
        if (alike(actual, resized(src, size, method))) return fault_of(method, wanted);
      }
    }
  }
  const auto samplers = ocl_recorder::answer_calls("clCreateSampler");
  if (samplers.empty() || actual == poisoned_image<std::uint8_t>(size, 4)) return "";
  return fmt::format(
      "To this sampler, src runs from (0, 0) to {}. Do the kernel's coordinates?",
      samplers[0].normalized_coords ? "(1, 1)" : fmt::format("({}, {})", src.width, src.height));
}

img::Image8 resized_by_answer(const img::Image8& input, Size to, Beyond beyond) {
  const ocl::Session session = ocl::open_session();
  const ocl::Mem src = upload_image(session, input, CL_MEM_READ_ONLY);
  const ocl::Mem dst =
      upload_image(session, poisoned_image<std::uint8_t>(to, 4), CL_MEM_WRITE_ONLY);
  exercise::resize_with_sampler(session, src.get(), beyond == Beyond::other_edge, dst.get(),
                                to.width, to.height);
  return download_image(session, dst.get());
}

void resize(Size from, Size to, Beyond beyond) {
  const auto input = test_image(from, 4);
  const img::Image8 actual = resized_by_answer(input, to, beyond);
  const img::Image8 expected = resized(input, to, {beyond});
  if (alike(actual, expected)) return;
  CompareOptions options;
  options.tolerance = tolerance;
  require_image_because(explain(actual, input, beyond), actual, expected, input, options);
}

void resize_trial(Size from, Size to, Beyond beyond) {
  trial(fmt::format("{}x{} to {}x{} pixels", from.width, from.height, to.width, to.height),
        [&] { resize(from, to, beyond); });
}

// No centre of the larger falls on a border between two pixels of the smaller.
constexpr Size small{13, 9};

}  // namespace

TEST_CASE("enlarging") {
  resize_trial(small, typical_size, Beyond::nearest_pixel);
  resize_trial({1, 5}, {7, 18}, Beyond::nearest_pixel);
  resize_trial(drawn_size(), {drawn_int("across", 51, 80), drawn_int("down", 16, 40)},
               Beyond::nearest_pixel);
}

TEST_CASE("shrinking, and keeping the size") {
  resize_trial(typical_size, {40, 23}, Beyond::nearest_pixel);
  resize_trial(typical_size, {1, 1}, Beyond::nearest_pixel);
  resize_trial(typical_size, typical_size, Beyond::nearest_pixel);
}

TEST_CASE("a picture that tiles") { resize_trial(small, typical_size, Beyond::other_edge); }

TEST_CASE("the kernel does the work") {
  require_kernel_does_the_work([] { resize(small, typical_size, Beyond::nearest_pixel); });
  require_many_work_items(
      [](Size size) { resized_by_answer(test_image(small, 4), size, Beyond::nearest_pixel); });
}

TEST_CASE("a sampler that cannot be made") {
  require_sampler_is_checked([] { resize(small, typical_size, Beyond::nearest_pixel); });
}

PICTURE_OF_PASS {
  const img::Image8 before = scene(Scene::lighthouse, 4, {68, 45});
  show("before, at 68x45 pixels", before);
  show("after, at 271x181", resized_by_answer(before, {271, 181}, Beyond::nearest_pixel));
}
