// What the terminal, if there is one, can show.
#pragma once

namespace sys {

// Whether `fd` is a terminal that understands escape sequences.
bool takes_escapes(int fd);

// Whether standard output does, and NO_COLOR does not forbid colour.
bool takes_colour();

}  // namespace sys
