// Everything that an exercise's tests need, whatever the API.
#pragma once

#include <fmt/core.h>

#include <harness/catch.hpp>
#include <harness/compare.hpp>
#include <harness/host_image.hpp>
#include <harness/inputs.hpp>
#include <harness/references.hpp>
#include <harness/trial.hpp>
