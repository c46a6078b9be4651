// CUB's ways of counting and reducing. There are none on the CPU device.
#pragma once

#include "race.hpp"

namespace bench::cub_peer {

Contenders histogram(const Bytes& image, unsigned* counts);

// None if the rows have padding.
Contenders statistics(const Samples& image);

}  // namespace bench::cub_peer
