#include "deferred.hpp"

#include <harness/trial.hpp>
#include <harness/wrong_sample.hpp>
#include <utility>

namespace {
std::string deferred;
}

void harness::fail_at_end(const std::string& message) { deferred += message; }

void harness::mark_wrong_sample(const WrongSample& /*sample*/) {}  // there is no device to tell

std::string take_deferred() { return std::exchange(deferred, ""); }
