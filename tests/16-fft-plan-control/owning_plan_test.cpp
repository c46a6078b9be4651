#include <forward_plan.hpp>
#include <utility>

#include "support.hpp"

using namespace harness;
using exercise::ForwardPlan;

namespace {

void require_owns(const ForwardPlan& plan, const std::vector<int>& n, int batch = 1) {
  const std::optional<cufftHandle> handle = plan.handle();
  if (!handle) fail("The object holds no handle, and should.");
  support::require_plan_of(*handle, n, batch);
  require_equal(plan.work_bytes(), support::work_bytes_of(*handle), "work_bytes()",
                "It is what cufftMakePlan* stores, and it moves with the handle.");
}

void require_empty(const ForwardPlan& source) {
  require(!source.handle(),
          "The object that was moved from still has its handle. Moving a std::optional does not "
          "empty it.");
}

}  // namespace

TEST_CASE("rows, an image and a volume") {
  trial("5 rows of 18", [] {
    require_owns(ForwardPlan::for_rows(18, 5), {18}, 5);
    require_call("cufftMakePlan1d", "Make the plan on the handle that you created.");
  });
  trial("a long row", [] {
    require_owns(ForwardPlan::for_rows(support::hungry_size, 1), {support::hungry_size});
  });
  trial("a 13x22 image", [] {
    require_owns(ForwardPlan::for_image(13, 22), {22, 13});
    require_call("cufftMakePlan2d", "Make the plan on the handle that you created.");
  });
  trial("a 9x6x5 volume", [] {
    require_owns(ForwardPlan::for_volume(9, 6, 5), {5, 6, 9});
    require_call("cufftMakePlan3d", "Make the plan on the handle that you created.");
  });
  const Size size = drawn_size();
  trial(fmt::format("each of them {} wide and {} high", size.width, size.height), [&] {
    const int depth = random_int(2, 4);
    require_owns(ForwardPlan::for_rows(size.width, size.height), {size.width}, size.height);
    require_owns(ForwardPlan::for_image(size.width, size.height), {size.height, size.width});
    require_owns(ForwardPlan::for_volume(size.width, size.height, depth),
                 {depth, size.height, size.width});
  });
}

// NOLINTBEGIN(bugprone-use-after-move,clang-analyzer-cplusplus.Move): what is left is under test
TEST_CASE("moves") {
  trial("construction", [] {
    ForwardPlan source = ForwardPlan::for_rows(18, 5);
    const ForwardPlan target(std::move(source));
    require_empty(source);
    require_owns(target, {18}, 5);
  });
  trial("assignment", [] {
    ForwardPlan source = ForwardPlan::for_rows(18, 5);
    ForwardPlan target = ForwardPlan::for_rows(8, 2);
    target = std::move(source);
    require_empty(source);
    require_call("cufftDestroy", "The target's old plan must go.");
    require_owns(target, {18}, 5);
  });
  trial("assignment to itself", [] {
    ForwardPlan plan = ForwardPlan::for_rows(18, 5);
    ForwardPlan& same = plan;
    plan = std::move(same);
    require_owns(plan, {18}, 5);
  });
}
// NOLINTEND(bugprone-use-after-move,clang-analyzer-cplusplus.Move)

TEST_CASE("a failure leaves nothing behind") {
  trial("a width of 0", [] {
    const char* complaint = "cuFFT refuses this size, and nothing was thrown.";
    require_throws([] { ForwardPlan::for_rows(0, 5); }, complaint);
    require_throws([] { ForwardPlan::for_image(0, 5); }, complaint);
    require_throws([] { ForwardPlan::for_volume(0, 5, 3); }, complaint);
  });
#ifdef WORKBOOK_CPU_DEVICE
  trial("when cufftCreate fails", [] {
    cpu_device::fail_call("cufftCreate", 1, CUFFT_ALLOC_FAILED);
    const std::string what =
        require_throws([] { ForwardPlan::for_rows(18, 5); }, "Nothing was thrown.");
    require(cpu_device::calls("cufftMakePlan1d") == 0,
            "Planning went on with no handle, and ended with: " + what);
  });
#endif
}
