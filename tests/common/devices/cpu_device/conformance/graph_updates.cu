// Which changes an executable graph accepts: from a whole graph, and node by node.
#include <functional>

#include "show.hpp"

__global__ void nothing() {}
__global__ void nothing_else() {}

namespace {

using Work = std::function<void()>;

cudaStream_t stream = nullptr;

cudaGraph_t captured(const Work& work) {
  cudaGraph_t graph = nullptr;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  work();
  cudaStreamEndCapture(stream, &graph);
  return graph;
}

cudaGraphNode_t only_node(cudaGraph_t graph) {
  cudaGraphNode_t node = nullptr;
  std::size_t count = 1;
  cudaGraphGetNodes(graph, &node, &count);
  return node;
}

cudaError_t set_node(cudaGraphExec_t executable, cudaGraphNode_t node, cudaGraphNode_t from) {
  cudaGraphNodeType type{};
  cudaGraphNodeGetType(from, &type);
  if (type == cudaGraphNodeTypeMemcpy) {
    cudaMemcpy3DParms copy{};
    cudaGraphMemcpyNodeGetParams(from, &copy);
    return cudaGraphExecMemcpyNodeSetParams(executable, node, &copy);
  }
  if (type == cudaGraphNodeTypeMemset) {
    cudaMemsetParams fill{};
    cudaGraphMemsetNodeGetParams(from, &fill);
    return cudaGraphExecMemsetNodeSetParams(executable, node, &fill);
  }
  cudaKernelNodeParams launch{};
  cudaGraphKernelNodeGetParams(from, &launch);
  return cudaGraphExecKernelNodeSetParams(executable, node, &launch);
}

void show_change(const char* label, const Work& before, const Work& after) {
  const cudaGraph_t graphs[] = {captured(before), captured(after)};
  cudaGraphExec_t executables[2] = {};
  for (cudaGraphExec_t& executable : executables) cudaGraphInstantiate(&executable, graphs[0]);
  cudaGraphExecUpdateResultInfo info{};
  const cudaError_t whole = cudaGraphExecUpdate(executables[0], graphs[1], &info);
  const cudaError_t single = set_node(executables[1], only_node(graphs[0]), only_node(graphs[1]));
  std::printf("%s: %s, result %d; the node alone: %s\n", label, cudaGetErrorName(whole),
              info.result, cudaGetErrorName(single));
  for (cudaGraphExec_t executable : executables) cudaGraphExecDestroy(executable);
  for (cudaGraph_t graph : graphs) cudaGraphDestroy(graph);
}

Work copy(void* to, const void* from, std::size_t bytes) {
  return [=] { cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream); };
}

Work copy_rows(void* to, const void* from, std::size_t width, std::size_t rows) {
  return [=] { cudaMemcpy2DAsync(to, 512, from, 512, width, rows, cudaMemcpyDefault, stream); };
}

Work copy_to_array(cudaArray_t to, const void* from) {
  return [=] { cudaMemcpy2DToArrayAsync(to, 0, 0, from, 512, 64, 1, cudaMemcpyDefault, stream); };
}

Work fill(void* to, int value, std::size_t bytes) {
  return [=] { cudaMemsetAsync(to, value, bytes, stream); };
}

Work fill_rows(void* to, int value, std::size_t width, std::size_t rows, std::size_t pitch = 512) {
  return [=] { cudaMemset2DAsync(to, pitch, value, width, rows, stream); };
}

Work launch(void (*kernel)(), unsigned blocks, bool is_cooperative = false) {
  return [=] {
    const auto* const function = reinterpret_cast<const void*>(kernel);
    is_cooperative ? cudaLaunchCooperativeKernel(function, blocks, 32, nullptr, 0, stream)
                   : cudaLaunchKernel(function, blocks, 32, nullptr, 0, stream);
  };
}

}  // namespace

#define SHOW_CHANGE(before, after) show_change(#before " to " #after, before, after)

int main() {
  constexpr std::size_t bytes = 1 << 20;
  char *a, *b, *c, *pinned, *other_pinned, *managed;
  std::vector<char> pageable(bytes);
  cudaArray_t array = nullptr;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<char>();
  cudaStreamCreate(&stream);
  for (char** device : {&a, &b, &c}) cudaMalloc(device, bytes);
  for (char** host : {&pinned, &other_pinned}) cudaMallocHost(host, bytes);
  cudaMallocManaged(&managed, bytes);
  cudaMallocArray(&array, &format, 64, 4);

  SHOW_CHANGE(copy(a, b, 64), copy(c, a, 64));
  SHOW_CHANGE(copy(a, b, 64), copy(a, b, bytes));
  SHOW_CHANGE(copy(a, pinned, 64), copy(b, other_pinned, 128));
  SHOW_CHANGE(copy(a, pinned, 64), copy(a, b, 64));
  SHOW_CHANGE(copy(a, b, 64), copy(pinned, b, 64));
  SHOW_CHANGE(copy(a, pinned, 64), copy(pinned, a, 64));
  SHOW_CHANGE(copy(a, pinned, 64), copy(a, pageable.data(), 64));
  SHOW_CHANGE(copy(a, pageable.data(), 64), copy(b, pageable.data() + 64, 64));
  SHOW_CHANGE(copy(a, b, 64), copy(a, managed, 64));
  SHOW_CHANGE(copy(a, b, 64), copy_to_array(array, b));
  SHOW_CHANGE(copy_to_array(array, a), copy_to_array(array, b));
  SHOW_CHANGE(copy(a, b, 64), copy_rows(a, b, 64, 4));
  SHOW_CHANGE(copy_rows(a, b, 64, 4), copy(a, b, 64));
  SHOW_CHANGE(copy_rows(a, b, 64, 4), copy_rows(a, b, 64, 4));
  SHOW_CHANGE(copy_rows(a, b, 64, 4), copy_rows(c, b, 64, 4));
  SHOW_CHANGE(copy_rows(a, b, 64, 4), copy_rows(a, b, 32, 8));
  SHOW_CHANGE(copy_rows(a, pinned, 64, 4), copy_rows(a, other_pinned, 64, 4));
  SHOW_CHANGE(copy_rows(a, b, 64, 1), copy_rows(c, b, 32, 1));

  SHOW_CHANGE(fill(a, 0, 64), fill(b, 1, 64));
  SHOW_CHANGE(fill(a, 0, 64), fill(a, 0, 32));
  SHOW_CHANGE(fill(a, 0, 64), fill(a, 0, bytes));
  SHOW_CHANGE(fill(a, 0, 64), fill(pinned, 0, 64));
  SHOW_CHANGE(fill(a, 0, 64), fill(managed, 0, 64));
  SHOW_CHANGE(fill(a, 0, 64), fill_rows(a, 0, 64, 4));
  SHOW_CHANGE(fill_rows(a, 0, 64, 4), fill(a, 0, 64));
  SHOW_CHANGE(fill_rows(a, 0, 64, 4), fill_rows(b, 1, 64, 4));
  SHOW_CHANGE(fill_rows(a, 0, 64, 4), fill_rows(a, 0, 32, 4));
  SHOW_CHANGE(fill_rows(a, 0, 64, 4), fill_rows(a, 0, 64, 8));
  SHOW_CHANGE(fill_rows(a, 0, 64, 4), fill_rows(a, 0, 64, 4, 1024));

  SHOW_CHANGE(launch(nothing, 1), launch(nothing_else, 2));
  SHOW_CHANGE(launch(nothing, 1), launch(nothing, 1, true));
  SHOW_CHANGE(launch(nothing, 1, true), launch(nothing, 1));
  SHOW_CHANGE(launch(nothing, 1, true), launch(nothing, 2, true));

  for (char* device : {a, b, c, managed}) cudaFree(device);
  for (char* host : {pinned, other_pinned}) cudaFreeHost(host);
  cudaFreeArray(array);
  cudaStreamDestroy(stream);
}
