// Everything that an exercise's tests need, whatever the API.
#pragma once

#include <fmt/core.h>

#include <harness/catch.hpp>
#include <harness/compare.hpp>
#include <harness/host_image.hpp>
#include <harness/inputs.hpp>
#include <harness/references.hpp>
#include <harness/trial.hpp>

namespace harness::detail {

// Catch2 ends a case with an exception once it has counted a failure. If anyone else throws that
// type, the case ends early with nothing counted. So here every exception is a failure.
inline void run_to_end(void (*test_case)()) {
  try {
    test_case();
  } catch (const std::exception& error) {
    FAIL("An exception ended the test: " << error.what());
  } catch (...) {
    FAIL("The test case did not reach its end.");
  }
}

}  // namespace harness::detail

#define HARNESS_TEST_CASE(body, ...)                                            \
  static void body();                                                           \
  INTERNAL_CATCH_TESTCASE(__VA_ARGS__) { ::harness::detail::run_to_end(body); } \
  static void body()
#undef TEST_CASE
#define TEST_CASE(...) HARNESS_TEST_CASE(INTERNAL_CATCH_UNIQUE_NAME(harness_case_), __VA_ARGS__)
