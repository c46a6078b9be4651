#include "execute/graph.hpp"

#include <set>

#include "core/findings.hpp"
#include "execute/host_functions.hpp"
#include "state/arena.hpp"
#include "state/events.hpp"
#include "state/plans.hpp"

namespace cpu_device::detail {
namespace {

// Nodes run in streams, so that the checks and the clock of streams serve graphs too. A node
// continues the stream of a dependency if nothing else has, and otherwise starts a new branch.
class GraphRun {
 public:
  explicit GraphRun(Executable& executable) : executable_(executable) {}

  void run(const Graph& graph, Stream& trunk) {
    const Moment start = next_moment(trunk);
    std::map<cudaGraphNode_t, Moment> ends;
    std::map<cudaGraphNode_t, Stream*> open_ends = {{nullptr, &trunk}};
    for (cudaGraphNode_t handle : execution_order(graph)) {
      const Node& node = graph.at(handle);
      Stream& stream = continued_stream(node, open_ends);
      stream.tail.advance_to(start);
      for (cudaGraphNode_t dependency : node.dependencies) stream.tail.advance_to(ends[dependency]);
      wait_while_held(stream);
      current_call() = node.call;
      current_call().graph_launch = number_;
      if (node.type == cudaGraphNodeTypeMemAlloc) free_if_asked(node);
      if (node.type == cudaGraphNodeTypeGraph) run(child_of(node), stream);
      if (node.run && node.is_enabled) node.run(stream);
      ends[handle] = stream.tail;
      open_ends[handle] = &stream;
    }
    for (const auto& [handle, stream] : open_ends) trunk.tail.advance_to(stream->tail);
  }

 private:
  Stream& continued_stream(const Node& node, std::map<cudaGraphNode_t, Stream*>& open_ends) {
    for (cudaGraphNode_t before :
         node.dependencies.empty() ? std::vector<cudaGraphNode_t>(1) : node.dependencies) {
      if (const auto open = open_ends.extract(before)) return *open.mapped();
    }
    auto& branches = executable_.branches;
    if (branches_used_ == branches.size()) branches.push_back(create_stream(cudaStreamNonBlocking));
    Stream& branch = find_stream(branches[branches_used_++]);
    branch.origin.predates_trial = true;  // it is not the program's to destroy
    return branch;
  }

  void free_if_asked(const Node& node) const {
    auto& allocation = *static_cast<Allocation*>(node.parameters.get());
    if (executable_.frees_on_launch && allocation.live) release(allocation);
  }

  Executable& executable_;
  std::size_t branches_used_ = 0;
  const std::uint64_t number_ = ++timeline.serial;
};

}  // namespace

std::map<cudaGraph_t, std::shared_ptr<Graph>>& all_graphs() {
  static auto* graphs = new std::map<cudaGraph_t, std::shared_ptr<Graph>>;
  return *graphs;
}

cudaGraph_t create_graph(Graph nodes) {
  auto* const handle = new_handle<cudaGraph_t>();
  all_graphs()[handle] = std::make_shared<Graph>(std::move(nodes));
  live_graphs()[handle] = {current_call()};
  return handle;
}

Graph& find_graph(cudaGraph_t handle) {
  require_pointer(handle, "the graph");
  if (all_graphs().count(handle) == 0) refuse_dead_handle("graph");
  return *all_graphs()[handle];
}

Graph& graph_of(cudaGraphNode_t node) {
  require_pointer(node, "the node");
  for (const auto& [handle, graph] : all_graphs()) {
    if (graph->count(node) != 0) return *graph;
  }
  refuse_dead_handle("node");
}

std::map<cudaGraphExec_t, Executable>& all_executables() {
  static auto* executables = new std::map<cudaGraphExec_t, Executable>;
  return *executables;
}

Executable& find_executable(cudaGraphExec_t handle) {
  require_pointer(handle, "the executable graph");
  if (all_executables().count(handle) == 0) refuse_dead_handle("graph");
  return all_executables()[handle];
}

Node& node_in(cudaGraphExec_t executable, cudaGraphNode_t node) {
  Graph& graph = find_executable(executable).graph;
  require_valid(graph.count(node) != 0, "the node was not in the graph that was instantiated");
  return graph.at(node);
}

cudaGraphNode_t add_node(Graph& graph, Node node, std::vector<cudaGraphNode_t> dependencies) {
  for (cudaGraphNode_t dependency : dependencies) {
    require_valid(graph.count(dependency) != 0, "a dependency is not a node of this graph");
    require_valid(std::count(dependencies.begin(), dependencies.end(), dependency) == 1,
                  "a dependency is named twice");
  }
  node.dependencies = std::move(dependencies);
  return graph.emplace(new_handle<cudaGraphNode_t>(), std::move(node)).first->first;
}

void replace_work(Node& node, const Node& other) {
  require_valid(node.type == other.type, "the node is of another type");
  node.run = other.run;
  node.parameters = other.parameters;
  node.call = other.call;
}

Graph copy_of(const Graph& graph) {
  Graph copy = graph;
  for (auto& [handle, node] : copy) {
    if (node.type == cudaGraphNodeTypeGraph)
      node.parameters = std::make_shared<Graph>(copy_of(child_of(node)));
  }
  return copy;
}

Graph clone_of(const Graph& graph) {
  std::map<cudaGraphNode_t, cudaGraphNode_t> twins;
  for (const auto& [handle, node] : graph) twins[handle] = new_handle<cudaGraphNode_t>();
  Graph clone;
  for (const auto& [handle, original] : graph) {
    if (original.type == cudaGraphNodeTypeMemAlloc || original.type == cudaGraphNodeTypeMemFree) {
      throw Refusal{cudaErrorNotSupported, "a graph that allocates or frees cannot be copied"};
    }
    Node& node = clone.emplace(twins[handle], original).first->second;
    node.original = handle;
    for (cudaGraphNode_t& dependency : node.dependencies) dependency = twins[dependency];
    if (node.type == cudaGraphNodeTypeGraph)
      node.parameters = std::make_shared<Graph>(clone_of(child_of(node)));
  }
  return clone;
}

std::vector<cudaGraphNode_t> execution_order(const Graph& graph) {
  std::vector<cudaGraphNode_t> order;
  std::set<cudaGraphNode_t> placed;
  const auto is_placed = [&](cudaGraphNode_t node) { return placed.count(node) != 0; };
  while (order.size() < graph.size()) {
    const std::size_t before = order.size();
    for (const auto& [handle, node] : graph) {
      if (!std::all_of(node.dependencies.begin(), node.dependencies.end(), is_placed)) continue;
      if (placed.insert(handle).second) order.push_back(handle);
    }
    require_valid(order.size() > before, "the graph's dependencies go round in a circle");
  }
  return order;
}

// The launches of one executable graph follow each other, whatever their streams.
void launch_graph(Executable& executable, Stream& stream) {
  next_moment(stream).advance_to(executable.last_end);
  GraphRun(executable).run(executable.graph, stream);
  executable.last_end = stream.tail;
}

Node host_node(cudaHostNodeParams parameters) {
  require_pointer(reinterpret_cast<const void*>(parameters.fn), "the function");
  return {cudaGraphNodeTypeHost,
          [parameters](Stream& stream) {
            run_host_function(stream, [=] { parameters.fn(parameters.userData); });
          },
          std::make_shared<cudaHostNodeParams>(parameters)};
}

Node event_node(cudaGraphNodeType type, cudaEvent_t event) {
  find_event(event);
  return {type, [type, event](Stream& stream) {
            if (type == cudaGraphNodeTypeEventRecord)
              return record_event(find_event(event), stream);
            wait_for_event(stream, find_event(event));
          }};
}

}  // namespace cpu_device::detail
