// Exchanging rows and columns on the device, at the speed of a copy. It does not wait.
#pragma once

#include <dmem/detail/planes_of.hpp>

namespace dmem {
namespace detail {

void transpose(const Planes& from, const Planes& to, StreamRef stream);

}  // namespace detail

// to(y, x, c) = from(x, y, c). An image is a D_mem or a D_data.
template <template <typename> class From, template <typename> class To, typename T>
void transpose(const From<T>& from, const To<T>& to, cudaStream_t stream = nullptr) {
  detail::transpose(detail::planes_of(from), detail::planes_of(to), stream);
}

}  // namespace dmem
