// Host functions, the threads that they signal, and the libraries that host code calls.
#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <condition_variable>
#include <fstream>
#include <functional>
#include <future>
#include <list>
#include <string>
#include <thread>

#include "twins.hpp"

constexpr std::size_t bytes = 256;

// A download in a stream, and host functions behind it.
class Download {
 public:
  Download() {
    cudaStreamCreate(&stream);
    cudaMallocHost(&pinned, bytes);
    start();
  }
  ~Download() {
    cudaFreeHost(pinned);
    cudaStreamDestroy(stream);
  }
  Download(const Download&) = delete;
  Download& operator=(const Download&) = delete;

  void start() const { cudaMemcpyAsync(pinned, device, bytes, cudaMemcpyDeviceToHost, stream); }
  void then(std::function<void()> function) {
    const auto call = [](void* it) { (*static_cast<std::function<void()>*>(it))(); };
    cudaLaunchHostFunc(stream, call, &functions_.emplace_back(std::move(function)));
  }

  Numbers<char> device{bytes};
  char* pinned = nullptr;
  cudaStream_t stream = nullptr;

 private:
  std::list<std::function<void()>> functions_;
};

void use(const Download& download) {
  // by_semaphore finds host-race: read of memory that the device is still using
  // by_pipe finds host-race: read of memory that the device is still using
  // by_future finds host-race: read of memory that the device is still using
  // by_condition_variable finds host-race: read of memory that the device is still using
  // by_volatile_flag finds host-race: read of memory that the device is still using
  // a_lock_is_no_signal finds host-race: read of memory that the device is still using
  // thread_not_signalled finds host-race: read of memory that the device is still using
  // signal_passed_on finds host-race: read of memory that the device is still using
  // one_post_of_two finds host-race: read of memory that the device is still using
  std::printf("%d\n", download.pinned[5]);
}

struct Semaphore {
  Semaphore() { sem_init(&it, 0, 0); }
  void post() { sem_post(&it); }
  void wait() { sem_wait(&it); }
  sem_t it{};
};

CASE(by_semaphore) {
  Semaphore done;
  Download download;
  download.then([&] { done.post(); });
  if (!faulty) done.wait();
  use(download);
}

CASE(one_post_of_two) {
  Semaphore done;
  Download download;
  download.then([&] { done.post(); });
  download.start();
  download.then([&] { done.post(); });
  done.wait();
  if (!faulty) done.wait();
  use(download);
}

CASE(by_pipe) {
  int ends[2] = {};
  char byte = 0;
  if (pipe(ends) != 0) std::abort();
  Download download;
  download.then([&] { std::printf("%zd\n", write(ends[1], "!", 1)); });
  if (!faulty) std::printf("%zd\n", read(ends[0], &byte, 1));
  use(download);
}

CASE(by_future) {
  std::promise<void> done;
  std::future<void> result = done.get_future();
  Download download;
  download.then([&] { done.set_value(); });
  if (!faulty) result.wait();
  use(download);
  cudaStreamSynchronize(download.stream);
}

CASE(by_volatile_flag) {
  struct {
    int frame;
    volatile bool is_done;
  } state{};
  Download download;
  download.then([&] { state.is_done = true; });
  while (!faulty && !state.is_done) {
  }
  use(download);
}

struct Condition {
  void set() {
    const std::lock_guard<std::mutex> lock(mutex);
    is_set = true;
    changed.notify_all();
  }
  void wait(std::unique_lock<std::mutex>& lock) {
    changed.wait(lock, [&] { return is_set; });
  }

  std::mutex mutex;
  std::condition_variable changed;
  bool is_set = false;
};

// The lock is held while the function is queued, so the function has to wait for it.
CASE(by_condition_variable) {
  Condition done;
  Download download;
  std::unique_lock<std::mutex> lock(done.mutex);
  download.then([&] { done.set(); });
  if (!faulty) done.wait(lock);
  use(download);
}

CASE(a_lock_is_no_signal) {
  Condition done;
  Download download;
  download.then([&] { done.set(); });
  std::unique_lock<std::mutex> lock(done.mutex);
  if (!faulty) done.wait(lock);
  use(download);
}

// Another thread has heard the signal by the time that this one reads.
CASE(thread_not_signalled) {
  Semaphore done;
  Download download;
  download.then([&] { done.post(), done.post(); });
  std::thread listener([&] { done.wait(); });
  std::thread([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    if (!faulty) done.wait();
    use(download);
  }).join();
  listener.join();
}

CASE(signal_passed_on) {
  Semaphore done;
  Condition relayed;
  Download download;
  std::thread relay([&] { done.wait(), relayed.set(); });
  download.then([&] { done.post(); });
  std::thread([&] {
    std::unique_lock<std::mutex> lock(relayed.mutex, std::defer_lock);
    if (!faulty) lock.lock(), relayed.wait(lock);
  }).join();
  use(download);
  relay.join();
}

__global__ void add_one(char* values) { ++values[threadIdx.x]; }

CASE(a_host_function_holds_its_stream_up) {
  std::atomic<bool> is_open{false};
  Download download;
  cudaEvent_t event = nullptr;
  cudaEventCreate(&event);
  // On a GPU the first launch of a kernel loads it, which may wait for the held stream.
  add_one<<<1, 1, 0, download.stream>>>(download.device);
  cudaStreamSynchronize(download.stream);
  download.then([&] {
    while (!is_open) std::this_thread::yield();
  });
  cudaMemcpyAsync(download.device, download.pinned, 1, cudaMemcpyHostToDevice, download.stream);
  add_one<<<1, 1, 0, download.stream>>>(download.device);
  download.start();
  cudaEventRecord(event, download.stream);
  if (cudaEventQuery(event) != cudaErrorNotReady) std::abort();
  download.pinned[0] = 41;
  is_open = true;
  cudaEventSynchronize(event);
  if (download.pinned[0] != 42) std::abort();
  cudaEventDestroy(event);
}

void print_number(void* number) { std::printf("%d\n", *static_cast<int*>(number)); }
CASE(one_argument_for_many_calls) {
  int numbers[2] = {};
  for (int i = 0; i < 2; ++i) {
    int* const number = &numbers[faulty ? 0 : i];
    // one_argument_for_many_calls finds host-race: write of memory that a host function is still using
    *number = i;
    cudaLaunchHostFunc(nullptr, print_number, number);
  }
  cudaDeviceSynchronize();
}

CASE(result_of_a_host_function_read_too_soon) {
  std::vector<char> kept(bytes);
  Download download;
  download.then([&] { std::memcpy(kept.data(), download.pinned, bytes); });
  if (!faulty) cudaStreamSynchronize(download.stream);
  // result_of_a_host_function_read_too_soon finds host-race: read of memory that a host function is still using
  std::printf("%d\n", kept[0]);
}

struct FinishedDownload : Download {
  explicit FinishedDownload(bool faulty) {
    if (!faulty) cudaStreamSynchronize(stream);
  }
};

CASE(saved_with_fwrite) {
  const FinishedDownload download(faulty);
  // saved_with_fwrite finds host-race: read of memory that the device is still using
  std::fwrite(download.pinned, 1, bytes, stdout);
}

CASE(saved_with_a_stream) {
  const FinishedDownload download(faulty);
  // saved_with_a_stream finds host-race: read of memory that the device is still using
  std::ofstream("/dev/null").write(download.pinned, bytes);
}

CASE(compared_with_memcmp) {
  const FinishedDownload download(faulty);
  // compared_with_memcmp finds host-race: read of memory that the device is still using
  std::printf("%d\n", std::memcmp(download.pinned, "abc", 3));
}

CASE(kept_in_a_string) {
  const FinishedDownload download(faulty);
  // kept_in_a_string finds host-race: read of memory that the device is still using
  std::printf("%zu\n", std::string(download.pinned, bytes).size());
}

CASE(refilled_from_a_file) {
  const FinishedDownload download(faulty);
  // refilled_from_a_file finds host-race: write of memory that the device is still using
  std::ifstream("/dev/zero").read(download.pinned, bytes);
}
