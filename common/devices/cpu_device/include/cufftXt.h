// cuFFT's plans for any sample type. Callbacks and plans for several GPUs need a GPU.
#pragma once
#define _CUFFTXT_H_

#include "cufft.h"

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

}  // extern "C"
