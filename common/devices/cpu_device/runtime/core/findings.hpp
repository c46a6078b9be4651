// Where checks send what they find.
#pragma once

#include <cpu_device/checks.hpp>
#include <cpu_device/inspect.hpp>
#include <string>
#include <sys/stack.hpp>

namespace cpu_device::detail {

bool is_unchecked();
bool is_allowed(Check check);

// True once for each check and instruction, unless the check is allowed. A kernel makes the same
// mistake a million times, so ask this before putting a message together.
bool is_first_occurrence(Check check, const void* instruction);

// Keeps one finding for each title and line. Outside tests it is printed at once.
void report(Check check, const std::string& place, const std::string& title,
            const std::string& detail);
inline void report(Check check, const sys::Stack& where, const std::string& title,
                   const std::string& detail) {
  report(check, where.user_line(), title, detail);
}

// Reports at the call that is being served, with the function's name before the title.
void report_call(Check check, const std::string& title, const std::string& detail);

// `kind` is "stream", "event", "texture" or "array".
[[noreturn]] void refuse_dead_handle(const char* kind);

// Forgets all findings, and stops printing new ones.
void start_collecting_findings();
bool findings_are_printed();

// For what the device cannot do at all: explains, and ends the program.
[[noreturn]] void refuse_program(const std::string& reason,
                                 const std::string& place = sys::Stack::here().user_line());

}  // namespace cpu_device::detail
