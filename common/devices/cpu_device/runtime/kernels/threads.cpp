#include "threads.hpp"

#include <fmt/core.h>
#include <sys/mman.h>

#include <boost/context/detail/fcontext.hpp>
#include <cstring>

#include "barriers.hpp"
#include "checks/launch_events.hpp"
#include "memory/arena.hpp"

namespace cpu_device::detail {
namespace {

// Boost's lowest level, because a faulting kernel must be dropped without being unwound.
namespace context = boost::context::detail;
using State = Thread::State;

// A warp that is still busy after this many rounds may be spinning, and waiting for another warp.
constexpr int rounds_in_a_turn = 256;

context::fcontext_t scheduler;
cudaError_t kernel_fault;
bool some_thread_waited;
std::array<int, most_threads> stack_of_thread;
std::array<int, most_threads> spare_stacks;
int spare_stack_count;
int stacks_used;

std::uintptr_t reserve_stacks() {
  void* range = mmap(nullptr, stacks_bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  madvise(range, stacks_bytes, MADV_NOHUGEPAGE);
  mprotect(range, 1 << 16, PROT_NONE);
  return reinterpret_cast<std::uintptr_t>(range);
}

bool advance(uint3& index, dim3 size) {
  if (++index.x < size.x) return true;
  index.x = 0;
  if (++index.y < size.y) return true;
  index.y = 0;
  if (++index.z < size.z) return true;
  index.z = 0;
  return false;
}

// Until some thread waits, one fiber runs them all.
void fiber_main(context::transfer_t from) {
  scheduler = from.fctx;
  const Kernel& kernel = *running_kernel;
  void* parameters = __builtin_alloca_with_align(kernel.parameter_bytes, 512);
  std::memcpy(parameters, kernel.parameters, kernel.parameter_bytes);
  while (true) {
    kernel.run_thread(parameters);
    on_thread_stop();
    if (some_thread_waited || !advance(thread_index, block_size)) break;
    ++thread_number;
  }
  block_threads[thread_number].state = State::done;
  context::jump_fcontext(scheduler, nullptr);
}

void switch_to(int number) {
  thread_number = number;
  thread_index = block_threads[number].index;
  int stack = stack_of_thread[number];
  if (block_threads[number].state == State::fresh) {
    stack = spare_stack_count > 0 ? spare_stacks[--spare_stack_count] : stacks_used++;
    // Staggered, or every stack's top would compete for the same cache lines.
    const std::uintptr_t top =
        stacks_base + (stack + 1) * stack_bytes - std::size_t{448} * (stack % 128);
    block_threads[number].context =
        context::make_fcontext(pointer_to(top), stack_bytes, fiber_main);
  }
  void* const stopped = context::jump_fcontext(block_threads[number].context, nullptr).fctx;
  block_threads[thread_number].context = stopped;
  stack_of_thread[thread_number] = stack;
  if (block_threads[thread_number].state == State::done) spare_stacks[spare_stack_count++] = stack;
}

// Returns whether any lane could run.
bool run_warp(int first) {
  const int end = std::min(first + warp_size, thread_count);
  for (int round = 0; round < rounds_in_a_turn; ++round) {
    bool ran = false;
    for (int number = first; number < end && kernel_fault == cudaSuccess; ++number) {
      const State state = block_threads[number].state;
      if (state != State::fresh && state != State::ready) continue;
      switch_to(number);
      ran = true;
    }
    if (kernel_fault != cudaSuccess) return false;
    if (!complete_warp_calls(first, end) && !ran) return round > 0;
  }
  return true;
}

void run_block() {
  on_block_start();
  some_thread_waited = false;
  spare_stack_count = stacks_used = 0;
  block_threads[0].state = State::fresh;
  block_threads[0].index = {0, 0, 0};
  switch_to(0);
  // The rest of its warp catches up with the first thread to wait.
  for (int next = thread_number + 1; some_thread_waited && kernel_fault == cudaSuccess &&
                                     next % warp_size != 0 && next < thread_count;
       ++next) {
    switch_to(next);
  }
  while (some_thread_waited && kernel_fault == cudaSuccess) {
    bool ran = false;
    for (int first = 0; first < thread_count; first += warp_size) ran |= run_warp(first);
    if (!ran && (kernel_fault != cudaSuccess || !release_waiting_threads())) break;
  }
}

std::string coordinates(std::size_t number, dim3 size) {
  const std::size_t x = number % size.x;
  const std::size_t y = number / size.x % size.y;
  if (block_size.z > 1 || grid_size.z > 1) {
    return fmt::format("({},{},{})", x, y, number / size.x / size.y);
  }
  return block_size.y > 1 || grid_size.y > 1 ? fmt::format("({},{})", x, y) : std::to_string(x);
}

}  // namespace

uint3 thread_index;
uint3 block_index;
dim3 block_size;
dim3 grid_size;
__thread const Kernel* running_kernel;
std::array<Thread, most_threads> block_threads;
int thread_count;
int thread_number;
const std::uintptr_t stacks_base = reserve_stacks();

cudaError_t run_threads(const Kernel& kernel, dim3 grid, dim3 block) {
  block_index = {0, 0, 0};
  block_size = block;
  grid_size = grid;
  thread_count = static_cast<int>(block.x * block.y * block.z);
  kernel_fault = cudaSuccess;
  running_kernel = &kernel;
  do {
    run_block();
  } while (kernel_fault == cudaSuccess && advance(block_index, grid_size));
  running_kernel = nullptr;
  return kernel_fault;
}

void suspend(State state) {
  on_thread_stop();
  if (!some_thread_waited) {
    some_thread_waited = true;
    uint3 index{};
    for (int number = 0; number < thread_count; ++number, advance(index, block_size)) {
      block_threads[number].state = number < thread_number ? State::done : State::fresh;
      block_threads[number].index = index;
    }
  }
  block_threads[thread_number].state = state;
  scheduler = context::jump_fcontext(scheduler, nullptr).fctx;
}

void let_others_run() { suspend(State::ready); }

void stop_kernel(cudaError_t fault) {
  kernel_fault = fault;
  context::jump_fcontext(scheduler, nullptr);
  __builtin_unreachable();
}

std::size_t block_number() {
  return (std::size_t{block_index.z} * grid_size.y + block_index.y) * grid_size.x + block_index.x;
}

std::string describe_thread(int number) { return "thread " + coordinates(number, block_size); }

std::string describe_block(std::size_t number) { return "block " + coordinates(number, grid_size); }

std::string describe_thread() {
  return describe_thread(thread_number) + " of " + describe_block(block_number());
}

}  // namespace cpu_device::detail
