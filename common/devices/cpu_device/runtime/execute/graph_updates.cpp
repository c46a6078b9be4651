#include "execute/graph_updates.hpp"

#include <tuple>

#include "state/arena.hpp"

namespace cpu_device::detail {
namespace {

constexpr const char* rows_copy_is_fixed =
    "a copy of several rows cannot be changed; instantiate the graph again";

template <typename Parameters>
const Parameters& parameters_in(const Node& node) {
  return *static_cast<const Parameters*>(node.parameters.get());
}

bool is_copy_of_rows(const Node& node) {
  if (node.type != cudaGraphNodeTypeMemcpy) return false;
  const cudaExtent extent = parameters_in<cudaMemcpy3DParms>(node).extent;
  return extent.height > 1 || extent.depth > 1;
}

// A captured copy names an array by its memory.
std::pair<bool, bool> array_sides_of(const cudaMemcpy3DParms& copy) {
  const auto is_array = [](cudaArray_t array, const cudaPitchedPtr& rows) {
    return array != nullptr || (slot_owner(rows.ptr) != nullptr && slot_owner(rows.ptr)->is_array);
  };
  return {is_array(copy.srcArray, copy.srcPtr), is_array(copy.dstArray, copy.dstPtr)};
}

auto numbers_of(const cudaMemcpy3DParms& c) {
  return std::tie(c.srcArray, c.srcPos.x, c.srcPos.y, c.srcPos.z, c.srcPtr.ptr, c.srcPtr.pitch,
                  c.dstArray, c.dstPos.x, c.dstPos.y, c.dstPos.z, c.dstPtr.ptr, c.dstPtr.pitch,
                  c.extent.width, c.extent.height, c.extent.depth);
}

// Null if `node` may take the parameters of `other`, which has its type.
const char* obstacle_to_change(const Node& node, const Node& other) {
  if (node.type == cudaGraphNodeTypeMemcpy) {
    const auto& old = parameters_in<cudaMemcpy3DParms>(node);
    const auto& wanted = parameters_in<cudaMemcpy3DParms>(other);
    if (array_sides_of(old) != array_sides_of(wanted))
      return "a copy cannot change between an array and linear memory; instantiate the graph again";
    if ((is_copy_of_rows(node) || is_copy_of_rows(other)) && numbers_of(old) != numbers_of(wanted))
      return rows_copy_is_fixed;
  } else if (node.type == cudaGraphNodeTypeMemset) {
    const auto shape_of = [](const Node& it) {
      const auto& fill = parameters_in<cudaMemsetParams>(it);
      return fill.height == 1 ? std::array<std::size_t, 4>{}
                              : std::array<std::size_t, 4>{fill.width, fill.height, fill.pitch,
                                                           fill.elementSize};
    };
    if (shape_of(node) != shape_of(other))
      return "a memset of several rows may change only its address and its value";
  }
  return nullptr;
}

}  // namespace

UpdateOutcome update_graph(Graph& graph, const Graph& from) {
  const auto failure = [](cudaGraphExecUpdateResult result, cudaGraphNode_t node,
                          const char* reason = "the graphs differ in their nodes or edges") {
    return UpdateOutcome{{result, node, nullptr}, reason};
  };
  if (graph.size() != from.size()) return failure(cudaGraphExecUpdateErrorTopologyChanged, nullptr);
  std::map<cudaGraphNode_t, cudaGraphNode_t> twins;
  auto twin = graph.begin();
  for (const auto& [handle, node] : from) twins[handle] = (twin++)->first;
  for (const auto& [handle, node] : from) {
    Node& old = graph.at(twins[handle]);
    std::vector<cudaGraphNode_t> dependencies;
    for (cudaGraphNode_t dependency : node.dependencies) dependencies.push_back(twins[dependency]);
    if (dependencies != old.dependencies)
      return failure(cudaGraphExecUpdateErrorTopologyChanged, handle);
    if (node.type != old.type) return failure(cudaGraphExecUpdateErrorNodeTypeChanged, handle);
    if (const char* obstacle = obstacle_to_change(old, node))
      return failure(cudaGraphExecUpdateErrorParametersChanged, handle, obstacle);
    if (node.is_cooperative != old.is_cooperative) {
      return failure(cudaGraphExecUpdateErrorAttributesChanged, handle,
                     "a launch cannot become cooperative, or cease to be");
    }
    if (node.type != cudaGraphNodeTypeGraph) {
      replace_work(old, node);
    } else if (const auto inner = update_graph(child_of(old), child_of(node)); inner.reason) {
      return inner;
    }
  }
  return {};
}

void update_node(Node& node, const Node& other) {
  if (node.type == other.type) {
    require_valid(!is_copy_of_rows(node), rows_copy_is_fixed);
    if (const char* obstacle = obstacle_to_change(node, other))
      throw Refusal{cudaErrorInvalidValue, obstacle};
  }
  replace_work(node, other);
}

}  // namespace cpu_device::detail
