// NPP's ways of doing each piece of work. They are compiled only where WORKBOOK_HAS_NPP is defined.
#pragma once

#include "race.hpp"

namespace bench::npp {

#ifdef WORKBOOK_HAS_NPP
constexpr bool is_installed = true;
#else
constexpr bool is_installed = false;
#endif

Contenders swap(const Bytes& from, const Bytes& to);
Contenders to_planar(const Bytes& from, const Bytes& to);
Contenders to_interleaved(const Bytes& from, const Bytes& to);
Contenders transpose(const Floats& from, const Floats& to);
Contenders gaussian(const Floats& from, const Floats& to);
Contenders histogram(const Bytes& image, const Counts& counts);

}  // namespace bench::npp
