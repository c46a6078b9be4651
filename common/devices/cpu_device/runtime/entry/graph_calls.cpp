// Graphs and their edges.
#include <fmt/core.h>

#include <cstdio>

#include "entry/serve.hpp"
#include "execute/graph.hpp"
#include "state/arena.hpp"
#include "state/plans.hpp"

using namespace cpu_device::detail;

namespace {

using Handles = std::vector<cudaGraphNode_t>;

// With no list, only the count is wanted. Otherwise the count is the list's room.
void give_nodes(const Handles& all, cudaGraphNode_t* list, cudaGraphEdgeData* edges,
                std::size_t* count) {
  const std::size_t room = list == nullptr ? 0 : result_at(count);
  for (std::size_t i = 0; i < room; ++i) {
    list[i] = i < all.size() ? all[i] : nullptr;
    if (edges != nullptr) edges[i] = {};
  }
  result_at(count) = list == nullptr ? all.size() : std::min(room, all.size());
}

Handles nodes_of(cudaGraph_t graph, bool only_roots) {
  Handles found;
  for (const auto& [handle, node] : find_graph(graph)) {
    if (!only_roots || node.dependencies.empty()) found.push_back(handle);
  }
  return found;
}

bool remove_handle(Handles& list, cudaGraphNode_t node) {
  const auto found = std::find(list.begin(), list.end(), node);
  if (found == list.end()) return false;
  list.erase(found);
  return true;
}

void change_edges(cudaGraph_t handle, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                  std::size_t count, bool adds) {
  Graph& graph = find_graph(handle);
  require_valid(count == 0 || (from != nullptr && to != nullptr), "a list of nodes is null");
  for (std::size_t i = 0; i < count; ++i) {
    require_valid(from[i] != to[i] && graph.count(from[i]) != 0 && graph.count(to[i]) != 0,
                  "an edge joins two different nodes of this graph");
    Handles& dependencies = graph.at(to[i]).dependencies;
    const bool existed = remove_handle(dependencies, from[i]);
    if (adds) dependencies.push_back(from[i]);
    require_valid(existed != adds, adds ? "the edge already exists" : "there is no such edge");
  }
}

}  // namespace

cudaError_t cudaGraphCreate(cudaGraph_t* pGraph, unsigned flags) {
  return serve(__func__, [&] {
    require_valid(pGraph != nullptr && flags == 0, "the address is null, or the flags are not 0");
    *pGraph = create_graph({});
  });
}

cudaError_t cudaGraphClone(cudaGraph_t* pGraphClone, cudaGraph_t originalGraph) {
  return serve(__func__, [&] {
    cudaGraph_t& clone = result_at(pGraphClone);
    clone = create_graph(clone_of(find_graph(originalGraph)));
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return serve(__func__, [&] {
    excuse_if_null(graph);
    find_graph(graph);
    all_graphs().erase(graph);
    live_graphs().erase(graph);
  });
}

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t graph, const char* path, unsigned /*flags*/) {
  return serve(__func__, [&] {
    const Graph& nodes = find_graph(graph);
    require_pointer(path, "the path");
    std::FILE* const file = std::fopen(path, "w");
    if (file == nullptr) throw Refusal{cudaErrorOperatingSystem, "the file cannot be written"};
    std::fputs("digraph {\n", file);
    for (const auto& [handle, node] : nodes) {
      const void* const name = handle;
      fmt::print(file, "  \"{}\" [label=\"{}{}\"];\n", name, node.call.function,
                 line_suffix(node.call.stack));
      for (const void* before : node.dependencies)
        fmt::print(file, "  \"{}\" -> \"{}\";\n", before, name);
    }
    std::fputs("}\n", file);
    std::fclose(file);
  });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* numNodes) {
  return serve(__func__, [&] { give_nodes(nodes_of(graph, false), nodes, nullptr, numNodes); });
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* numNodes) {
  return serve(__func__, [&] { give_nodes(nodes_of(graph, true), nodes, nullptr, numNodes); });
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to,
                              cudaGraphEdgeData* edgeData, size_t* numEdges) {
  return serve(__func__, [&] {
    require_valid((from == nullptr) == (to == nullptr), "only one of the lists is null");
    Handles starts;
    Handles ends;
    for (const auto& [handle, node] : find_graph(graph)) {
      starts.insert(starts.end(), node.dependencies.begin(), node.dependencies.end());
      ends.resize(starts.size(), handle);
    }
    std::size_t room = result_at(numEdges);
    give_nodes(starts, from, edgeData, &room);
    give_nodes(ends, to, nullptr, numEdges);
  });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                     const cudaGraphNode_t* to,
                                     const cudaGraphEdgeData* /*edgeData*/,
                                     size_t numDependencies) {
  return serve(__func__, [&] { change_edges(graph, from, to, numDependencies, true); });
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                        const cudaGraphNode_t* to,
                                        const cudaGraphEdgeData* /*edgeData*/,
                                        size_t numDependencies) {
  return serve(__func__, [&] { change_edges(graph, from, to, numDependencies, false); });
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t* nodes,
                                         cudaGraphEdgeData* edgeData, size_t* numNodes) {
  return serve(__func__, [&] {
    give_nodes(graph_of(node).at(node).dependencies, nodes, edgeData, numNodes);
  });
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t* nodes,
                                           cudaGraphEdgeData* edgeData, size_t* numNodes) {
  return serve(__func__, [&] {
    Handles dependents;
    for (const auto& [handle, other] : graph_of(node)) {
      const Handles& before = other.dependencies;
      if (std::count(before.begin(), before.end(), node) != 0) dependents.push_back(handle);
    }
    give_nodes(dependents, nodes, edgeData, numNodes);
  });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType* pType) {
  return serve(__func__, [&] { result_at(pType) = graph_of(node).at(node).type; });
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t* pNode, cudaGraphNode_t originalNode,
                                     cudaGraph_t clonedGraph) {
  return serve(__func__, [&] {
    require_pointer(originalNode, "the node");
    for (const auto& [handle, node] : find_graph(clonedGraph)) {
      if (node.original == originalNode) return void(result_at(pNode) = handle);
    }
    throw Refusal{cudaErrorInvalidValue, "the graph has no clone of this node"};
  });
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node) {
  return serve(__func__, [&] {
    Graph& graph = graph_of(node);
    graph.erase(node);
    for (auto& [handle, other] : graph) remove_handle(other.dependencies, node);
  });
}
