#include "callbacks.hpp"

#include <cufftXt.h>

#include "execute/kernel_task.hpp"
#include "execute/submit.hpp"

namespace cpu_device::detail {
namespace {

constexpr unsigned callback_threads = 256;

// Refuses a callback whose elements are not those of its side.
Callback& callback_of_type(Plan& plan, cufftXtCallbackType type) {
  constexpr cudaDataType elements[] = {CUDA_C_32F, CUDA_C_64F, CUDA_R_32F, CUDA_R_64F};
  const bool loads = type < CUFFT_CB_ST_COMPLEX;
  const FftSide& side = loads ? plan.request->input : plan.request->output;
  if (type < 0 || type >= CUFFT_CB_UNDEFINED || elements[type % 4] != side.type) {
    throw FftRefusal{CUFFT_INVALID_TYPE, "the callback's type is not that of the plan's elements"};
  }
  return loads ? plan.load : plan.store;
}

}  // namespace

CallbackBuffer::CallbackBuffer(const Callback& callback, const Transform& transform,
                               const FftSide& side)
    : callback_(callback),
      original_(transform, side),
      offsets_(allocate(Space::device, original_.elements() * sizeof(std::size_t))) {
  auto* offset = static_cast<std::size_t*>(pointer_to(offsets_.base));
  original_.for_each_element([&](std::uintptr_t address, std::size_t) {
    *offset++ = (address - original_.start) / element_bytes(side.type);
  });
  mark_written(offsets_, offsets_.base, offsets_.bytes);
  Transform basic =
      basic_request(transform.n, {transform.input.type, transform.output.type}, transform.batch);
  FftSide& copy = &side == &transform.input ? basic.input : basic.output;
  copy.pointer =
      pointer_to(allocate(Space::device, original_.elements() * element_bytes(side.type)).base);
  packed_.emplace(basic, copy);
}

CallbackBuffer::~CallbackBuffer() {
  release(offsets_);
  release(*packed_->allocation);
}

void CallbackBuffer::call(Stream& stream) const {
  const std::size_t count = original_.elements();
  const CallbackArguments arguments{callback_.function,
                                    pointer_to(original_.start),
                                    callback_.info,
                                    static_cast<std::size_t*>(pointer_to(offsets_.base)),
                                    pointer_to(packed_->start),
                                    count};
  const auto* const bytes = reinterpret_cast<const std::byte*>(&arguments);
  const auto blocks = static_cast<unsigned>((count + callback_threads - 1) / callback_threads);
  Work work = run_kernel({&kernel_at(callback_.kernel),
                          blocks,
                          callback_threads,
                          0,
                          {bytes, bytes + sizeof arguments}});
  work.name = std::string("the callback of ") + current_call().function;
  submit(stream, std::move(work));
}

cufftResult set_callback(cufftHandle plan, void** function, cufftXtCallbackType type, void** info,
                         const void* const* kernels) {
  return serve_fft("cufftXtSetCallback", [&] {
    Callback& callback = callback_of_type(find_made_plan(plan), type);
    require_argument(function, "the address of the callback's pointer");
    require_argument(*function, "the callback");
    callback = {kernels[type], *function, info != nullptr ? *info : nullptr};
  });
}

}  // namespace cpu_device::detail

cufftResult cufftXtClearCallback(cufftHandle plan, cufftXtCallbackType type) {
  using namespace cpu_device::detail;
  return serve_fft(__func__, [&] { callback_of_type(find_made_plan(plan), type) = {}; });
}
