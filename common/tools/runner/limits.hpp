// The time and memory that an answer may take, and the reason when its tests end early.
#pragma once

#include <sys/process.hpp>

#include "basics.hpp"

namespace runner {

constexpr int memory_limit_gib = 4;

// The processor time that one trial may take. Throws if the environment asks for nonsense.
int time_limit_seconds();

// The harness limits processor time. This catches an answer that waits for ever instead.
int wall_limit_seconds();

// Whether it took far more than any right answer, or a compiler at work on one. A small machine
// stops such a program before our own limit does, and that is still the answer's failure.
bool ran_away_with_memory(const sys::Outcome& outcome);

// Why exercise-host ended before its tests were over: a limit, a crash, or a call of exit().
std::string explain_early_end(const sys::Outcome& outcome, Api api);

}  // namespace runner
