// Adding nodes to a graph, and reading and changing their parameters.
#include "core/findings.hpp"
#include "entry/serve.hpp"
#include "execute/allocations.hpp"
#include "execute/graph_updates.hpp"
#include "execute/kernel_task.hpp"
#include "execute/transfer.hpp"

using namespace cpu_device::detail;

namespace {

template <typename Parameters>
const Parameters& given(const Parameters* parameters) {
  require_pointer(parameters, "the parameter block");
  return *parameters;
}

Node node_of(const cudaKernelNodeParams* parameters) {
  const cudaKernelNodeParams& p = given(parameters);
  if (p.extra != nullptr) {
    refuse_program(
        "the CPU device does not support `extra` in cudaKernelNodeParams; use kernelParams");
  }
  return kernel_node(p.func, p.gridDim, p.blockDim, p.kernelParams, p.sharedMemBytes);
}

Node node_of(const cudaMemcpy3DParms* parameters) {
  Node node = copy_node(copy_described_by(parameters));
  node.parameters = std::make_shared<cudaMemcpy3DParms>(*parameters);
  return node;
}

Node node_of(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
  return copy_node({{to, bytes}, {from, bytes}, {bytes, 1, 1}, kind});
}

Node node_of(const cudaMemsetParams* parameters) { return fill_node(given(parameters)); }
Node node_of(const cudaHostNodeParams* parameters) { return host_node(given(parameters)); }

void add_to_graph(CPU_DEVICE_NEW_NODE, Node node) {
  require_valid(pGraphNode != nullptr && (pDependencies != nullptr || numDependencies == 0),
                "the address to store the node at, or the list of dependencies, is null");
  *pGraphNode = add_node(find_graph(graph), std::move(node),
                         {pDependencies, pDependencies + numDependencies});
}

const std::shared_ptr<void>& parameters_of(cudaGraphNode_t handle, cudaGraphNodeType type) {
  const Node& node = graph_of(handle).at(handle);
  require_valid(node.type == type && node.parameters, "the node is of another type");
  return node.parameters;
}

template <typename Parameters>
cudaError_t get_parameters(const char* function, cudaGraphNode_t node, cudaGraphNodeType type,
                           Parameters* result) {
  return serve(function, [&] {
    result_at(result) = *static_cast<Parameters*>(parameters_of(node, type).get());
  });
}

}  // namespace

// These are the bodies of functions whose parameters have the same names.
#define ADD_NODE(...)                                                             \
  return serve(__func__, [&] {                                                    \
    add_to_graph(pGraphNode, graph, pDependencies, numDependencies, __VA_ARGS__); \
  })
#define SET_NODE(...) \
  return serve(__func__, [&] { replace_work(graph_of(node).at(node), node_of(__VA_ARGS__)); })
#define SET_EXECUTABLE_NODE(...) \
  return serve(__func__, [&] { update_node(node_in(exec, node), node_of(__VA_ARGS__)); })

cudaError_t cudaGraphAddKernelNode(CPU_DEVICE_NEW_NODE, const cudaKernelNodeParams* params) {
  ADD_NODE(node_of(params));
}
cudaError_t cudaGraphAddMemcpyNode(CPU_DEVICE_NEW_NODE, const cudaMemcpy3DParms* params) {
  ADD_NODE(node_of(params));
}
cudaError_t cudaGraphAddMemcpyNode1D(CPU_DEVICE_NEW_NODE, void* dst, const void* src, size_t count,
                                     cudaMemcpyKind kind) {
  ADD_NODE(node_of(dst, src, count, kind));
}
cudaError_t cudaGraphAddMemsetNode(CPU_DEVICE_NEW_NODE, const cudaMemsetParams* params) {
  ADD_NODE(node_of(params));
}
cudaError_t cudaGraphAddHostNode(CPU_DEVICE_NEW_NODE, const cudaHostNodeParams* params) {
  ADD_NODE(node_of(params));
}
cudaError_t cudaGraphAddEmptyNode(CPU_DEVICE_NEW_NODE) { ADD_NODE({cudaGraphNodeTypeEmpty}); }
cudaError_t cudaGraphAddChildGraphNode(CPU_DEVICE_NEW_NODE, cudaGraph_t childGraph) {
  ADD_NODE({cudaGraphNodeTypeGraph, {}, std::make_shared<Graph>(clone_of(find_graph(childGraph)))});
}
cudaError_t cudaGraphAddEventRecordNode(CPU_DEVICE_NEW_NODE, cudaEvent_t event) {
  ADD_NODE(event_node(cudaGraphNodeTypeEventRecord, event));
}
cudaError_t cudaGraphAddEventWaitNode(CPU_DEVICE_NEW_NODE, cudaEvent_t event) {
  ADD_NODE(event_node(cudaGraphNodeTypeWaitEvent, event));
}
cudaError_t cudaGraphAddMemAllocNode(CPU_DEVICE_NEW_NODE, cudaMemAllocNodeParams* params) {
  ADD_NODE(allocation_node(&result_at(params).dptr, given(params).bytesize));
}
cudaError_t cudaGraphAddMemFreeNode(CPU_DEVICE_NEW_NODE, void* dptr) {
  ADD_NODE(free_node(dptr, true));
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams* params) {
  return get_parameters(__func__, node, cudaGraphNodeTypeKernel, params);
}
cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node, cudaMemcpy3DParms* params) {
  return get_parameters(__func__, node, cudaGraphNodeTypeMemcpy, params);
}
cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t node, cudaMemsetParams* params) {
  return get_parameters(__func__, node, cudaGraphNodeTypeMemset, params);
}
cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node, cudaHostNodeParams* params) {
  return get_parameters(__func__, node, cudaGraphNodeTypeHost, params);
}

cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t node, cudaGraph_t* pGraph) {
  return serve(__func__, [&] {
    const auto child = std::static_pointer_cast<Graph>(parameters_of(node, cudaGraphNodeTypeGraph));
    for (const auto& [handle, graph] : all_graphs()) {
      if (graph == child) return void(result_at(pGraph) = handle);
    }
    all_graphs()[result_at(pGraph) = new_handle<cudaGraph_t>()] = child;
  });
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams* params) {
  SET_NODE(params);
}
cudaError_t cudaGraphMemcpyNodeSetParams(cudaGraphNode_t node, const cudaMemcpy3DParms* params) {
  SET_NODE(params);
}
cudaError_t cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void* dst, const void* src,
                                           size_t count, cudaMemcpyKind kind) {
  SET_NODE(dst, src, count, kind);
}
cudaError_t cudaGraphMemsetNodeSetParams(cudaGraphNode_t node, const cudaMemsetParams* params) {
  SET_NODE(params);
}
cudaError_t cudaGraphHostNodeSetParams(cudaGraphNode_t node, const cudaHostNodeParams* params) {
  SET_NODE(params);
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const cudaKernelNodeParams* params) {
  SET_EXECUTABLE_NODE(params);
}
cudaError_t cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const cudaMemcpy3DParms* params) {
  SET_EXECUTABLE_NODE(params);
}
cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t exec, cudaGraphNode_t node,
                                               void* dst, const void* src, size_t count,
                                               cudaMemcpyKind kind) {
  SET_EXECUTABLE_NODE(dst, src, count, kind);
}
cudaError_t cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const cudaMemsetParams* params) {
  SET_EXECUTABLE_NODE(params);
}
cudaError_t cudaGraphExecHostNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                           const cudaHostNodeParams* params) {
  SET_EXECUTABLE_NODE(params);
}

#undef ADD_NODE
#undef SET_NODE
#undef SET_EXECUTABLE_NODE
