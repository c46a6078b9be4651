// The functions in which stream 0, named or implied, can be the calling thread's default stream. A
// file that is compiled with CUDA_API_PER_THREAD_DEFAULT_STREAM links to their twins, NAME_ptsz.
#pragma once

// clang-format off
#define CPU_DEVICE_STREAM_FUNCTIONS(X) \
  X(cudaLaunchKernel) X(cudaLaunchCooperativeKernel) X(cudaLaunchKernelExC) \
  X(cudaMemPrefetchAsync) X(cudaStreamAttachMemAsync) X(cudaMallocAsync) \
  X(cudaMallocFromPoolAsync) X(cudaFreeAsync) X(cudaMemcpy) X(cudaMemcpy2D) X(cudaMemcpy3D) \
  X(cudaMemset) X(cudaMemset2D) X(cudaMemset3D) X(cudaMemcpyAsync) X(cudaMemcpy2DAsync) \
  X(cudaMemcpy3DAsync) X(cudaMemsetAsync) X(cudaMemset2DAsync) X(cudaMemset3DAsync) \
  X(cudaMemcpyPeer) X(cudaMemcpyPeerAsync) X(cudaMemcpyToSymbol) X(cudaMemcpyFromSymbol) \
  X(cudaMemcpyToSymbolAsync) X(cudaMemcpyFromSymbolAsync) X(cudaStreamGetFlags) \
  X(cudaStreamGetPriority) X(cudaStreamGetId) X(cudaStreamGetDevice) X(cudaStreamSetAttribute) \
  X(cudaStreamGetAttribute) X(cudaStreamSynchronize) X(cudaStreamQuery) X(cudaStreamWaitEvent) \
  X(cudaLaunchHostFunc) X(cudaStreamAddCallback) X(cudaEventRecord) X(cudaEventRecordWithFlags) \
  X(cudaMemcpy2DToArray) X(cudaMemcpy2DFromArray) X(cudaMemcpyToArray) X(cudaMemcpyFromArray) \
  X(cudaMemcpy2DArrayToArray) X(cudaMemcpy2DToArrayAsync) X(cudaMemcpy2DFromArrayAsync) \
  X(cudaMemcpyToArrayAsync) X(cudaMemcpyFromArrayAsync) X(cudaStreamBeginCapture) \
  X(cudaStreamEndCapture) X(cudaStreamIsCapturing) X(cudaStreamGetCaptureInfo) \
  X(cudaStreamUpdateCaptureDependencies) X(cudaGraphUpload) X(cudaGraphLaunch)
// clang-format on
