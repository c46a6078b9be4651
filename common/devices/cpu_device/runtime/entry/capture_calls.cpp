// Capturing a stream's work into a graph.
#include <utility>

#include "entry/serve.hpp"
#include "execute/capture.hpp"

using namespace cpu_device::detail;

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  return serve(__func__, [&] { begin_capture(stream, mode); });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* pGraph) {
  return serve(__func__, [&] {
    result_at(pGraph) = nullptr;
    *pGraph = end_capture(stream);
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* pCaptureStatus) {
  return serve(__func__, [&] { result_at(pCaptureStatus) = capture_info(stream).status; });
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status,
                                     unsigned long long* id, cudaGraph_t* graph,
                                     const cudaGraphNode_t** dependencies,
                                     const cudaGraphEdgeData** edgeData, size_t* numDependencies) {
  return serve(__func__, [&] {
    thread_local std::vector<cudaGraphEdgeData> ordinary_edges;
    const CaptureInfo info = capture_info(stream);
    result_at(status) = info.status;
    if (info.status != cudaStreamCaptureStatusActive) return;
    ordinary_edges.resize(info.dependencies->size());
    if (id != nullptr) *id = info.id;
    if (graph != nullptr) *graph = info.graph;
    if (dependencies != nullptr) *dependencies = info.dependencies->data();
    if (edgeData != nullptr) *edgeData = ordinary_edges.data();
    if (numDependencies != nullptr) *numDependencies = info.dependencies->size();
  });
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t* dependencies,
                                                const cudaGraphEdgeData* /*edgeData*/,
                                                size_t numDependencies, unsigned flags) {
  return serve(__func__, [&] {
    auto* const latest = is_capturing(stream) ? capture_info(stream).dependencies : nullptr;
    if (latest == nullptr) throw Refusal{cudaErrorIllegalState, "the stream is not being captured"};
    require_valid(flags <= cudaStreamSetCaptureDependencies &&
                      (dependencies != nullptr || numDependencies == 0),
                  "the flags are wrong, or the list is null");
    const std::vector<cudaGraphNode_t> given(dependencies, dependencies + numDependencies);
    auto& last = *latest;
    if (flags == cudaStreamSetCaptureDependencies) last.clear();
    for (cudaGraphNode_t node : given) {
      if (std::count(last.begin(), last.end(), node) == 0) last.push_back(node);
    }
  });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
  return serve(__func__, [&] { std::swap(result_at(mode), capture_mode_of_thread()); });
}
