// Programs that wait for ever on the CPU device are stopped, and told why.
#include <harness/catch.hpp>

#include "program.hpp"

TEST_CASE("a host function or a kernel that waits for the host does not hang without a word") {
  const Program program = Program::from_text(R"(#include <semaphore.h>
__global__ void spin(volatile int* flag) { while (*flag == 0) {} }
int main(int argc, char**) {
  static sem_t gate;
  int* flag = nullptr;
  sem_init(&gate, 0, 0);
  cudaMallocHost(&flag, sizeof(int));
  *flag = 0;
  if (argc > 1) spin<<<1, 1>>>(flag);
  cudaLaunchHostFunc(nullptr, [](void*) { sem_wait(&gate); }, nullptr);
  cudaDeviceSynchronize();
})");
  const Run function = program.run();
  require_words(
      function.errors,
      "snippet.cu:11: deadlock: cudaDeviceSynchronize waits for a host function (line 10)");
  CHECK(function.status == 1);

  const Run kernel = program.run({"kernel"});
  require_words(kernel.errors, "snippet.cu:9: the kernel keeps polling byte 0 of a cudaMallocHost");
  CHECK(kernel.status == 1);
}
