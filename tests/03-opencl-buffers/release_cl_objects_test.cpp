#include <algorithm>
#include <cstdlib>
#include <harness/opencl.hpp>
#include <harness/picture.hpp>

namespace exercise {
std::vector<std::uint8_t> difference(cl_context context, cl_device_id device,
                                     const std::vector<std::uint8_t>& a,
                                     const std::vector<std::uint8_t>& b);
}

using namespace harness;

namespace {

void subtract(const ocl::Session& session, Size size = typical_size) {
  const auto a = test_image(size, 3);
  const auto b = test_image(size, 3);
  img::Image8 actual = a;
  actual.samples =
      exercise::difference(session.context.get(), session.device, a.samples, b.samples);
  require_equal(actual.samples.size(), a.samples.size(), "The size of the result");
  require_equal(ocl_recorder::reference_count(session.context.get()), 1,
                "The number of references to the context",
                "It is the caller's: release only what you created.");
  img::Image8 expected = a;
  for (std::size_t i = 0; i < a.samples.size(); ++i) {
    expected.samples[i] = std::abs(a.samples[i] - b.samples[i]);
  }
  require_image(actual, expected, a);
}

}  // namespace

TEST_CASE("nothing is left when all goes well") {
  require_kernel_does_the_work([] { subtract(ocl::open_session()); });
  const Size drawn = drawn_size();
  trial(fmt::format("{}x{} pixels", drawn.width, drawn.height),
        [&] { subtract(ocl::open_session(), drawn); });
}

TEST_CASE("every failure is thrown, and leaves nothing behind") {
  require_every_failure_thrown([] { subtract(ocl::open_session()); });
}

PICTURE_OF_PASS {
  const ocl::Session session = ocl::open_session();
  const img::Image8 a = scene(Scene::balloons, 3);
  img::Image8 b = a;
  std::copy(a.samples.begin() + 6, a.samples.end(), b.samples.begin());
  img::Image8 result = a;
  result.samples =
      exercise::difference(session.context.get(), session.device, a.samples, b.samples);
  require_equal(result.samples.size(), a.samples.size(), "The size of the result");
  show("before", a);
  show("its difference from a copy that is moved by two pixels", result);
}
