// The changes that an executable graph accepts, as conformance/graph_updates.cu recorded them.
#pragma once

#include "execute/graph.hpp"

namespace cpu_device::detail {

struct UpdateOutcome {
  cudaGraphExecUpdateResultInfo info{};
  const char* reason = nullptr;  // null after a success
};

// Nodes are paired in the order in which they were made. After a failure `graph` is half updated.
UpdateOutcome update_graph(Graph& graph, const Graph& from);

// For the calls that change one node. They accept less than an update of the whole graph.
void update_node(Node& node, const Node& other);

}  // namespace cpu_device::detail
