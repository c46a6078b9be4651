// Graphs, captured and built from nodes, and the calls that a capture does not allow.
#include <cufft.h>

#include "show.hpp"

// Appends a digit, so that the order of the kernels shows.
__global__ void append(int* number, int digit) { *number = *number * 10 + digit; }
__global__ void sum(int* values) { values[2] = values[0] + values[1]; }
void count_call(void* calls) { ++*static_cast<int*>(calls); }

cudaStream_t first;
cudaStream_t second;
cudaStream_t apart;  // which the default stream does not wait for
cudaEvent_t event;
cudaEvent_t earlier;
int* device;
int* pinned;

void show_shape(cudaGraph_t graph) {
  cudaGraphNode_t nodes[16];
  std::size_t count = 16;
  std::size_t roots = 0;
  std::size_t edges = 0;
  cudaGraphGetNodes(graph, nodes, &count);
  cudaGraphGetRootNodes(graph, nullptr, &roots);
  cudaGraphGetEdges(graph, nullptr, nullptr, nullptr, &edges);
  std::printf("%zu roots, %zu edges, and nodes of the types", roots, edges);
  for (std::size_t i = 0; i < count; ++i) {
    cudaGraphNodeType type{};
    cudaGraphNodeGetType(nodes[i], &type);
    std::printf(" %d", type);
  }
  std::printf("\n");
}

void run_and_show(cudaGraphExec_t executable) {
  SHOW(cudaGraphLaunch(executable, first));
  cudaStreamSynchronize(first);
  show_values("results", pinned, 4);
}

cudaGraph_t capture_diamond(int digit, bool has_tail) {
  cudaGraph_t graph = nullptr;
  cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal);
  cudaMemsetAsync(device, 0, 4 * sizeof(int), first);
  cudaEventRecord(event, first);
  cudaStreamWaitEvent(second, event);
  append<<<1, 1, 0, first>>>(device, digit);
  append<<<1, 1, 0, second>>>(device + 1, 2);
  append<<<1, 1, 0, second>>>(device + 1, 3);
  cudaEventRecord(event, second);
  cudaStreamWaitEvent(first, event);
  sum<<<1, 1, 0, first>>>(device);
  cudaMemcpyAsync(pinned, device, 3 * sizeof(int), cudaMemcpyDeviceToHost, first);
  if (has_tail) cudaLaunchHostFunc(first, count_call, pinned + 3);
  SHOW(cudaStreamEndCapture(first, &graph));
  return graph;
}

void by_capture() {
  cudaGraph_t graphs[] = {capture_diamond(1, true), capture_diamond(7, true),
                          capture_diamond(8, false)};
  show_shape(graphs[0]);
  show_values("nothing has run", pinned, 4);
  cudaGraphExec_t executable = nullptr;
  SHOW(cudaGraphInstantiate(&executable, graphs[0]));
  SHOW(cudaGraphUpload(executable, first));
  cudaGraphLaunch(executable, apart);
  run_and_show(executable);
  for (cudaGraph_t graph : graphs) {
    cudaGraphExecUpdateResultInfo update{};
    SHOW(cudaGraphExecUpdate(executable, graph, &update));
    SHOW_VALUE(update.result);
    cudaGraphDestroy(graph);
  }
  run_and_show(executable);
  cudaGraphExecDestroy(executable);
}

void by_nodes() {
  cudaGraph_t graph = nullptr;
  cudaGraph_t inner = nullptr;
  cudaGraph_t clone = nullptr;
  cudaGraphNode_t set, late, early, child, empty, copy, host, record, unused;
  SHOW(cudaGraphCreate(&graph, 1));
  cudaGraphCreate(&graph, 0);
  cudaGraphCreate(&inner, 0);
  cudaMemsetParams fill{device, 0, 0x105, 3, 3, 1};
  SHOW(cudaGraphAddMemsetNode(&set, graph, nullptr, 0, &fill));
  fill.elementSize = 4;
  SHOW(cudaGraphAddMemsetNode(&set, graph, nullptr, 0, &fill));
  int digit = 1;
  void* arguments[] = {&device, &digit};
  cudaKernelNodeParams kernel{reinterpret_cast<void*>(append), 1, 2000, 0, arguments, nullptr};
  SHOW(cudaGraphAddKernelNode(&late, graph, &set, 1, &kernel));
  kernel.blockDim = 1;
  SHOW(cudaGraphAddKernelNode(&late, graph, &set, 1, &kernel));
  digit = 2;
  cudaGraphAddKernelNode(&early, graph, &set, 1, &kernel);
  SHOW(cudaGraphAddDependencies(graph, &early, &late, nullptr, 1));
  SHOW(cudaGraphAddDependencies(graph, &early, &late, nullptr, 1));
  SHOW(cudaGraphAddKernelNode(&unused, inner, &set, 1, &kernel));
  digit = 3;
  cudaGraphAddKernelNode(&unused, inner, nullptr, 0, &kernel);
  SHOW(cudaGraphAddChildGraphNode(&child, graph, &late, 1, inner));
  cudaGraphDestroy(inner);
  cudaGraphAddEmptyNode(&empty, graph, &child, 1);
  SHOW(cudaGraphAddMemcpyNode1D(&copy, graph, &empty, 1, pinned, device, 12, cudaMemcpyDefault));
  const cudaHostNodeParams call{count_call, pinned + 3};
  cudaGraphAddHostNode(&host, graph, &copy, 1, &call);
  SHOW(cudaGraphAddEventRecordNode(&record, graph, &host, 1, event));
  show_shape(graph);

  cudaGraphExec_t executable = nullptr;
  SHOW(cudaGraphAddDependencies(graph, &host, &set, nullptr, 1));
  SHOW(cudaGraphInstantiate(&executable, graph));
  SHOW(cudaGraphRemoveDependencies(graph, &host, &set, nullptr, 1));
  SHOW(cudaGraphRemoveDependencies(graph, &host, &set, nullptr, 1));
  SHOW(cudaGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  cudaGraphLaunch(executable, second);
  cudaEventSynchronize(event);
  show_values("after the event", pinned, 4);
  digit = 9;
  SHOW(cudaGraphExecKernelNodeSetParams(executable, set, &kernel));
  SHOW(cudaGraphExecKernelNodeSetParams(executable, late, &kernel));
  SHOW(cudaGraphNodeSetEnabled(executable, early, 0));
  SHOW(cudaGraphNodeSetEnabled(executable, host, 0));
  run_and_show(executable);
  cudaGraphExecDestroy(executable);

  SHOW(cudaGraphKernelNodeGetParams(late, &kernel));
  SHOW_VALUE(*static_cast<int*>(kernel.kernelParams[1]));
  SHOW(cudaGraphClone(&clone, graph));
  SHOW(cudaGraphNodeFindInClone(&unused, set, clone));
  fill = {device, 8, 0x0102, 2, 1, 2};
  SHOW(cudaGraphMemsetNodeSetParams(unused, &fill));
  SHOW(cudaGraphDestroyNode(empty));
  show_shape(graph);
  cudaGraphDestroy(graph);
  cudaGraphInstantiate(&executable, clone);
  cudaGraphDestroy(clone);
  run_and_show(executable);
  cudaGraphExecDestroy(executable);
}

void with_memory_and_a_transform() {
  cufftHandle plan = 0;
  cufftPlan1d(&plan, 2, CUFFT_C2C, 1);
  cufftSetStream(plan, first);
  auto* const signal = reinterpret_cast<cufftComplex*>(pinned);
  for (const bool frees : {true, false}) {
    signal[0] = {1, 2};
    signal[1] = {3, 5};
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t executable = nullptr;
    cufftComplex* scratch = nullptr;
    cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal);
    SHOW(cudaMallocAsync(&scratch, 16, first));
    cudaMemcpyAsync(scratch, signal, 16, cudaMemcpyDefault, first);
    SHOW_VALUE(cufftExecC2C(plan, scratch, scratch, CUFFT_FORWARD));
    cudaMemcpyAsync(signal, scratch, 16, cudaMemcpyDefault, first);
    if (frees) SHOW(cudaFreeAsync(scratch, first));
    cudaStreamEndCapture(first, &graph);
    cudaGraphInstantiate(&executable, graph);
    SHOW(cudaGraphLaunch(executable, first));
    SHOW(cudaGraphLaunch(executable, first));
    cudaStreamSynchronize(first);
    show_values("transformed", &signal->x, 4);
    if (!frees) SHOW(cudaFree(scratch));
    cudaGraphExecDestroy(executable);
    cudaGraphDestroy(graph);
  }
  cufftDestroy(plan);
}

// Shows what the call returns, and what that does to the capture.
#define DURING(stream, mode, ...)                                                               \
  do {                                                                                          \
    cudaGraph_t graph = nullptr;                                                                \
    cudaStreamCaptureStatus status{};                                                           \
    cudaStreamBeginCapture(stream, cudaStreamCaptureMode##mode);                                \
    append<<<1, 1, 0, stream>>>(device, 1);                                                     \
    cudaEventRecord(event, stream);                                                             \
    const cudaError_t call = (__VA_ARGS__);                                                     \
    cudaStreamIsCapturing(stream, &status);                                                     \
    const cudaError_t next = cudaMemsetAsync(device, 0, 4, stream);                             \
    const cudaError_t end = cudaStreamEndCapture(stream, &graph);                               \
    std::printf("%s, %s, %s -> %d, status %d, next %d, end %d\n", #stream, #mode, #__VA_ARGS__, \
                call, status, next, end);                                                       \
    if (graph != nullptr) cudaGraphDestroy(graph);                                              \
  } while (false)

void illegal_calls() {
  void* memory = nullptr;
  cudaGraph_t none = nullptr;
  cudaGraphExec_t executable = nullptr;
  cudaStreamCaptureStatus seen{};
  float ms = 0;
  int pageable = 0;
  cudaGraphCreate(&none, 0);
  cudaGraphInstantiate(&executable, none);
  cudaGraphDestroy(none);
  cudaEventRecord(earlier, second);
  SHOW(cudaStreamBeginCapture(nullptr, cudaStreamCaptureModeGlobal));
  SHOW(cudaStreamEndCapture(first, &none));
  SHOW(cudaEventRecordWithFlags(event, first, cudaEventRecordExternal));
  SHOW(cudaStreamWaitEvent(first, earlier, cudaEventWaitExternal));
  DURING(first, Global, cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
  DURING(first, Global, cudaStreamSynchronize(first));
  DURING(first, Global, cudaStreamQuery(first));
  DURING(first, Global, cudaStreamSynchronize(second));
  DURING(first, Relaxed, cudaStreamSynchronize(second));
  DURING(first, Relaxed, cudaStreamSynchronize(nullptr));
  DURING(first, Global, cudaStreamIsCapturing(nullptr, &seen));
  DURING(first, Global, cudaEventSynchronize(event));
  DURING(first, Global, cudaEventQuery(event));
  DURING(first, Global, cudaEventSynchronize(earlier));
  DURING(first, Global, cudaEventQuery(earlier));
  DURING(first, Global, cudaEventElapsedTime(&ms, earlier, event));
  DURING(apart, Relaxed, cudaDeviceSynchronize());
  DURING(first, Global, cudaMalloc(&memory, 4));
  DURING(first, ThreadLocal, cudaMallocHost(&memory, 4));
  DURING(first, Relaxed, cudaMalloc(&memory, 4));
  DURING(first, Global, cudaFreeAsync(memory, first));
  DURING(first, Global, cudaFree(memory));
  DURING(first, Relaxed, cudaFree(memory));
  DURING(first, Global, cudaMemcpy(pinned, device, 4, cudaMemcpyDefault));
  DURING(apart, Global, cudaMemcpy(pinned, device, 4, cudaMemcpyDefault));
  DURING(apart, Global, cudaMemsetAsync(device, 0, 4));
  DURING(first, Global, cudaMemcpyAsync(&pageable, device, 4, cudaMemcpyDefault, first));
  DURING(first, Global, cudaLaunchHostFunc(first, nullptr, nullptr));
  DURING(first, Global,
         cudaStreamAddCallback(
             first, [](cudaStream_t, cudaError_t, void*) {}, nullptr, 0));
  DURING(first, Global, cudaGraphLaunch(executable, first));
  DURING(first, Global, cudaStreamWaitEvent(first, earlier));
  DURING(first, Global, cudaStreamWaitEvent(first, earlier, cudaEventWaitExternal));
  DURING(apart, Global, cudaStreamWaitEvent(nullptr, event));
  DURING(first, Global, cudaStreamWaitEvent(second, event));
  DURING(first, Global, cudaStreamWaitEvent(second, event),
         cudaMemsetAsync(device + 1, 0, 4, second));
  DURING(first, Global, cudaStreamWaitEvent(second, event), cudaStreamEndCapture(second, &none));
  SHOW(cudaEventQuery(event));
  SHOW(cudaEventSynchronize(event));
  SHOW(cudaStreamWaitEvent(second, event));
  SHOW(cudaEventElapsedTime(&ms, earlier, event));
  SHOW(cudaStreamSynchronize(second));
  cudaGraphExecDestroy(executable);
}

int main() {
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking);
  cudaEventCreate(&event);
  cudaEventCreate(&earlier);
  cudaMalloc(&device, 4 * sizeof(int));
  cudaMallocHost(&pinned, 4 * sizeof(int));
  for (int i = 0; i < 4; ++i) pinned[i] = 0;
  by_capture();
  by_nodes();
  with_memory_and_a_transform();
  illegal_calls();
  for (cudaStream_t stream : {first, second, apart}) cudaStreamDestroy(stream);
  cudaEventDestroy(event);
  cudaEventDestroy(earlier);
  cudaFree(device);
  cudaFreeHost(pinned);
}
