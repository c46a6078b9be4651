// cuFFT's handles, and what each entry point does around its own work.
#pragma once

#include <optional>

#include "entry/serve.hpp"
#include "request.hpp"
#include "state/arena.hpp"

namespace cpu_device::detail {

struct Callback {
  const void* kernel = nullptr;  // that calls it for every element; null if there is no callback
  void* function = nullptr;
  void* info = nullptr;
};

struct Plan {
  std::optional<Request> request;  // once it is made
  cufftHandle handle = 0;
  sys::Stack made_at;
  std::array<std::optional<sys::Stack>, 2> embeds_set_at;  // the input's and the output's
  bool allocates = true;
  Allocation* own_work_area = nullptr;
  void* work_area = nullptr;
  cudaStream_t stream = nullptr;
  Callback load;
  Callback store;
};

cufftResult serve_fft(const char* function, Action work);

inline void require_argument(const void* pointer, const char* name) {
  if (pointer == nullptr) throw FftRefusal{CUFFT_INVALID_VALUE, std::string(name) + " is null"};
}

cufftHandle create_plan();
void make_plan(Plan& plan, Request request);
void set_work_area(Plan& plan, void* work_area);
void destroy_plan(cufftHandle handle);

// They refuse a handle that is not alive, or not made.
Plan& find_plan(cufftHandle handle);
Plan& find_made_plan(cufftHandle handle);

}  // namespace cpu_device::detail
