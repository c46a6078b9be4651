// Work as a value, which a stream runs at once and a graph keeps for later.
#pragma once

#include <memory>

#include "state/timeline.hpp"

namespace cpu_device::detail {

struct Node {
  cudaGraphNodeType type;
  std::function<void(Stream&)> run{};
  // What its GetParams function gives, such as a cudaKernelNodeParams; a child's is its Graph.
  std::shared_ptr<void> parameters{};
  Call call = current_call();
  std::vector<cudaGraphNode_t> dependencies{};
  cudaGraphNode_t original = nullptr;  // of which this is a clone
  bool is_enabled = true;
  bool is_cooperative = false;
};

// Handles rise, so the nodes are in the order in which they were made.
using Graph = std::map<cudaGraphNode_t, Node>;

struct Executable {
  Graph graph;  // a copy, with the same handles
  bool frees_on_launch = false;
  std::vector<cudaStream_t> branches{};  // streams of its own, for nodes that run side by side
  Moment last_end{};
  bool has_just_failed_update = false;  // and has not been launched since
};

// A child graph has a handle too, once the program has asked for it, but it is its parent's.
std::map<cudaGraph_t, std::shared_ptr<Graph>>& all_graphs();
cudaGraph_t create_graph(Graph nodes);
Graph& find_graph(cudaGraph_t handle);
Graph& graph_of(cudaGraphNode_t node);
inline Graph& child_of(const Node& node) { return *static_cast<Graph*>(node.parameters.get()); }

std::map<cudaGraphExec_t, Executable>& all_executables();
Executable& find_executable(cudaGraphExec_t handle);
Node& node_in(cudaGraphExec_t executable, cudaGraphNode_t node);

cudaGraphNode_t add_node(Graph& graph, Node node, std::vector<cudaGraphNode_t> dependencies);

// Gives `node` the work of `other`, and keeps its place in the graph.
void replace_work(Node& node, const Node& other);

// Child graphs are copied too. A clone's nodes have new handles.
Graph copy_of(const Graph& graph);
Graph clone_of(const Graph& graph);

// Each node after its dependencies. Refuses a cycle.
std::vector<cudaGraphNode_t> execution_order(const Graph& graph);

void launch_graph(Executable& executable, Stream& stream);

Node host_node(cudaHostNodeParams parameters);
Node event_node(cudaGraphNodeType type, cudaEvent_t event);

}  // namespace cpu_device::detail
