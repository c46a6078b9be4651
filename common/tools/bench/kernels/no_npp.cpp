// For a build without NPP.
#include "npp.hpp"

namespace bench::npp {

bool is_installed() { return false; }

Contenders swap(const Samples&, const Samples&, int) { return {}; }
Contenders to_planar(const Samples&, const Samples&) { return {}; }
Contenders to_interleaved(const Samples&, const Samples&) { return {}; }
Contenders transpose(const Samples&, const Samples&) { return {}; }
Contenders histogram(const Bytes&, unsigned*) { return {}; }
Contenders statistics(const Samples&) { return {}; }
Contenders gaussian(const Samples&, const Samples&, int) { return {}; }
Contenders median(const Samples&, const Samples&, int) { return {}; }
Contenders erode(const Samples&, const Samples&, int) { return {}; }
Contenders resize(const Samples&, const Samples&, const std::string&) { return {}; }
Contenders warp(const Samples&, const Samples&, const double (&)[3][3]) { return {}; }
Contenders label(const Bytes&) { return {}; }
Contenders distance(const Bytes&, const Floats&) { return {}; }

}  // namespace bench::npp
