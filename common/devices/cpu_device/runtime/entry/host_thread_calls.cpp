// The stand-ins for the thread_functions of watched_calls.hpp. They pass on the signals of a
// stream's host functions, and tell when such a function waits.
#include <poll.h>
#include <semaphore.h>
#include <sys/epoll.h>
#include <sys/select.h>

#include <condition_variable>
#include <thread>

#include "checks/host_signals.hpp"

using namespace cpu_device::detail;

// Private to std::thread. `state` is the address of a std::unique_ptr.
extern "C" void start_std_thread(std::thread* thread, void* state, void (*depend)()) __asm__(
    "_ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE");

namespace {

std::uintptr_t address_of(const void* object) { return reinterpret_cast<std::uintptr_t>(object); }

template <typename Wait>
int wait_for_thread(Wait wait) {
  if (host_function == nullptr) return wait();
  host_function->on_waiting();
  const int status = wait();
  host_function->is_waiting = false;
  return status;
}

int locked(const void* lock, int status) {
  if (status != 0) return status;
  if (host_function != nullptr) ++host_function->locks_held;
  hear_through(address_of(lock));
  return status;
}

template <typename Lock>
int take_lock(Lock* lock, int (*try_lock)(Lock*), int (*wait)(Lock*)) {
  if (host_function != nullptr && try_lock(lock) == 0) return locked(lock, 0);
  return locked(lock, wait_for_thread([&] { return wait(lock); }));
}

// A lock alone is no signal from a host function: on a GPU another thread may get it first.
void unlocking(const void* lock) {
  if (host_function == nullptr) return signal_through(address_of(lock));
  --host_function->locks_held;
}

template <typename Wait>
int wait_for_condition(const void* condition, const void* lock, Wait wait) {
  unlocking(lock);
  const int status = wait_for_thread(wait);
  locked(lock, 0);
  if (status == 0) hear_through(address_of(condition));
  return status;
}

int took_unit(sem_t* semaphore, int status) {
  if (status == 0) receive_units(address_of(semaphore), 1);
  return status;
}

int polled(int ready) {
  if (ready > 0) hear_of_all_units();
  return ready;
}

}  // namespace

extern "C" {

int cpu_device_pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                              void* (*run)(void*), void* argument) {
  int status = 0;
  start_thread([&](pthread_t& started) {
    status = pthread_create(thread, attributes, run, argument);
    if (status == 0) started = *thread;
    return status == 0;
  });
  return status;
}

void cpu_device__ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE(
    std::thread* thread, void* state, void (*depend)()) {
  start_thread([&](pthread_t& started) {
    start_std_thread(thread, state, depend);
    started = thread->native_handle();
    return true;
  });
}

int cpu_device_pthread_join(pthread_t thread, void** result) {
  const int status = pthread_join(thread, result);
  if (status == 0) note_joined_thread(thread);
  return status;
}

void cpu_device__ZNSt6thread4joinEv(std::thread* thread) {
  const pthread_t joined = thread->native_handle();
  thread->join();
  note_joined_thread(joined);
}

int cpu_device_pthread_mutex_lock(pthread_mutex_t* lock) {
  return take_lock(lock, pthread_mutex_trylock, pthread_mutex_lock);
}
int cpu_device_pthread_mutex_trylock(pthread_mutex_t* lock) {
  return locked(lock, pthread_mutex_trylock(lock));
}
int cpu_device_pthread_mutex_unlock(pthread_mutex_t* lock) {
  unlocking(lock);
  return pthread_mutex_unlock(lock);
}

int cpu_device_pthread_rwlock_rdlock(pthread_rwlock_t* lock) {
  return take_lock(lock, pthread_rwlock_tryrdlock, pthread_rwlock_rdlock);
}
int cpu_device_pthread_rwlock_wrlock(pthread_rwlock_t* lock) {
  return take_lock(lock, pthread_rwlock_trywrlock, pthread_rwlock_wrlock);
}
int cpu_device_pthread_rwlock_unlock(pthread_rwlock_t* lock) {
  unlocking(lock);
  return pthread_rwlock_unlock(lock);
}

int cpu_device_pthread_cond_signal(pthread_cond_t* condition) {
  signal_through(address_of(condition));
  return pthread_cond_signal(condition);
}
int cpu_device_pthread_cond_broadcast(pthread_cond_t* condition) {
  signal_through(address_of(condition));
  return pthread_cond_broadcast(condition);
}
int cpu_device_pthread_cond_wait(pthread_cond_t* condition, pthread_mutex_t* lock) {
  return wait_for_condition(condition, lock, [&] { return pthread_cond_wait(condition, lock); });
}
int cpu_device_pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* lock,
                                      const timespec* until) {
  return wait_for_condition(condition, lock, [&] {
    if (host_function != nullptr) host_function->is_waiting = false;  // it ends by itself
    return pthread_cond_timedwait(condition, lock, until);
  });
}
int cpu_device_pthread_cond_clockwait(pthread_cond_t* condition, pthread_mutex_t* lock,
                                      clockid_t clock, const timespec* until) {
  return wait_for_condition(condition, lock, [&] {
    if (host_function != nullptr) host_function->is_waiting = false;
    return pthread_cond_clockwait(condition, lock, clock, until);
  });
}

void cpu_device__ZNSt18condition_variable10notify_oneEv(std::condition_variable* condition) {
  cpu_device_pthread_cond_signal(condition->native_handle());
}
void cpu_device__ZNSt18condition_variable10notify_allEv(std::condition_variable* condition) {
  cpu_device_pthread_cond_broadcast(condition->native_handle());
}
void cpu_device__ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE(
    std::condition_variable* condition, std::unique_lock<std::mutex>* lock) {
  cpu_device_pthread_cond_wait(condition->native_handle(), lock->mutex()->native_handle());
}

int cpu_device_pthread_barrier_wait(pthread_barrier_t* barrier) {
  signal_through(address_of(barrier));
  const int status = wait_for_thread([&] { return pthread_barrier_wait(barrier); });
  hear_through(address_of(barrier));
  return status;
}

int cpu_device_sem_post(sem_t* semaphore) {
  send_units(address_of(semaphore), 1);
  return sem_post(semaphore);
}
int cpu_device_sem_wait(sem_t* semaphore) {
  if (host_function != nullptr && sem_trywait(semaphore) == 0) return took_unit(semaphore, 0);
  return took_unit(semaphore, wait_for_thread([&] { return sem_wait(semaphore); }));
}
int cpu_device_sem_trywait(sem_t* semaphore) {
  return took_unit(semaphore, sem_trywait(semaphore));
}
int cpu_device_sem_timedwait(sem_t* semaphore, const timespec* until) {
  return took_unit(semaphore, sem_timedwait(semaphore, until));
}

int cpu_device_poll(pollfd* files, nfds_t count, int milliseconds) {
  return polled(poll(files, count, milliseconds));
}
int cpu_device_select(int count, fd_set* readable, fd_set* writable, fd_set* failed,
                      timeval* limit) {
  return polled(select(count, readable, writable, failed, limit));
}
int cpu_device_epoll_wait(int set, epoll_event* events, int count, int milliseconds) {
  return polled(epoll_wait(set, events, count, milliseconds));
}

}  // extern "C"
