#include "block_order.hpp"

#include <algorithm>

namespace cpu_device::detail::ptx {
namespace {

// Tarjan's strongly connected components, each of which is then ordered in the same way without
// the edges into its head. This is Bourdoncle's weak topological order.
class BlockOrderer {
 public:
  explicit BlockOrderer(FlowGraph& graph)
      : graph_(graph), index_(2 * graph.size() + 1), low_(index_.size()) {}

  // Lays out what can be reached from `first` among the blocks whose index is 0.
  void lay_out(int first) {
    std::vector<std::vector<int>> components = components_from(first);
    for (; !components.empty(); components.pop_back()) {
      const std::vector<int>& blocks = components.back();
      if (blocks.size() == 1) {
        order.push_back(blocks[0]);
      } else {
        lay_out_loop(blocks);
      }
    }
  }

  std::vector<int> order;

 private:
  static constexpr int finished = 1 << 30;

  void lay_out_loop(const std::vector<int>& blocks) {
    const int head = blocks[0];
    const int latch = static_cast<int>(graph_.size());
    graph_.push_back({head});
    index_[latch] = finished;
    for (const int block : blocks) {
      std::replace(graph_[block].begin(), graph_[block].end(), head, latch);
      index_[block] = 0;
    }
    lay_out(head);
    order.push_back(latch);
  }

  // Later ones come first, and each starts with the block by which it was entered.
  std::vector<std::vector<int>> components_from(int first) {
    std::vector<std::vector<int>> components;
    std::vector<int> open;
    std::vector<std::pair<int, std::size_t>> path;  // each block, and its successors still to visit
    int count = 0;
    const auto enter = [&](int block) {
      index_[block] = low_[block] = ++count;
      open.push_back(block);
      path.emplace_back(block, graph_[block].size());
    };
    enter(first);
    while (!path.empty()) {
      const int block = path.back().first;
      if (path.back().second > 0) {
        const int next = graph_[block][--path.back().second];
        if (index_[next] == 0) {
          enter(next);
        } else {
          low_[block] = std::min(low_[block], index_[next]);
        }
        continue;
      }
      path.pop_back();
      if (!path.empty()) low_[path.back().first] = std::min(low_[path.back().first], low_[block]);
      if (low_[block] != index_[block]) continue;
      const auto start = std::prev(std::find(open.rbegin(), open.rend(), block).base());
      for (const int member : components.emplace_back(start, open.end())) index_[member] = finished;
      open.erase(start, open.end());
    }
    return components;
  }

  FlowGraph& graph_;
  std::vector<int> index_;
  std::vector<int> low_;
};

}  // namespace

std::vector<int> order_blocks(FlowGraph& graph) {
  BlockOrderer orderer(graph);
  orderer.lay_out(0);
  return orderer.order;
}

}  // namespace cpu_device::detail::ptx
