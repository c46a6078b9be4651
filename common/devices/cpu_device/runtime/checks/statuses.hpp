// Calls that failed, and whose status the program never looks at.
#pragma once

#include <cpu_device/watched_calls.hpp>

#include "core/call.hpp"

namespace cpu_device::detail {

// The call is about to return its error. Code without the compiler's hooks is taken to read it.
void note_refusal(const Trial::RefusedCall& refused);
void note_status_use(int status, StatusUse use);

// This thread has called cudaGetLastError or cudaPeekAtLastError.
void note_last_error_read();

// The latest refusal of this function needs no check after all.
void excuse_latest(std::string_view function);

void report_unread_statuses();
void forget_unread_statuses();

}  // namespace cpu_device::detail
