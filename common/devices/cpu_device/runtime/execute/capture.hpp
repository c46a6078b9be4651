// Stream capture: work that is issued to a stream goes into a graph, and does not run.
//
// A call that a capture does not allow is refused, and spoils the capture.
#pragma once

#include "execute/graph.hpp"
#include "state/events.hpp"

namespace cpu_device::detail {

// Runs the node's work in the stream, or adds the node to the graph that is being captured.
void enqueue(cudaStream_t stream, Node node);
void record_in(cudaStream_t stream, cudaEvent_t event);
void wait_in(cudaStream_t stream, cudaEvent_t event);

bool is_capturing(cudaStream_t stream);
bool is_captured(const Event& event);

// For calls that cannot be captured.
Stream& uncaptured_stream(cudaStream_t handle);
Event& uncaptured_event(cudaEvent_t handle);
void refuse_if_any_capture();
void refuse_if_unsafe_in_capture();  // as the modes of the capture and of this thread say

void begin_capture(cudaStream_t stream, cudaStreamCaptureMode mode);
cudaGraph_t end_capture(cudaStream_t stream);
cudaStreamCaptureMode& capture_mode_of_thread();

struct CaptureInfo {
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  unsigned long long id = 0;
  cudaGraph_t graph = nullptr;
  std::vector<cudaGraphNode_t>* dependencies = nullptr;  // of the stream's next node
};
CaptureInfo capture_info(cudaStream_t stream);

// For a stream that is destroyed, and for a fresh start.
void leave_capture(const Stream& stream);
void abandon_captures();

}  // namespace cpu_device::detail
