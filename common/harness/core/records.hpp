// Tells the runner what happens, including the last moments of a process that dies.
#pragma once

#include <img/image.hpp>
#include <string>
#include <string_view>
#include <sys/protocol.hpp>

namespace harness::detail {

// Starts recording if the runner has asked for it.
void open_records();

void record(sys::protocol::Kind kind, std::string_view text = {});
void record_picture(const std::string& name, const img::Image8& picture);

// Restarts the time limit, and takes the crash signals back from Catch2 and from drivers.
void arm_signal_handlers();

}  // namespace harness::detail
