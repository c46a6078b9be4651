// Instantiating, launching and updating executable graphs.
#include "entry/serve.hpp"
#include "execute/capture.hpp"
#include "execute/host_functions.hpp"
#include "state/plans.hpp"

using namespace cpu_device::detail;

namespace {

void instantiate(cudaGraphExec_t* result, cudaGraph_t graph, unsigned long long flags) {
  constexpr unsigned long long known =
      cudaGraphInstantiateFlagAutoFreeOnLaunch | cudaGraphInstantiateFlagUseNodePriority;
  require_valid(result != nullptr && (flags & ~known) == 0,
                "the address is null, or the flags are wrong");
  execution_order(find_graph(graph));
  *result = new_handle<cudaGraphExec_t>();
  all_executables()[*result] = {copy_of(find_graph(graph)),
                                (flags & cudaGraphInstantiateFlagAutoFreeOnLaunch) != 0};
  live_executables()[*result] = {current_call()};
}

// Nodes are paired in the order in which they were made.
cudaGraphExecUpdateResultInfo update_graph(Graph& graph, const Graph& from) {
  if (graph.size() != from.size())
    return {cudaGraphExecUpdateErrorTopologyChanged, nullptr, nullptr};
  std::map<cudaGraphNode_t, cudaGraphNode_t> twins;
  auto twin = graph.begin();
  for (const auto& [handle, node] : from) twins[handle] = (twin++)->first;
  for (const auto& [handle, node] : from) {
    Node& old = graph.at(twins[handle]);
    std::vector<cudaGraphNode_t> dependencies;
    for (cudaGraphNode_t dependency : node.dependencies) dependencies.push_back(twins[dependency]);
    if (dependencies != old.dependencies)
      return {cudaGraphExecUpdateErrorTopologyChanged, handle, nullptr};
    if (node.type != old.type) return {cudaGraphExecUpdateErrorNodeTypeChanged, handle, nullptr};
    if (node.type != cudaGraphNodeTypeGraph) {
      replace_work(old, node);
    } else if (const auto inner = update_graph(child_of(old), child_of(node)); inner.result != 0) {
      return inner;
    }
  }
  return {};
}

Node& switchable_node(cudaGraphExec_t exec, cudaGraphNode_t handle) {
  Node& node = node_in(exec, handle);
  require_valid(node.type <= cudaGraphNodeTypeMemset,
                "only a kernel, a copy or a memset can be disabled");
  return node;
}

}  // namespace

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* pGraphExec, cudaGraph_t graph,
                                 unsigned long long flags) {
  return serve(__func__, [&] { instantiate(pGraphExec, graph, flags); });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* pGraphExec, cudaGraph_t graph,
                                          unsigned long long flags) {
  return serve(__func__, [&] { instantiate(pGraphExec, graph, flags); });
}

cudaError_t cudaGraphUpload(cudaGraphExec_t exec, cudaStream_t stream) {
  return serve(__func__, [&] {
    find_executable(exec);
    uncaptured_stream(stream);
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t exec, cudaStream_t stream) {
  return serve(__func__, [&] {
    find_executable(exec);
    issue(uncaptured_stream(stream),
          [exec](Stream& in) { launch_graph(find_executable(exec), in); });
  });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec) {
  return serve(__func__, [&] {
    excuse_if_null(exec);
    wait_while_held(Moment{});  // a launch may be among the work that is held up
    for (cudaStream_t branch : find_executable(exec).branches) find_stream(branch).live = false;
    all_executables().erase(exec);
    live_executables().erase(exec);
  });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo* resultInfo) {
  return serve(__func__, [&] {
    Graph updated = copy_of(find_executable(exec).graph);
    result_at(resultInfo) = update_graph(updated, find_graph(graph));
    if (resultInfo->result != cudaGraphExecUpdateSuccess) {
      throw Refusal{cudaErrorGraphExecUpdateFailure, "the graphs differ in their nodes or edges"};
    }
    find_executable(exec).graph = std::move(updated);
  });
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t exec, cudaGraphNode_t node,
                                    unsigned isEnabled) {
  return serve(__func__, [&] { switchable_node(exec, node).is_enabled = isEnabled != 0; });
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t exec, cudaGraphNode_t node,
                                    unsigned* isEnabled) {
  return serve(__func__,
               [&] { result_at(isEnabled) = switchable_node(exec, node).is_enabled ? 1 : 0; });
}
