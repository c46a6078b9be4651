// cuFFT's plans for any sample type, and callbacks that are pointers to device functions. Callbacks
// that are linked at run time, and plans for several GPUs, need a GPU.
#pragma once
#define _CUFFTXT_H_

#include "cufft.h"

enum cufftXtCallbackType_t : int {
  CUFFT_CB_LD_COMPLEX,
  CUFFT_CB_LD_COMPLEX_DOUBLE,
  CUFFT_CB_LD_REAL,
  CUFFT_CB_LD_REAL_DOUBLE,
  CUFFT_CB_ST_COMPLEX,
  CUFFT_CB_ST_COMPLEX_DOUBLE,
  CUFFT_CB_ST_REAL,
  CUFFT_CB_ST_REAL_DOUBLE,
  CUFFT_CB_UNDEFINED,
};
using cufftXtCallbackType = cufftXtCallbackType_t;

namespace cpu_device::detail {

template <typename T>
using LoadCallback = T (*)(void* data, size_t offset, void* info, void* shared);
template <typename T>
using StoreCallback = void (*)(void* data, size_t offset, T element, void* info, void* shared);

struct CallbackArguments {
  void *function, *data, *info;
  const size_t* offsets;
  void* packed;
  size_t count;
};

// `kernels` has the kernel that calls each type of callback.
cufftResult set_callback(cufftHandle plan, void** function, cufftXtCallbackType type, void** info,
                         const void* const* kernels);

#ifdef __CUDACC__
template <typename T, bool Loads>
__global__ void cufft_callback(CallbackArguments with) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= with.count) return;
  T& element = static_cast<T*>(with.packed)[i];
  if constexpr (Loads) {
    element = LoadCallback<T>(with.function)(with.data, with.offsets[i], with.info, nullptr);
  } else {
    (StoreCallback<T>(with.function))(with.data, with.offsets[i], element, with.info, nullptr);
  }
}
#endif

}  // namespace cpu_device::detail

using cufftCallbackLoadC = cpu_device::detail::LoadCallback<cufftComplex>;
using cufftCallbackLoadZ = cpu_device::detail::LoadCallback<cufftDoubleComplex>;
using cufftCallbackLoadR = cpu_device::detail::LoadCallback<cufftReal>;
using cufftCallbackLoadD = cpu_device::detail::LoadCallback<cufftDoubleReal>;
using cufftCallbackStoreC = cpu_device::detail::StoreCallback<cufftComplex>;
using cufftCallbackStoreZ = cpu_device::detail::StoreCallback<cufftDoubleComplex>;
using cufftCallbackStoreR = cpu_device::detail::StoreCallback<cufftReal>;
using cufftCallbackStoreD = cpu_device::detail::StoreCallback<cufftDoubleReal>;

#ifdef __CUDACC__
// A template, so that only the files that call it compile its kernels.
template <bool Loads = true>
cufftResult cufftXtSetCallback(cufftHandle plan, void** function, cufftXtCallbackType type,
                               void** info) {
  using cpu_device::detail::cufft_callback;
  const void* const kernels[] = {(void*)cufft_callback<cufftComplex, Loads>,
                                 (void*)cufft_callback<cufftDoubleComplex, Loads>,
                                 (void*)cufft_callback<cufftReal, Loads>,
                                 (void*)cufft_callback<cufftDoubleReal, Loads>,
                                 (void*)cufft_callback<cufftComplex, !Loads>,
                                 (void*)cufft_callback<cufftDoubleComplex, !Loads>,
                                 (void*)cufft_callback<cufftReal, !Loads>,
                                 (void*)cufft_callback<cufftDoubleReal, !Loads>};
  return cpu_device::detail::set_callback(plan, function, type, info, kernels);
}
#endif

extern "C" {

cufftResult cufftXtMakePlanMany(cufftHandle plan, int rank, long long* n, long long* inembed,
                                long long istride, long long idist, cudaDataType input_type,
                                long long* onembed, long long ostride, long long odist,
                                cudaDataType output_type, long long batch, size_t* work_bytes,
                                cudaDataType execution_type);
cufftResult cufftXtGetSizeMany(cufftHandle plan, int rank, long long* n, long long* inembed,
                               long long istride, long long idist, cudaDataType input_type,
                               long long* onembed, long long ostride, long long odist,
                               cudaDataType output_type, long long batch, size_t* work_bytes,
                               cudaDataType execution_type);
cufftResult cufftXtExec(cufftHandle plan, void* in, void* out, int direction);
cufftResult cufftXtClearCallback(cufftHandle plan, cufftXtCallbackType type);

}  // extern "C"
