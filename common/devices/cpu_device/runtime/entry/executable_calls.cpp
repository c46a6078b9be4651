// Instantiating, launching and updating executable graphs.
#include "checks/statuses.hpp"
#include "entry/serve.hpp"
#include "execute/capture.hpp"
#include "execute/graph_updates.hpp"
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
    find_executable(exec).has_just_failed_update = false;
    issue(uncaptured_stream(stream),
          [exec](Stream& in) { launch_graph(find_executable(exec), in); });
  });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec) {
  return serve(__func__, [&] {
    excuse_if_null(exec);
    wait_while_held(Moment{});  // a launch may be among the work that is held up
    // The program has learnt of the failure from resultInfo, and starts afresh.
    if (find_executable(exec).has_just_failed_update) excuse_latest("cudaGraphExecUpdate");
    for (cudaStream_t branch : find_executable(exec).branches) find_stream(branch).live = false;
    all_executables().erase(exec);
    live_executables().erase(exec);
  });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo* resultInfo) {
  return serve(__func__, [&] {
    Graph updated = copy_of(find_executable(exec).graph);
    const UpdateOutcome outcome = update_graph(updated, find_graph(graph));
    result_at(resultInfo) = outcome.info;
    find_executable(exec).has_just_failed_update = outcome.reason != nullptr;
    if (outcome.reason != nullptr) throw Refusal{cudaErrorGraphExecUpdateFailure, outcome.reason};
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
