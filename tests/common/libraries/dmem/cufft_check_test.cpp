#include <dmem/cufft_check.hpp>
#include <harness/catch.hpp>
#include <set>
#include <string>

#define CHECK_NAMED(code) CHECK(dmem::cufft_error_name(code) == std::string(#code))

TEST_CASE("cuFFT's results have the names of the header") {
  CHECK_NAMED(CUFFT_SUCCESS);
  CHECK_NAMED(CUFFT_INVALID_PLAN);
  CHECK_NAMED(CUFFT_INVALID_SIZE);
  CHECK_NAMED(CUFFT_INVALID_DEVICE);
  CHECK_NAMED(CUFFT_NO_WORKSPACE);
  CHECK_NAMED(CUFFT_NOT_SUPPORTED);
}

TEST_CASE("the results of other toolkits have names too") {
  const auto name_of = [](int code) -> std::string {
    return dmem::cufft_error_name(static_cast<cufftResult>(code));
  };
  CHECK(name_of(15) == "CUFFT_LICENSE_ERROR");
  CHECK(name_of(20) == "CUFFT_NVSHMEM_FAILURE");
  CHECK(name_of(21) == "an unknown cufftResult");
  std::set<std::string> names;
  for (int code = 0; code <= 21; ++code) names.insert(name_of(code));
  CHECK(names.size() == 22);
}

TEST_CASE("CUFFT_CHECK makes its call once, and says what failed, why and where") {
  int calls = 0;
  const auto give = [&](cufftResult result) {
    ++calls;
    return result;
  };
  CUFFT_CHECK(give(CUFFT_SUCCESS));
  const int line = __LINE__ + 2;
  try {
    CUFFT_CHECK(give(CUFFT_NO_WORKSPACE));
    FAIL("it did not throw");
  } catch (const dmem::CufftError& error) {
    CHECK(error.code() == CUFFT_NO_WORKSPACE);
    CHECK(error.what() == __FILE__ ":" + std::to_string(line) +
                              ": give(CUFFT_NO_WORKSPACE) failed with CUFFT_NO_WORKSPACE (code 13: "
                              "the plan has no work area)");
  }
  CHECK(calls == 2);
}
