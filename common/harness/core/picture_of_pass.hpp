// What exercise-host does after the last test case, when the runner wants a picture.
#pragma once

#include <functional>
#include <string>

namespace harness::detail {

// Runs the tests' PICTURE_OF_PASS, if they have one, and records its figures. Returns false if the
// answer has failed on the scene, which is recorded like any other failure.
bool make_picture_of_pass();

// A trial outside any test case. Returns whether it has passed. It is defined in trial.cpp.
bool trial_after_cases(const std::string& title, const std::function<void()>& body);

}  // namespace harness::detail
