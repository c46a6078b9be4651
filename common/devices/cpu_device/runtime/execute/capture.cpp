#include "execute/capture.hpp"

#include <fmt/core.h>
#include <pthread.h>

#include <list>
#include <set>

#include "execute/host_functions.hpp"
#include "state/arena.hpp"
#include "state/plans.hpp"

namespace cpu_device::detail {
namespace {

using NodeList = std::vector<cudaGraphNode_t>;

struct Capture {
  unsigned long long id;
  cudaGraph_t graph;
  const Stream* origin;
  cudaStreamCaptureMode mode;
  pthread_t thread;
  sys::Stack began_at;
  std::map<const Stream*, NodeList> streams;  // each with the dependencies of its next node
  std::string spoiled_by{};
};

auto& captures = *new std::list<Capture>;

[[noreturn]] void spoil(Capture& capture, cudaError_t error, const std::string& reason) {
  if (capture.spoiled_by.empty()) {
    capture.spoiled_by = current_call().function + line_suffix(current_call().stack);
  }
  throw Refusal{error, fmt::format("a stream is being captured{}, and {}",
                                   line_suffix(capture.began_at), reason)};
}

void require_unspoiled(const Capture& capture) {
  if (capture.spoiled_by.empty()) return;
  throw Refusal{cudaErrorStreamCaptureInvalidated,
                "the capture has already failed, at " + capture.spoiled_by};
}

// A capture that the legacy stream would have to wait for.
Capture* capture_blocking(const Stream& stream) {
  for (Capture& capture : captures) {
    for (const auto& [member, nodes] : capture.streams) {
      if (stream.number == 0 && (member->flags & cudaStreamNonBlocking) == 0) return &capture;
    }
  }
  return nullptr;
}

Capture* membership_of(const Stream& stream) {
  for (Capture& capture : captures) {
    if (capture.streams.count(&stream) != 0) return &capture;
  }
  return nullptr;
}

// For a stream that is about to be used. Null if it is not being captured.
Capture* capture_of(const Stream& stream) {
  if (Capture* const other = capture_blocking(stream)) {
    spoil(*other, cudaErrorStreamCaptureImplicit,
          "this uses the default stream, which would wait for it");
  }
  Capture* const capture = membership_of(stream);
  if (capture != nullptr) require_unspoiled(*capture);
  return capture;
}

Capture* capture_of(const Event& event) {
  for (Capture& capture : captures) {
    if (capture.id == event.capture) return &capture;
  }
  require_valid(event.capture == 0, "the event was last recorded in a capture that has ended");
  return nullptr;
}

bool is_joined(Capture& capture) {
  const Graph& graph = find_graph(capture.graph);
  NodeList unvisited = capture.streams[capture.origin];
  std::set<cudaGraphNode_t> before_end;
  while (!unvisited.empty()) {
    const auto node = graph.find(unvisited.back());
    unvisited.pop_back();
    if (node == graph.end() || !before_end.insert(node->first).second) continue;
    unvisited.insert(unvisited.end(), node->second.dependencies.begin(),
                     node->second.dependencies.end());
  }
  for (const auto& [stream, nodes] : capture.streams) {
    for (cudaGraphNode_t node : nodes) {
      if (before_end.count(node) == 0) return false;
    }
  }
  return true;
}

}  // namespace

void enqueue(cudaStream_t stream, Node node) {
  Stream& found = find_stream(stream);
  Capture* const capture = capture_of(found);
  if (capture == nullptr) return issue(found, std::move(node.run));
  NodeList& last = capture->streams[&found];
  last = {add_node(find_graph(capture->graph), std::move(node), last)};
}

void record_in(cudaStream_t stream, cudaEvent_t event) {
  Event& recorded = find_event(event);
  Stream& found = find_stream(stream);
  Capture* const capture = capture_of(found);
  if (capture == nullptr) return issue(found, event_node(cudaGraphNodeTypeEventRecord, event).run);
  recorded.capture = capture->id;
  recorded.nodes = capture->streams[&found];
}

void wait_in(cudaStream_t stream, cudaEvent_t event) {
  Event& awaited = find_event(event);
  Stream& found = find_stream(stream);
  Capture* const mine = capture_of(found);
  Capture* const theirs = capture_of(awaited);
  if (theirs == nullptr) {
    if (mine == nullptr) return issue(found, event_node(cudaGraphNodeTypeWaitEvent, event).run);
    if (!awaited.moment) return;
    spoil(*mine, cudaErrorStreamCaptureIsolation, "the event was recorded outside the capture");
  }
  require_unspoiled(*theirs);
  if (found.number == 0)
    spoil(*theirs, cudaErrorStreamCaptureImplicit, "the default stream cannot join it");
  if (mine != nullptr && mine != theirs) {
    theirs->spoiled_by = current_call().function + line_suffix(current_call().stack);
    spoil(*mine, cudaErrorStreamCaptureMerge, "the event belongs to another capture");
  }
  NodeList& last = theirs->streams[&found];
  for (cudaGraphNode_t node : awaited.nodes) {
    if (std::count(last.begin(), last.end(), node) == 0) last.push_back(node);
  }
}

bool is_capturing(cudaStream_t stream) { return capture_of(find_stream(stream)) != nullptr; }

bool is_captured(const Event& event) { return capture_of(event) != nullptr; }

Stream& uncaptured_stream(cudaStream_t handle) {
  Stream& stream = find_stream(handle);
  Capture* const capture = capture_of(stream);
  if (capture == nullptr) return stream;
  spoil(*capture, cudaErrorStreamCaptureUnsupported, "this call cannot be part of a graph");
}

Event& uncaptured_event(cudaEvent_t handle) {
  Event& event = find_event(handle);
  Capture* const capture = capture_of(event);
  if (capture == nullptr) return event;
  spoil(*capture, cudaErrorCapturedEvent, "the event stands for work that has not been launched");
}

void refuse_if_any_capture() {
  if (captures.empty()) return;
  spoil(captures.front(), cudaErrorStreamCaptureUnsupported, "its work cannot be waited for");
}

void refuse_if_unsafe_in_capture() {
  const cudaStreamCaptureMode mine = capture_mode_of_thread();
  for (Capture& capture : captures) {
    if (mine == cudaStreamCaptureModeRelaxed || capture.mode == cudaStreamCaptureModeRelaxed)
      continue;
    const bool is_global = mine == cudaStreamCaptureModeGlobal && capture.mode == mine;
    if (!is_global && pthread_equal(capture.thread, pthread_self()) == 0) continue;
    spoil(capture, cudaErrorStreamCaptureUnsupported, "this call cannot be part of a graph");
  }
}

void begin_capture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  static unsigned long long last_id = 0;
  require_valid(mode >= 0 && mode <= cudaStreamCaptureModeRelaxed, "there is no such mode");
  const Stream& found = find_stream(stream);
  if (found.number == 0) {
    throw Refusal{cudaErrorStreamCaptureUnsupported,
                  "the default stream cannot be captured; create a stream"};
  }
  if (membership_of(found) != nullptr)
    throw Refusal{cudaErrorIllegalState, "the stream is already being captured"};
  captures.push_back({++last_id,
                      create_graph({}),
                      &found,
                      mode,
                      pthread_self(),
                      current_call().stack,
                      {{&found, {}}}});
}

cudaGraph_t end_capture(cudaStream_t stream) {
  const Stream& found = find_stream(stream);
  Capture* const active = membership_of(found);
  if (active == nullptr) throw Refusal{cudaErrorIllegalState, "the stream is not being captured"};
  if (active->origin != &found)
    spoil(*active, cudaErrorStreamCaptureUnmatched, "it began in another stream");
  Capture capture = *active;
  captures.remove_if([&](const Capture& other) { return other.id == capture.id; });
  try {
    if (capture.mode != cudaStreamCaptureModeRelaxed &&
        pthread_equal(capture.thread, pthread_self()) == 0) {
      throw Refusal{cudaErrorStreamCaptureWrongThread, "another thread began the capture"};
    }
    require_unspoiled(capture);
    if (is_joined(capture)) return capture.graph;
    throw Refusal{cudaErrorStreamCaptureUnjoined,
                  "another stream has work that this one does not wait for; join it with an event"};
  } catch (const Refusal&) {
    all_graphs().erase(capture.graph);
    live_graphs().erase(capture.graph);
    throw;
  }
}

cudaStreamCaptureMode& capture_mode_of_thread() {
  thread_local cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal;
  return mode;
}

CaptureInfo capture_info(cudaStream_t stream) {
  const Stream& found = find_stream(stream);
  if (capture_blocking(found) != nullptr) {
    throw Refusal{cudaErrorStreamCaptureImplicit,
                  "a stream that the default one waits for is being captured"};
  }
  Capture* const capture = membership_of(found);
  if (capture == nullptr) return {};
  if (!capture->spoiled_by.empty()) return {cudaStreamCaptureStatusInvalidated};
  return {cudaStreamCaptureStatusActive, capture->id, capture->graph, &capture->streams[&found]};
}

void leave_capture(const Stream& stream) {
  captures.remove_if([&](const Capture& capture) { return capture.origin == &stream; });
  for (Capture& capture : captures) capture.streams.erase(&stream);
}

void abandon_captures() { captures.clear(); }

}  // namespace cpu_device::detail
