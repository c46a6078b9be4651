// Graphs: nodes that nothing orders, and graphs that are kept or used too long.
#include <atomic>
#include <thread>

#include "twins.hpp"

__global__ void add_one(int* values) { ++values[threadIdx.x]; }

struct Rig {
  Rig() {
    cudaMallocHost(&pinned, sizeof(int));
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaEventCreate(&event);
  }
  ~Rig() {
    if (graph != nullptr) cudaGraphDestroy(graph);
    if (executable != nullptr) cudaGraphExecDestroy(executable);
    cudaFreeHost(pinned);
    cudaStreamDestroy(first);
    cudaStreamDestroy(second);
    cudaEventDestroy(event);
  }
  Rig(const Rig&) = delete;
  Rig& operator=(const Rig&) = delete;

  void begin() const { cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal); }
  void order(cudaStream_t before, cudaStream_t after) const {
    cudaEventRecord(event, before);
    cudaStreamWaitEvent(after, event);
  }
  void download() const { cudaMemcpyAsync(pinned, device, 4, cudaMemcpyDeviceToHost, first); }
  void launch() {
    if (graph == nullptr) cudaStreamEndCapture(first, &graph);
    // executable_kept finds leak: graph leak
    cudaGraphInstantiate(&executable, graph);
    cudaGraphLaunch(executable, first);
  }

  Numbers<int> device{8};
  int* pinned = nullptr;
  cudaStream_t first = nullptr;
  cudaStream_t second = nullptr;
  cudaEvent_t event = nullptr;
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t executable = nullptr;
};

CASE(captured_branches_share_a_buffer) {
  Rig r;
  r.begin();
  r.order(r.first, r.second);
  add_one<<<1, 4, 0, r.first>>>(r.device);
  // captured_branches_share_a_buffer finds stream-race: race between the nodes of a graph
  add_one<<<1, 4, 0, r.second>>>(r.device + (faulty ? 3 : 4));
  r.order(r.second, r.first);
  r.launch();
  for (int i = 0; i < 3; ++i) cudaGraphLaunch(r.executable, i == 0 ? r.second : r.first);
}

CASE(edge_left_out) {
  Rig r;
  cudaGraphNode_t clear, pause, copy;
  const cudaMemsetParams zeros{r.device, 0, 0, 4, 8, 1};
  cudaGraphCreate(&r.graph, 0);
  cudaGraphAddMemsetNode(&clear, r.graph, nullptr, 0, &zeros);
  cudaGraphAddEmptyNode(&pause, r.graph, &clear, faulty ? 0 : 1);
  // edge_left_out finds stream-race: race between the nodes of a graph
  cudaGraphAddMemcpyNode1D(&copy, r.graph, &pause, 1, r.pinned, r.device, 4, cudaMemcpyDefault);
  r.launch();
}

CASE(graph_beside_a_stream) {
  Rig r;
  r.begin();
  r.download();
  r.launch();
  // graph_beside_a_stream finds stream-race: race between streams
  add_one<<<1, 4, 0, faulty ? r.second : r.first>>>(r.device);
}

CASE(read_before_the_graph_ends) {
  Rig r;
  r.begin();
  r.download();
  r.launch();
  if (!faulty) cudaStreamSynchronize(r.first);
  // read_before_the_graph_ends finds host-race: read of memory that the device is still using
  std::printf("%d\n", *r.pinned);
}

CASE(memory_freed_before_the_launch) {
  Rig r;
  int* values = nullptr;
  cudaMalloc(&values, 4);
  r.begin();
  // memory_freed_before_the_launch finds use-after-free: cudaMemsetAsync uses freed memory
  cudaMemsetAsync(values, 0, 4, r.first);
  cudaStreamEndCapture(r.first, &r.graph);
  if (faulty) cudaFree(values);
  r.launch();
  if (!faulty) cudaFree(values);
}

CASE(executable_kept) {
  Rig r;
  r.begin();
  r.launch();
  if (faulty) r.executable = nullptr;
}

CASE(launched_after_its_end) {
  Rig r;
  r.begin();
  r.launch();
  if (faulty) cudaGraphExecDestroy(r.executable);
  // launched_after_its_end finds use-after-free: cudaGraphLaunch is given a dead graph
  cudaGraphLaunch(r.executable, r.first);
}

CASE(only_the_last_record_counts) {
  const Rig r;
  add_one<<<1, 4, 0, r.second>>>(r.device);
  cudaEventRecord(r.event, r.second);
  if (faulty) cudaEventRecord(r.event, r.first);
  // only_the_last_record_counts finds stream-race: race between streams
  cudaStreamWaitEvent(r.first, r.event);
  r.download();
}

CASE(update_that_failed) {
  Rig r;
  cudaGraph_t taller = nullptr;
  for (const std::size_t rows : {2, 4}) {
    r.begin();
    cudaMemset2DAsync(r.device, 8, 0, 4, rows, r.first);
    cudaStreamEndCapture(r.first, rows == 2 ? &r.graph : &taller);
  }
  r.launch();
  cudaGraphExecUpdateResultInfo info{};
  // update_that_failed finds unchecked-call: cudaGraphExecUpdate refused, and nobody asked why
  cudaGraphExecUpdate(r.executable, taller, &info);
  if (!faulty && info.result != cudaGraphExecUpdateSuccess) {
    cudaGraphExecDestroy(r.executable);
    cudaGraphInstantiate(&r.executable, taller);
  }
  cudaGraphLaunch(r.executable, r.first);
  cudaGraphDestroy(taller);
}

void raise_flag(void* flag) { *static_cast<std::atomic<bool>*>(flag) = true; }

CASE(a_host_function_raises_a_flag) {
  const Rig r;
  std::atomic<bool> is_done{false};
  r.download();
  cudaLaunchHostFunc(r.first, raise_flag, &is_done);
  while (!faulty && !is_done) {
  }
  // a_host_function_raises_a_flag finds host-race: read of memory that the device is still using
  std::printf("%d\n", *r.pinned);
  cudaStreamSynchronize(r.first);
}

CASE(a_host_function_starts_a_thread) {
  static std::thread reader;
  const Rig r;
  const auto start = [](void* value) {
    reader = std::thread([value] { std::printf("%d\n", *static_cast<int*>(value)); });
  };
  r.download();
  cudaLaunchHostFunc(r.first, start, r.pinned);
  std::this_thread::sleep_for(std::chrono::milliseconds(20));  // so that it reads before the wait
  cudaStreamSynchronize(r.first);
  reader.join();
}

CASE(wrong_stream_awaited) {
  const Rig r;
  cudaMemcpyAsync(r.pinned, r.device, 4, cudaMemcpyDeviceToHost);
  cudaStreamSynchronize(faulty ? r.first : nullptr);
  // wrong_stream_awaited finds host-race: write of memory that the device is still using
  *r.pinned = 0;
}
